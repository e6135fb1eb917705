// The figures whose horizontal axis is a position. Each function returns what figure() takes.
/* global BLUE, ORANGE, GREY, Chart, linearAxis, logAxis, periodAxis, positionAxis, whole, counted, bases, percent, span */
/* exported heatMapFigure, identityFigure */
"use strict";

const TILE = 64;

/** The columns of a portrait, each with its place on the record. */
function placedColumns(row, portrait) {
  const end = row.end - ((row.end - row.start) % TILE);
  return portrait.columns.map((column, i) => {
    const start = row.start + i * portrait.column_length;
    return { ...column, start, end: Math.min(end, start + portrait.column_length) };
  });
}

function columnAt(columns, position) {
  return columns.find((column) => position >= column.start && position < column.end && column.scored > 0);
}

function shadeGaps(chart, columns) {
  const boxes = columns.filter((column) => column.scored === 0)
    .map(({ start, end }) => `M${chart.x(start)} ${chart.top}H${chart.x(end)}V${chart.bottom}H${chart.x(start)}z`);
  if (boxes.length === 0) return "";
  chart.add("path", { d: boxes.join(""), fill: "#ddd" });
  return " Grey is unknown sequence.";
}

function heatMapFigure(row, portrait, report) {
  const title = "Period by position";
  const columns = placedColumns(row, portrait);
  const edges = report.band_edges;
  const cells = columns.flatMap((column) => column.repeats.map((count, band) => ({
    from: [column.start, edges[band] - 0.5],
    to: [column.end, edges[band + 1] - 0.5],
    value: count / column.scored,
  }))).filter((cell) => cell.value > 0);
  if (cells.length === 0) return { title, wide: true, caption: "No tile has a close match nearby." };

  const heights = new Set([...cells.map((cell) => cell.to[1] - 0.5), ...portrait.arrays.map((array) => array.period)]);
  const y = periodAxis([...heights]);
  const chart = new Chart({ width: 1160, height: 300, x: positionAxis(row.start, row.end, 12), y, right: 100, top: 12 });
  const gaps = shadeGaps(chart, columns);
  const least = Math.min(0.1, TILE / portrait.column_length);
  chart.paint(cells, logAxis("Share of tiles", least, 1, (share) => `${whole(100 * share)}%`));
  const lines = portrait.arrays.flatMap(({ start, end, period }) => [[start, period], [end, period], null]);
  chart.line(lines, ORANGE, { "stroke-width": 1 });
  chart.onHover((position, period) => {
    const column = columnAt(columns, position);
    const band = edges.findIndex((edge) => edge - 0.5 > period) - 1;
    return column && band >= 0 && `${span(column.start, column.end)}\nPeriod ${span(edges[band], edges[band + 1] - 1)} bp\n` +
      `${whole(column.repeats[band] || 0)} of ${counted(column.scored, "tile")}`;
  });
  const caption = `How far each tile of ${TILE} bases is from its best match, if that has ${report.min_equal} equal bases or more. ` +
    `That is often a multiple of an array's period, which is the orange line. A column is ${bases(portrait.column_length)}.${gaps}`;
  return { title, wide: true, caption, chart };
}

function describeArray(array) {
  return `Array ${span(array.start, array.end)} (${bases(array.end - array.start)})\n` +
    `Period ${whole(array.period)} bp, monomer ${whole(array.monomer)} bp\n` +
    `${whole(array.copies)} copies, ${percent(array.identity)} identity\n${array.unit}`.trim();
}

/** A bar for each array above the plot, with its period where there is room. Neighbours are staggered. */
function drawArrays(chart, arrays) {
  chart.text(chart.left - 8, 30, "Arrays", { "text-anchor": "end" });
  const labelled = [];
  const inOrder = [...arrays].sort((a, b) => a.start - b.start);
  for (const array of arrays) {
    const x = chart.x(array.start);
    const width = Math.max(1, chart.x(array.end) - x);
    chart.add("rect", { x, y: 20 + 6 * (inOrder.indexOf(array) % 2), width, height: 8, fill: ORANGE });
    const centre = x + width / 2;
    if (labelled.length >= 12 || labelled.some((other) => Math.abs(other - centre) < 66)) continue;
    labelled.push(centre);
    chart.text(centre, 15, `${whole(array.period)} bp`, { fill: ORANGE });
  }
}

function identityFigure(row, portrait, report) {
  const title = "Identity and arrays";
  const columns = placedColumns(row, portrait);
  const mean = (column) => (100 * column.equal) / (TILE * column.scored);
  const scored = columns.filter((column) => column.scored > 0);
  if (scored.length === 0) return { title, wide: true, caption: "No tile can be scored." };

  const y = linearAxis("Identity (%)", Math.min(40, ...scored.map(mean)), 100);
  const chart = new Chart({ width: 1160, height: 220, x: positionAxis(row.start, row.end, 12), y, right: 100, top: 42 });
  const gaps = shadeGaps(chart, columns);
  const level = chart.y((100 * report.min_equal) / TILE);
  if (level <= chart.bottom) {
    chart.path(`M${chart.left} ${level}H${chart.right}`, GREY, { "stroke-dasharray": "2 3" });
    chart.text(chart.right + 6, level + 4, "repeat tile", { "text-anchor": "start", fill: "#555" });
  }
  const curve = (value) => columns.map((column) => column.scored > 0 && [(column.start + column.end) / 2, value(column)]);
  const hasBest = portrait.column_length > TILE;
  if (hasBest) chart.line(curve((column) => (100 * column.most) / TILE), "#9cc9e6", { "stroke-width": 1 });
  chart.line(curve(mean), BLUE, { "stroke-width": 1.8 });
  drawArrays(chart, portrait.arrays);
  chart.onHover((position, identity) => {
    const slack = (row.end - row.start) / 500;
    const array = portrait.arrays.find(({ start, end }) => position > start - slack && position < end + slack);
    if (identity > 100) return array && describeArray(array);
    const column = columnAt(columns, position);
    return column && `${span(column.start, column.end)}\nMean ${mean(column).toFixed(1)}%, best ${percent(column.most / TILE)}`;
  });
  const missing = row.arrays - portrait.arrays.length;
  const caption = `The identity of tiles with their best matches${hasBest ? ": the mean (dark) and the highest (light)" : ""}. ` +
    `Random DNA gives about 50%. Bars are tandem arrays, with their periods.${gaps}` +
    (missing > 0 ? ` Left out: the shortest ${counted(missing, "array")}.` : "");
  return { title, wide: true, caption, chart };
}
