// A figure's frame: axes, the colour scale, values on hover, and saving. All style is in attributes, so that a
// saved figure looks as it does on the page.
/* global html, svg, whole */
/* exported BLUE, ORANGE, GREEN, GREY, Chart, linearAxis, logAxis, periodAxis, positionAxis, facts, figures, nearest */
"use strict";

// Okabe and Ito's colours, and a scale that falls steadily in lightness: both suit all kinds of colour vision.
const [BLUE, ORANGE, GREEN, GREY] = ["#0072b2", "#d55e00", "#007a5a", "#777"];
const SHADES = Array.from({ length: 24 }, (_, shade) => {
  const stops = [[250, 232, 110], [120, 200, 110], [35, 145, 140], [55, 85, 140], [55, 10, 80]];
  const at = (shade / 23) * (stops.length - 1);
  const low = Math.min(Math.floor(at), stops.length - 2);
  return `rgb(${stops[low].map((from, i) => Math.round(from + (at - low) * (stops[low + 1][i] - from)))})`;
});

/** An axis has a title, ticks, a label for each, and `share`, which maps its values to 0..1. */
function linearAxis(title, from, to, { ticks = 5, leastStep = 0, label = whole } = {}) {
  const rough = Math.max((to - from) / (ticks + 1), leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  const first = Math.ceil(from / step - 1e-9);
  return {
    title,
    label,
    ticks: Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step + 0),
    share: (value) => (value - from) / (to - from),
    value: (share) => from + share * (to - from),
  };
}

function logAxis(title, from, to, label = whole) {
  const ticks = [];
  for (let power = Math.floor(Math.log10(from)); 10 ** power <= to; power++) {
    ticks.push(...(to / from > 2000 ? [1] : [1, 2, 5]).map((factor) => factor * 10 ** power));
  }
  return {
    title,
    label,
    ticks: ticks.filter((tick) => tick >= from * 0.999 && tick <= to),
    share: (value) => Math.log(value / from) / Math.log(to / from),
    value: (share) => from * (to / from) ** share,
  };
}

/** It has room on either side of the periods, and ticks at whole numbers only. */
function periodAxis(periods) {
  const axis = logAxis("Period (bp)", Math.min(...periods) / 2, Math.max(...periods) * 2);
  return { ...axis, ticks: axis.ticks.filter((tick) => tick >= 1) };
}

function positionAxis(start, end, ticks) {
  const [size, unit] = [[1e6, "Mb"], [1e3, "kb"]].find(([least]) => end >= 3 * least) || [1, "bp"];
  return linearAxis(`Position (${unit})`, start, end, { ticks, leastStep: 1, label: (at) => whole(at / size) });
}

/** The item whose `distance` is least. */
function nearest(items, distance) {
  return items.reduce((best, item) => (distance(item) < distance(best) ? item : best));
}

