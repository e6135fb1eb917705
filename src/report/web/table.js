// The sortable table.
/* global html, whole, decimal, percent */
/* exported sortableTable, recordTable */
"use strict";

function tableColumns(report) {
  const field = (name) => (row) => row[name];
  const place = [
    { title: "Start", value: field("start"), show: whole },
    { title: "End", value: field("end"), show: whole },
  ];
  return [
    { title: "#", value: field("number"), show: whole },
    ...(report.shows_files ? [{ title: "File", value: field("file"), show: (path) => path.split("/").pop(), isText: true }] : []),
    { title: "Name", value: field("name"), show: String, isText: true, links: true },
    ...(report.noun === "region" ? place : []),
    { title: "Length (bp)", value: (row) => row.end - row.start, show: whole },
    { title: "GC", value: field("gc"), show: percent },
    { title: "Period (bp)", value: field("period"), show: whole },
    { title: "Monomer (bp)", value: field("monomer"), show: whole },
    { title: "Strength", value: field("strength"), show: (value) => decimal(value, 2) },
    { title: "Score", value: field("score"), show: (value) => decimal(value, 1) },
    { title: "Repeat tiles", value: field("repeat_tile_fraction"), show: percent },
    { title: "Arrays", value: field("arrays"), show: whole },
    { title: "In arrays (bp)", value: field("array_bases"), show: whole },
  ];
}

function tableCell(column, row, target) {
  const value = column.value(row);
  const shown = column.show(value);
  const content = column.links && target ? html("a", { href: target }, shown) : shown;
  if (column.colour) return html("td", { class: "text" }, html("i", { class: "swatch", style: `background:${column.colour(row)}` }), shown);
  return html("td", column.isText ? { class: "text", title: value } : {}, content);
}

function recordTable(report) {
  const columns = tableColumns(report);
  return sortableTable(columns, report.rows, columns.length - 1, (rank) => rank < report.portraits.length && `#top${rank + 1}`);
}

/** The rows come sorted by column number `sortedBy`, falling. `targetOf` gives the link of a row, if it has one. */
function sortableTable(columns, rows, sortedBy, targetOf = () => false) {
  const lines = rows.map((row, rank) => {
    const target = targetOf(rank);
    return { row, element: html("tr", {}, ...columns.map((column) => tableCell(column, row, target))) };
  });
  const body = html("tbody", {}, ...lines.map((line) => line.element));
  const heads = columns.map(({ title, isText }) =>
    html("th", { scope: "col", class: isText ? "text" : "" }, html("button", { type: "button" }, title)));

  const byText = new Intl.Collator("en", { numeric: true }).compare;
  heads.forEach((head, i) => head.addEventListener("click", () => {
    const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heads) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    lines.sort((first, second) => {
      const [a, b] = [first, second].map((line) => columns[i].value(line.row));
      if (a === null || b === null) return (a === null) - (b === null);  // NA goes last either way
      return sign * (columns[i].isText ? byText(a, b) : a - b);
    });
    body.append(...lines.map((line) => line.element));
  }));
  heads[sortedBy].setAttribute("aria-sort", "descending");
  return html("div", { class: "scroll" }, html("table", {}, html("thead", {}, html("tr", {}, ...heads)), body));
}
