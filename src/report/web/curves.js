// The figures whose horizontal axis is a period. Each function returns what figure() takes.
/* global BLUE, ORANGE, GREEN, GREY, Chart, linearAxis, periodAxis, nearest, whole, counted, bases, percent, span, pValue */
/* exported periodsFigure, histogramFigure, spectrumFigure */
"use strict";

/** A stem for each of the tally's groups of periods. Its height is the group's `weight`: "count" or "bases". */
function periodsFigure({ title, tally, weight, noun }) {
  const groups = tally.periods;
  if (groups.length === 0) return { title, caption: `No ${noun} with a period was found.` };
  const highest = Math.max(...groups.map((group) => group[weight]));
  const [size, unit] = [[1e6, "Mb"], [1e3, "kb"]].find(([least]) => weight === "bases" && highest >= least) || [1, "bp"];
  const heading = weight === "bases" ? `Length in arrays (${unit})` : `Number of ${noun}s`;
  const y = linearAxis(heading, 0, 1.05 * highest, { leastStep: 1, label: (value) => whole(value / size) });
  const chart = new Chart({ width: 568, height: 260, x: periodAxis(groups.map((group) => group.period)), y });
  const stems = [];
  for (const group of [...groups].sort((a, b) => b[weight] - a[weight])) {
    const [cx, cy] = [chart.x(group.period), chart.y(group[weight])];
    chart.path(`M${cx} ${chart.bottom}V${cy}`, BLUE);
    chart.add("circle", { cx, cy, r: 2.5, fill: BLUE });
    const isClear = stems.every(([x, above]) => Math.abs(x - cx) > (cy - above > 14 ? 20 : 40));
    if (isClear && group[weight] >= highest / 20) chart.text(cx, cy - 7, whole(group.period));
    stems.push([cx, cy]);
  }
  chart.onHover((period) => {
    const group = nearest(groups, (item) => Math.abs(chart.x(item.period) - chart.x(period)) - (4 * item[weight]) / highest);
    return `Period ${span(group.shortest, group.longest)} bp\n${counted(group.count, noun)}, ${bases(group.bases)}` +
      ` (${percent(group[weight] / tally[weight])})`;
  });
  const missing = tally.with_period - groups.reduce((sum, group) => sum + group.count, 0);
  const caption = "Periods within 2% of one another share a stem." +
    (missing > 0 ? ` Left out: ${counted(missing, noun)} with rarer periods.` : "");
  return { title, caption, chart };
}

function histogramChart(row, histogram, lastLag) {
  const points = histogram.lags.map((lag, i) => [lag, histogram.excess_per_10000[i] / 1e4]).filter(([lag]) => lag <= lastLag);
  const values = points.map(([, excess]) => excess);
  const y = linearAxis("Match rate above baseline", 1.05 * Math.min(0, ...values), 1.05 * Math.max(0.001, ...values));
  const x = linearAxis("Lag (bp)", 0, lastLag, { ticks: 12, leastStep: 1 });
  const chart = new Chart({ width: 1160, height: 250, x, y, right: 100, top: 34 });
  const hasMonomer = row.monomer !== row.period;
  if (hasMonomer) chart.mark(row.monomer, `monomer ${whole(row.monomer)} bp`, GREEN, 1);
  if (row.period) chart.mark(row.period, `period ${whole(row.period)} bp`, ORANGE);
  chart.line(points, BLUE);
  return chart.onHover((lag) => {
    // Several lags share a pixel, and the one that a user points at is the peak.
    const near = points.filter(([other]) => Math.abs(chart.x(other) - chart.x(lag)) <= 4);
    const [at, excess] = near.length > 0 ? nearest(near, ([, value]) => -value) : nearest(points, ([other]) => Math.abs(other - lag));
    return `Lag ${whole(at)} bp\n${excess.toFixed(4)} above baseline`;
  });
}

function histogramFigure(row, { histogram }) {
  const title = "Distance histogram";
  if (histogram.lags.length === 0) return { title, wide: true, caption: "There are too few bases." };
  const lastLag = Math.max(histogram.lags[histogram.lags.length - 1], row.period);
  const nearLag = Math.max(60, 10 * row.period, histogram.lags[0]);
  const all = histogramChart(row, histogram, lastLag);
  const caption = "How much more often a dinucleotide recurs at each distance than at the distances around it. " +
    "A repeat makes peaks at its period and the multiples." +
    (histogram.step > 1 ? ` Past ${whole(histogram.exact_to)}, each point is the highest of ${histogram.step} lags.` : "");
  if (!row.period || 2 * nearLag > lastLag) return { title, wide: true, caption, chart: all };
  const other = { chart: all, names: ["Show the first lags", "Show all lags"] };
  return { title, wide: true, caption, chart: histogramChart(row, histogram, nearLag), other };
}

function spectrumFigure(title, { periods, powers, helical, codon, significant_power: threshold }, { height, hasRepeats }) {
  const ofCodons = codon.power === null ? "" : ` The 3 bp codon signal has power ${whole(codon.power)} (${pValue(codon.p_value)}).`;
  if (periods.length === 0) return { title, caption: `There is too little AA/TT to measure.${ofCodons}` };
  const x = linearAxis("Period (bp)", periods[0], periods[periods.length - 1], { ticks: 6 });
  const y = linearAxis("Power (chance = 1)", 0, 1.08 * Math.max(threshold, ...powers));
  const chart = new Chart({ width: 568, height, x, y, right: 64 });
  const level = chart.y(threshold);
  chart.path(`M${chart.left} ${level}H${chart.right}`, GREY, { "stroke-dasharray": "2 3" });
  chart.text(chart.right + 6, level + 4, "p = 0.05", { "text-anchor": "start", fill: "#555" });
  if (helical.p_value < 0.05) chart.mark(helical.period, `${helical.period.toFixed(2)} bp`, ORANGE);
  const points = periods.map((period, i) => [period, powers[i]]);
  chart.line(points, BLUE, { "stroke-width": 1.8 });
  chart.onHover((period) => {
    const [at, power] = nearest(points, ([other]) => Math.abs(other - period));
    return `Period ${at.toFixed(2)} bp\nPower ${whole(power)}`;
  });
  const caption = `AA/TT is strongest at ${helical.period.toFixed(2)} bp (${pValue(helical.p_value)}).${ofCodons}` +
    (hasRepeats ? " Much of this sequence is repeats, which make peaks of their own." : "");
  return { title, caption, chart };
}
