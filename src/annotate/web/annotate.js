// Lays out the page from the JSON that annotate_page.cpp has put into it.
/* global html, whole, counted, bases, percent, span, facts, figures, sortableTable, genomeFigure, arrayFigures */
"use strict";

function totals(page) {
  const ofAssembly = [
    ["Telomere motif", page.telomere_motif || "none"],
    ["Telomeres", `${whole(page.telomeres)} of ${whole(2 * page.records)} ends`],
    ["Telomere to telomere", whole(page.t2t_records)],
    ["Gaps", whole(page.gaps)],
  ];
  return facts([
    [page.is_reads ? "Reads" : "Records", whole(page.records)],
    ["Total length", bases(page.bases)],
    ["In arrays", `${bases(page.array_bases)} (${percent(page.array_bases / page.bases)})`],
    ...(page.is_reads ? [] : ofAssembly),
  ]);
}

function familySection(page) {
  const field = (name) => (row) => row[name];
  const columns = [
    { title: "Family", value: field("family"), show: String, isText: true, colour: field("colour") },
    { title: "Name", value: field("name"), show: (name) => name || "NA", isText: true },
    { title: "Monomer (bp)", value: field("monomer"), show: whole },
    { title: "Arrays", value: field("arrays"), show: whole },
    { title: "Length (bp)", value: field("bases"), show: whole },
    { title: "Share", value: field("fraction"), show: percent },
    { title: "GC", value: field("gc"), show: percent },
    { title: page.is_reads ? "Reads" : "Records", value: field("records"), show: whole },
    { title: "Consensus", value: field("consensus"), show: String, isText: true },
  ];
  const missing = page.family_count - page.families.length;
  const note = `Click a heading to sort.${missing > 0 ? ` Left out: the smallest ${whole(missing)}; families.tsv lists them all.` : ""}`;
  return html("section", { id: "families" },
    html("h2", {}, "Families"), html("p", { class: "note" }, note), sortableTable(columns, page.families, 4));
}

function arraySection(array) {
  const name = `${array.name} ${span(array.start, array.end)}`;
  return html("section", {},
    html("h2", {}, name),
    facts([
      ["Family", array.family],
      ["Length", bases(array.end - array.start)],
      ["Period", `${whole(array.period)} bp`],
      ["Monomer", `${whole(array.monomer)} bp`],
      ["Identity", percent(array.identity)],
    ]),
    figures(array.name, arrayFigures(array)));
}

function showAnnotation(page) {
  const moreFiles = page.file_count - page.files.length;
  const files = page.files.join(", ") + (moreFiles > 0 ? ` and ${whole(moreFiles)} more` : "");
  const missing = page.large_array_count - page.large_arrays.length;
  document.title += `: ${files}`;
  document.querySelector("main").append(
    html("p", {}, files),
    html("p", { class: "note" }, `dnaperiod ${page.version}. Positions count from 0. Point at a figure for its values.`),
    ...(page.is_reads ? [] : [figures("genome", [genomeFigure(page)])]),
    totals(page),
    html("ul", {}, ...page.warnings.map((warning) => html("li", {}, warning))),
    familySection(page),
    ...page.large_arrays.map(arraySection),
    html("p", { class: "note" }, missing > 0 ? `Left out: the shortest ${counted(missing, "large array")}.` : ""));
}

showAnnotation(JSON.parse(document.getElementById("data").textContent));
