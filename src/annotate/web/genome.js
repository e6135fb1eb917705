// The genome figure: each record to scale, with its families, telomeres and gaps.
/* global Chart, positionAxis, whole, counted, bases, span */
/* exported genomeFigure */
"use strict";

const [BODY, GAP, TELOMERE, RARE_FAMILY] = ["#ececec", "#111", "#c00", "#8a8a8a"];
const KEY_COLUMNS = 5;

function familyLabel(family) {
  return `${(family.name || family.family).slice(0, 16)}, ${whole(family.monomer)} bp`;
}

function drawRecord(chart, record, top, height, colourOf) {
  const box = (start, end, fill, margin = 0) => chart.add("rect", {
    x: chart.x(start), y: top - margin, width: Math.max(1, chart.x(end) - chart.x(start)), height: height + 2 * margin, fill,
  });
  const name = record.name.length > 20 ? `${record.name.slice(0, 19)}\u2026` : record.name;
  chart.text(chart.left - 14, top + height / 2 + 4, name, { "text-anchor": "end", "font-size": Math.min(12, height + 3) });
  box(0, record.length, BODY);
  // Larger families are drawn last, so that they show where several share a pixel.
  for (const [start, end, family] of [...record.marks].sort((a, b) => b[2] - a[2])) box(start, end, colourOf(family));
  for (const [start, end] of record.gaps) box(start, end, GAP, 1);
  [[record.left_telomere, 0, -1], [record.right_telomere, record.length, 1]].forEach(([length, at, side]) => {
    const d = `M${chart.x(at) + side} ${top}l${8 * side} ${height / 2}l${-8 * side} ${height / 2}z`;
    if (length > 0) chart.add("path", { d, fill: TELOMERE });
  });
}

function describePlace(record, position, slack, families) {
  const isNear = ([start, end]) => position > start - slack && position < end + slack;
  const [mark] = record.marks.filter(isNear).sort((a, b) => a[2] - b[2]);
  const gap = record.gaps.find(isNear);
  return [
    `${record.name}, ${bases(record.length)}`,
    `Telomeres: ${bases(record.left_telomere)} and ${bases(record.right_telomere)}`,
    ...(mark ? [`${span(mark[0], mark[1])}: ${families[mark[2]] ? familyLabel(families[mark[2]]) : "a rare family"}`] : []),
    ...(gap ? [`${span(gap[0], gap[1])}: gap`] : []),
  ].join("\n");
}

function genomeFigure({ drawn, families, records }) {
  const title = "Genome";
  const longest = Math.max(0, ...drawn.map((record) => record.length));
  if (longest === 0) return { title, wide: true, caption: "There is no sequence." };
  const marked = new Set(drawn.flatMap((record) => record.marks.map((mark) => mark[2])));
  const coloured = families.slice(0, 12).filter((_, rank) => marked.has(rank));
  const keys = [...coloured.map((family) => [family.colour, familyLabel(family)]),
    [RARE_FAMILY, "other families"], [TELOMERE, "telomere"], [GAP, "gap"]];
  const [top, pitch] = [20 + 18 * Math.ceil(keys.length / KEY_COLUMNS), drawn.length > 40 ? 12 : 22];
  const y = { title: "", ticks: [], share: (rank) => 1 - rank / drawn.length, value: (share) => (1 - share) * drawn.length };
  const chart = new Chart({ width: 1160, height: top + pitch * drawn.length + 42, x: positionAxis(0, longest, 12), y, top, left: 160 });
  keys.forEach(([colour, words], i) => chart.key(chart.left + 195 * (i % KEY_COLUMNS), 6 + 18 * Math.floor(i / KEY_COLUMNS), colour, words));
  const colourOf = (rank) => (rank < 12 ? families[rank].colour : RARE_FAMILY);
  drawn.forEach((record, i) => drawRecord(chart, record, top + pitch * i, 0.65 * pitch, colourOf));
  chart.onHover((position, rank) => {
    const record = drawn[Math.floor(rank)];
    return record && position <= record.length && describePlace(record, position, longest / 500, families);
  });
  const caption = "Arrays of one family that lie close together are drawn as one, at least a pixel wide; the smallest are left out." +
    (records > drawn.length ? ` Left out: the shortest ${counted(records - drawn.length, "record")}.` : "");
  return { title, wide: true, caption, chart };
}