class Chart {
  /** `left`, `right` and `top` are the margins on those sides. */
  constructor({ width, height, x, y, left = 70, right = 20, top = 26 }) {
    Object.assign(this, { xAxis: x, yAxis: y, left, top, right: width - right, bottom: height - 42 });
    this.root = svg("svg", { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": "sans-serif", "font-size": 12 });
    this.add("rect", { width, height, fill: "#fff" });
    const [middle, centre] = [(this.top + this.bottom) / 2, (this.left + this.right) / 2];
    for (const tick of x.ticks) {
      this.path(`M${this.x(tick)} ${this.bottom}v5`, "#444");
      this.text(this.x(tick), this.bottom + 18, x.label(tick));
    }
    for (const tick of y.ticks) {
      this.path(`M${this.left} ${this.y(tick)}H${this.right}`, "#e8e8e8");
      this.path(`M${this.left} ${this.y(tick)}h-5`, "#444");
      this.text(this.left - 8, this.y(tick) + 4, y.label(tick), { "text-anchor": "end" });
    }
    this.path(`M${this.left} ${this.top}V${this.bottom}H${this.right}`, "#444");
    this.text(centre, height - 6, x.title, { "font-size": 13 });
    this.text(-middle, 13, y.title, { transform: "rotate(-90)", "font-size": 13 });
  }

  x(value) {
    return Math.round(10 * (this.left + this.xAxis.share(value) * (this.right - this.left))) / 10;
  }

  y(value) {
    return Math.round(10 * (this.bottom - this.yAxis.share(value) * (this.bottom - this.top))) / 10;
  }

  add(tag, attributes, ...children) {
    return this.root.appendChild(svg(tag, attributes, ...children));
  }

  path(d, stroke, attributes = {}) {
    this.add("path", { d, stroke, fill: "none", "stroke-linejoin": "round", ...attributes });
  }

  text(x, y, words, attributes = {}) {
    this.add("text", { x, y, "text-anchor": "middle", fill: "#222", ...attributes }, words);
  }

  /** One entry of a legend. */
  key(x, y, fill, words) {
    this.add("rect", { x, y, width: 11, height: 11, fill });
    this.text(x + 16, y + 10, words, { "text-anchor": "start" });
  }

  /** Joins points, each [x, y]. A null breaks the line. */
  line(points, colour, attributes = {}) {
    const step = (point, i) => (i > 0 && points[i - 1] ? "L" : `M${this.x(point[0])} ${this.y(point[1])} `);
    const steps = points.map((point, i) => (point ? `${step(point, i)}${this.x(point[0])} ${this.y(point[1])}` : ""));
    this.path(steps.join(""), colour, { "stroke-width": 1.3, "stroke-linecap": "round", ...attributes });
  }

  /** A dashed upright, with its words on a row above the plot, counted from the plot up. */
  mark(value, words, colour, row = 0) {
    const [x, y] = [this.x(value), this.top - 5 - 14 * row];
    const flips = x > this.right - 7 * words.length;
    this.path(`M${x} ${this.bottom}V${y - 9}`, colour, { "stroke-dasharray": "4 3" });
    this.text(x + (flips ? -4 : 4), y, words, { fill: colour, "text-anchor": flips ? "end" : "start" });
  }

  /** Paints cells, each {from: [x, y], to: [x, y], value}, and draws the key to their colours. */
  paint(cells, scale) {
    const outlines = SHADES.map(() => "");
    for (const { from, to, value } of cells) {
      const shade = Math.max(0, Math.min(SHADES.length - 1, Math.floor(scale.share(value) * SHADES.length)));
      outlines[shade] += `M${this.x(from[0])} ${this.y(from[1])}H${this.x(to[0])}V${this.y(to[1])}H${this.x(from[0])}z`;
    }
    const [x, height] = [this.right + 14, this.bottom - this.top];
    SHADES.forEach((fill, shade) => {
      const style = { fill, "shape-rendering": "crispEdges" };
      if (outlines[shade]) this.add("path", { d: outlines[shade], ...style });
      const step = height / SHADES.length;
      this.add("rect", { x, y: this.bottom - (shade + 1) * step, width: 12, height: step, ...style });
    });
    for (const tick of scale.ticks) {
      this.text(x + 16, this.bottom - scale.share(tick) * height + 4, scale.label(tick), { "text-anchor": "start" });
    }
    this.text(-(this.top + this.bottom) / 2, x + 74, scale.title, { transform: "rotate(-90)", "font-size": 13 });
  }

  /** `describe` gets the pointer's place in the axes' values, and returns what to say of it, if anything. */
  onHover(describe) {
    const tip = document.getElementById("tip");
    this.root.addEventListener("mouseleave", () => (tip.hidden = true));
    this.root.addEventListener("mousemove", (event) => {
      const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.root.getScreenCTM().inverse());
      const x = (at.x - this.left) / (this.right - this.left);
      const y = (this.bottom - at.y) / (this.bottom - this.top);
      const isInside = x >= 0 && x < 1 && y >= 0 && at.y >= 0;
      tip.textContent = (isInside && describe(this.xAxis.value(x), this.yAxis.value(y))) || "";
      tip.hidden = !tip.textContent;
      tip.style.left = `${Math.min(event.clientX + 14, document.documentElement.clientWidth - 300)}px`;
      tip.style.top = `${Math.max(0, event.clientY - tip.offsetHeight - 10)}px`;
    });
    return this;
  }
}

function save(drawing, name) {
  const file = new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${name.replace(/[^\w.]+/g, "_")}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function button(words, act) {
  const element = html("button", { type: "button" }, words);
  element.addEventListener("click", act);
  return element;
}

/** With no chart, the caption says why. `other` is a second view, {chart, names}, which a button swaps in. */
function figure(owner, { title, caption, chart, other, wide, opensRow }) {
  const header = html("header", {}, html("h3", {}, title));
  const element = html("figure", { class: wide ? "wide" : opensRow ? "opens-row" : "" }, header, html("figcaption", { class: "note" }, caption));
  if (!chart) return element;
  const views = other ? [chart.root, other.chart.root] : [chart.root];
  for (const view of views) {
    view.setAttribute("role", "img");
    view.setAttribute("aria-label", title);
  }
  let shown = 0;
  if (other) {
    const swap = button(other.names[1], () => {
      views[shown].replaceWith(views[1 - shown]);
      swap.textContent = other.names[shown];
      shown = 1 - shown;
    });
    header.append(swap);
  }
  header.append(button("Save SVG", () => save(views[shown], `${owner} ${title}`)));
  header.after(chart.root);
  return element;
}

function facts(entries) {
  const items = entries.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
  return html("dl", { class: "facts" }, ...items);
}

function figures(owner, contents) {
  return html("div", { class: "figures" }, ...contents.map((content) => figure(owner, content)));
}
