// Elements and numbers as text. Users' words only ever enter the page as text nodes and attribute values.
/* exported html, svg, whole, decimal, counted, bases, percent, span, pValue */
"use strict";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

const SVG_NAMESPACE = document.getElementById("blank").content.firstChild.namespaceURI;

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

const WITH_COMMAS = new Intl.NumberFormat("en-US", { maximumFractionDigits: 9 });

function whole(value) {
  return value === null ? "NA" : WITH_COMMAS.format(value);
}

function decimal(value, digits) {
  return value === null ? "NA" : value.toFixed(digits);
}

function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function bases(count) {
  const [size, unit] = [[1e9, "Gb"], [1e6, "Mb"], [1e4, "kb"]].find(([least]) => count >= least) || [1, "bp"];
  return `${whole(size === 1 ? count : Number((count / (unit === "kb" ? 1e3 : size)).toPrecision(3)))}\u00a0${unit}`;
}

function percent(share) {
  if (share === null || !Number.isFinite(share)) return "NA";
  return `${share > 0 && share < 0.001 ? (100 * share).toPrecision(1) : (100 * share).toFixed(1)}%`;
}

function span(first, last) {
  return first === last ? whole(first) : `${whole(first)}\u2013${whole(last)}`;
}

function pValue(value) {
  if (value <= 1e-300) return "p\u00a0\u2264\u00a01e-300";
  return `p\u00a0=\u00a0${value < 0.001 ? value.toExponential(1) : value}`;
}
