// The figures of one large array, and identity maps. Each is what figures() takes.
/* global Chart, linearAxis, positionAxis, whole, counted, bases, percent, span */
/* exported mapFigure, arrayFigures */
"use strict";

const OTHER_VARIANTS = "#bbb";

/** `names` are those of the rows and the columns, if these are two sequences. The sequence goes on to `end`. */
function mapFigure({ edges, column_edges: others, identity_per_10000: rows }, { title, names, end, method }) {
  if (rows.length === 0) return { title, caption: "It is too short for a map." };
  const across = names ? others : edges;
  const identity = (row, column) => (names ? rows[row][column] : rows[Math.max(row, column)][Math.min(row, column)]) / 100;
  const cells = rows.flatMap((_, row) => across.slice(1).map((to, column) => ({
    from: [across[column], edges[row]],
    to: [to, edges[row + 1]],
    value: identity(row, column),
  }))).filter((cell) => cell.value > 0);
  if (cells.length === 0) return { title, caption: "Nothing in it is alike." };

  // Arrays differ from 70% to 99.9% in identity, so each gets the scale that spreads its own values.
  const values = cells.map((cell) => cell.value).sort((a, b) => a - b);
  const margin = Math.floor(cells.length / 50);
  const low = Math.min(99.5, values[margin]);
  const high = method ? Math.max(low + 0.5, values[values.length - 1 - margin]) : 100;
  const [y, x] = [edges, across].map((all, i) => {
    const axis = positionAxis(all[0], all[all.length - 1], 5);
    return names ? { ...axis, title: `${names[i].slice(0, 40)}: ${axis.title.toLowerCase().replace("mb", "Mb")}` } : axis;
  });
  const chart = new Chart({ width: 568, height: 452, x, y, right: 100, top: 12 });
  chart.paint(cells, linearAxis("Identity (%)", low, high));
  chart.onHover((atX, atY) => {
    const [column, row] = [across.findIndex((edge) => edge > atX) - 1, edges.findIndex((edge) => edge > atY) - 1];
    if (Math.min(row, column) < 0) return "";
    const value = identity(row, column) > 0 ? `${identity(row, column).toFixed(1)}% identity` : "Nothing alike";
    return `${span(across[column], across[column + 1])} and ${span(edges[row], edges[row + 1])}\n${value}`;
  });
  const [size, rest] = [Math.round((edges[rows.length] - edges[0]) / rows.length), end - edges[rows.length]];
  const caption = `Windows of about ${bases(size)} against each other, by ${method || "their shared 21\u2011mers, on either strand"}; ` +
    `white is nothing alike.${rest > size ? ` Left out: its last ${bases(rest)}.` : ""}`;
  return { title, caption, chart };
}

function variantsFigure(array, title) {
  const noun = array.has_order ? "unit" : "monomer";
  const sum = (counts) => counts.reduce((a, b) => a + b);
  const total = sum(array.bars.map((bar) => sum(bar[2])));
  const others = { name: "others", colour: OTHER_VARIANTS, count: total - sum(array.variants.map((one) => one.count)) };
  const kinds = [...array.variants, others];
  const y = linearAxis(`Share of ${noun}s (%)`, 0, 100);
  const chart = new Chart({ width: 568, height: 452, x: positionAxis(array.start, array.end, 5), y, top: 104 });
  kinds.forEach(({ name, colour, count }, i) => {
    if (count === 0) return;
    const boxes = array.bars.filter((bar) => bar[2][i] > 0).map(([start, end, counts]) => {
      const [from, to] = [i, i + 1].map((kind) => (100 * sum([0, ...counts.slice(0, kind)])) / sum(counts));
      return `M${chart.x(start)} ${chart.y(from)}H${chart.x(end)}V${chart.y(to)}H${chart.x(start)}z`;
    });
    chart.add("path", { d: boxes.join(""), fill: colour, "shape-rendering": "crispEdges" });
    const label = name.length > 24 ? `${name.slice(0, 23)}\u2026` : name;
    chart.key(chart.left + 245 * (i % 2), 8 + 18 * Math.floor(i / 2), colour, `${label} (${percent(count / total)})`);
  });
  chart.onHover((position) => {
    const bar = array.bars.find(([start, end]) => position >= start && position < end);
    const lines = bar && kinds.flatMap((kind, i) => (bar[2][i] > 0 ? [`${kind.name}: ${counted(bar[2][i], noun)}`] : []));
    return bar && [span(bar[0], bar[1]), ...lines].join("\n");
  });
  const caption = `Period ${whole(array.period)} bp, monomer ${whole(array.monomer)} bp, ${counted(total, noun)}. ` +
    (array.has_order ? "A variant is named by its monomers." : "It has no higher order; these are the classes of its monomer.");
  return { title, caption, chart };
}

function arrayFigures(array) {
  const place = `array ${span(array.start, array.end)}`;
  const map = { title: `Identity within ${place}`, end: array.end };
  if (array.bars.length === 0 || array.map.edges.length === 0) return [{ ...mapFigure(array.map, map), opensRow: true }];
  return [
    { ...variantsFigure(array, `Variants along ${place}`), opensRow: true },
    mapFigure(array.map, { ...map, method: array.has_order ? "aligned monomers of one class" : "aligned monomers" }),
  ];
}
