// Lays out the page from the JSON that report_page.cpp has put into it.
/* global html, whole, decimal, counted, bases, percent, span, facts, figures, recordTable */
/* global periodsFigure, histogramFigure, spectrumFigure, heatMapFigure, identityFigure, mapFigure, arrayFigures */
"use strict";

/** With this share in arrays, a spectrum shows the arrays rather than codons or the helix. */
const MOSTLY_REPEATS = 0.1;

function overview(report) {
  const { regions, arrays, noun } = report;
  const contents = [
    periodsFigure({ title: `Periods of all ${noun}s`, tally: regions, weight: "count", noun }),
    periodsFigure({ title: "Periods of all arrays", tally: arrays, weight: "bases", noun: "array" }),
  ];
  const pooledTitle = `Spectrum of all ${noun}s together`;
  if (report.has_overlaps) {
    contents.push({ title: pooledTitle, caption: "Left out: the regions overlap, and chance that is counted twice looks like a signal." });
  } else if (regions.count > 1) {
    const hasRepeats = arrays.bases > MOSTLY_REPEATS * regions.bases;
    contents.push(spectrumFigure(pooledTitle, report.pooled, { height: 260, hasRepeats }));
  }
  if (report.pair_map.edges.length > 0) {
    const names = report.rows.slice(0, 2).map((row) => nameOf(report, row));
    contents.push(mapFigure(report.pair_map, { title: `The top two ${noun}s against each other`, names }));
  }
  return html("section", { id: "overview" },
    html("h2", {}, "Overview"),
    facts([
      [`Number of ${noun}s`, whole(regions.count)],
      ["Total length", bases(regions.bases)],
      ["With a period", `${whole(regions.with_period)} (${percent(regions.with_period / regions.count)})`],
      ["Arrays", whole(arrays.count)],
      ["In arrays", `${bases(arrays.bases)} (${percent(arrays.bases / regions.bases)})`],
    ]),
    figures("overview", contents));
}

function tableSection(report) {
  const { rows, portraits, regions, noun } = report;
  const withoutRow = regions.count - rows.length;
  const withoutFigures = regions.count - portraits.length;
  const notes = [
    "They are ranked by their length in arrays. Click a heading to sort, or a linked name for its figures.",
    withoutRow > 0 ? `Left out of the table: the last ${counted(withoutRow, noun)}; dnaperiod periods lists them all.` : "",
    withoutFigures > 0 ? `Left out of the figures below: all but the top ${whole(portraits.length)}; --top sets that number.` : "",
  ];
  return html("section", { id: "table" },
    html("h2", {}, `The ${noun}s`), html("p", { class: "note" }, notes.join(" ")), recordTable(report));
}

function nameOf(report, row) {
  return report.noun === "region" ? `${row.name} ${span(row.start, row.end)}` : row.name;
}

function portraitSection(report, rank) {
  const [row, portrait] = [report.rows[rank], report.portraits[rank]];
  const length = row.end - row.start;
  const name = nameOf(report, row);
  const inBases = (period) => (period === null ? "none" : `${whole(period)} bp`);
  const spectrumShape = {
    height: portrait.map.edges.length > 0 ? 452 : 260,
    hasRepeats: row.array_bases > MOSTLY_REPEATS * length,
  };
  const longestPeriod = Math.max(0, ...portrait.arrays.map((array) => array.period));
  const reachNote = `An array here has a period of ${inBases(longestPeriod)}. Raise -p past that for Period and the histogram to see it.`;
  return html("section", { id: `top${rank + 1}` },
    html("h2", {}, name),
    html("p", { class: "note" }, row.file || ""),
    facts([
      ["Length", bases(length)],
      ["Period", inBases(row.period)],
      ["Monomer", inBases(row.monomer)],
      ["Strength", decimal(row.strength, 2)],
      ["Arrays", whole(row.arrays)],
      ["In arrays", percent(row.array_bases / length)],
    ]),
    html("p", { class: "note" }, longestPeriod > report.max_period ? reachNote : ""),
    figures(name, [
      histogramFigure(row, portrait),
      heatMapFigure(row, portrait, report),
      identityFigure(row, portrait, report),
      spectrumFigure("Spectrum", portrait.spectrum, spectrumShape),
      mapFigure(portrait.map, { title: `Identity map of the ${report.noun}`, end: row.end }),
      ...portrait.large_arrays.flatMap(arrayFigures),
    ]));
}

function showReport(report) {
  const moreFiles = report.file_count - report.files.length;
  const files = report.files.join(", ") + (moreFiles > 0 ? ` and ${whole(moreFiles)} more` : "");
  document.title += `: ${files}`;
  document.querySelector("main").append(
    html("p", {}, files),
    html("p", { class: "note" }, `dnaperiod ${report.version}. Periods of ${span(report.min_period, report.max_period)} bp, ` +
      `and for arrays up to ${whole(report.max_array_period)} bp. Positions count from 0. Point at a figure for its values.`),
    overview(report),
    tableSection(report),
    ...report.portraits.map((_, rank) => portraitSection(report, rank)));
}

showReport(JSON.parse(document.getElementById("data").textContent));
