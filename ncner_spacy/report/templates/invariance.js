const CELL = 16;
const MARGIN = 24; // characters on each side of the name
const PASSED = "1";
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const data = readData("data");
const hues = new Map(data.hues);
const maps = document.getElementById("maps");
const chooser = document.getElementById("label");
let panel, chosen;

// Offsets count code points, so the sentence is an array of them. Overlapping entities get a line each.
function markedLines(chars, entities, from, to) {
  const newLine = () => ({ done: from, parts: [from > 0 ? "…" : ""] });
  const lines = [newLine()];
  for (const [start, end, label] of entities) {
    let line = lines.find(({ done }) => done <= start);
    if (!line) lines.push(line = newLine());
    line.parts.push(chars.slice(line.done, start).join(""), entityMark(chars.slice(start, end).join(""), label, hues.get(label)));
    line.done = end;
  }
  const closing = to < chars.length ? "…" : "";
  return lines.map(({ done, parts }) => element("div", {}, ...parts, chars.slice(done, to).join(""), closing));
}

function showCase(row, column) {
  const [before, after] = panel.contexts[column];
  const name = panel.names[row];
  const chars = [...before, ...name, ...after];
  const start = [...before].length;
  const target = [[start, start + [...name].length, panel.label]];
  const answers = data.models.map((model, index) => {
    const outcome = panel.outcomes[index][row][column];
    const entities = outcome === PASSED ? target : panel.said[index][`${row},${column}`] ?? [];
    return [`${model} (${data.legend[outcome][0].toLowerCase()})`, entities];
  });
  const sides = [["Expected", target], ...answers];
  const edges = sides.flatMap(([, entities]) => entities.flatMap((entity) => entity.slice(0, 2)));
  const [from, to] = [Math.max(0, Math.min(...edges) - MARGIN), Math.max(...edges) + MARGIN];
  const lines = sides.map(([who, entities]) => [who, markedLines(chars, entities, from, to)]);
  if (from > 0 || to < chars.length) lines.push(["Whole sentence", [chars.join("")]]);
  document.getElementById("case").replaceChildren(...lines.flatMap(([who, parts]) => [
    element("div", { className: "muted" }, who), element("div", {}, ...parts)]));
}

function choose(row, column) {
  chosen = [row, column];
  for (const cursor of maps.querySelectorAll(".cursor")) {
    Object.assign(cursor.style, { top: `${row * CELL}px`, left: `${column * CELL}px` });
  }
  showCase(row, column);
}

function inside(row, column) {
  const clamp = (value, size) => Math.max(0, Math.min(size - 1, value));
  return [clamp(row, panel.names.length), clamp(column, panel.contexts.length)];
}

function drawCells(rows) {
  const canvas = element("canvas", { width: panel.contexts.length, height: rows.length });
  Object.assign(canvas.style, { width: `${canvas.width * CELL}px`, height: `${canvas.height * CELL}px` });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) => [...row].forEach((outcome, x) => {
    pen.fillStyle = data.legend[outcome][1];
    pen.fillRect(x, y, 1, 1);
  }));
  const cursor = element("div", { className: "cursor" });
  const cells = element("div", { className: "cells", tabIndex: 0 }, canvas, cursor);
  const under = (event) => {
    const box = canvas.getBoundingClientRect();
    return inside(Math.floor((event.clientY - box.top) / CELL), Math.floor((event.clientX - box.left) / CELL));
  };
  cells.onmousemove = (event) => showCase(...under(event));
  cells.onmouseleave = () => showCase(...chosen);
  cells.onclick = (event) => choose(...under(event));
  cells.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    choose(...inside(chosen[0] + step[0], chosen[1] + step[1]));
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  return cells;
}

function drawMap(model, index) {
  const names = panel.names.map((name) => element("div", { title: name }, name));
  const map = element("div", { className: "map" }, element("div", { className: "names" }, ...names), drawCells(panel.outcomes[index]));
  map.onscroll = () => {
    for (const other of maps.querySelectorAll(".map")) other.scrollTo(map.scrollLeft, map.scrollTop);
  };
  return element("section", {}, element("h3", {}, model), map);
}

function showPanel() {
  panel = data.panels[chooser.value];
  document.getElementById("caption").textContent = panel.caption;
  maps.replaceChildren(...data.models.map(drawMap));
  choose(0, 0);
}

maps.style.setProperty("--cell", `${CELL}px`);
chooser.addEventListener("change", showPanel);
showPanel();
