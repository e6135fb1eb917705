// Uses a report as a reader would, and writes down what happens. test_browser.py appends it to the page.
"use strict";

function probeSorting() {
  const heads = [...document.querySelectorAll("th")];
  const column = (i) => [...document.querySelectorAll("tbody tr")].map((row) => row.cells[i].textContent);
  return Object.fromEntries(heads.map((head, i) => {
    const orders = [0, 1].map(() => {
      head.querySelector("button").click();
      return column(i);
    });
    return [head.textContent, orders];
  }));
}

/** The different things that the tooltip says over a grid of points. */
function probeHover(drawing) {
  const box = drawing.getBoundingClientRect();
  const tip = document.getElementById("tip");
  const tips = new Set();
  for (let x = 0; x <= 12; x++) {
    for (let y = 0; y <= 12; y++) {
      const place = { clientX: box.left + (box.width * x) / 12, clientY: box.top + (box.height * y) / 12 };
      drawing.dispatchEvent(new MouseEvent("mousemove", place));
      if (!tip.hidden) tips.add(tip.textContent);
    }
  }
  return [...tips];
}

async function probeFigure(element) {
  const found = { title: element.querySelector("h3").textContent, caption: element.querySelector("figcaption").textContent };
  if (!element.querySelector("svg")) return found;
  const files = [];
  URL.createObjectURL = (file) => `blob:${files.push(file)}`;
  HTMLAnchorElement.prototype.click = function () {
    found.download = this.download;
  };
  const tips = probeHover(element.querySelector("svg"));
  for (const control of element.querySelectorAll("button")) control.click();
  return { ...found, tips, saved: files.length === 1 && await files[0].text() };
}

async function probe() {
  const pending = [...document.querySelectorAll("figure")].map(probeFigure);
  return {
    text: document.querySelector("main").textContent,
    tags: [...new Set([...document.querySelectorAll("main *")].map((element) => element.localName))],
    headings: [...document.querySelectorAll("h2")].map((heading) => heading.textContent),
    linked: [...document.querySelectorAll("td a")].map((link) => document.querySelector(`${link.hash} h2`).textContent),
    sorted: probeSorting(),
    figures: await Promise.all(pending),
  };
}

probe().then((result) => document.body.replaceChildren(`PROBED ${encodeURIComponent(JSON.stringify(result))} END`));
