const PAGE = 100;
const data = readData("data");
const hues = new Map(data.hues);
const field = (id) => document.getElementById(id);
const rows = field("errors").tBodies[0];
let chosen = [];

function sideLine(name, { label, parts: [before, span, after] }) {
  const middle = label === null ? element("u", {}, span) : entityMark(span, label, hues.get(label));
  return element("div", {}, element("span", { className: "side" }, name), before, middle, after);
}

function errorRow(error) {
  return element("tr", {},
    element("td", {}, data.kinds[error.kind]),
    element("td", { className: "text" }, sideLine("Gold", error.gold), sideLine("Model", error.model)),
    element("td", {}, error.score === null ? "" : error.score.toFixed(2)),
    element("td", { className: "muted" }, error.place));
}

function showMore() {
  const shown = rows.children.length;
  rows.append(...chosen.slice(shown, shown + PAGE).map(errorRow));
  field("more").hidden = rows.children.length === chosen.length;
}

function filter() {
  const [kind, label] = [field("kind").value, field("label").value];
  const search = field("search").value.toLowerCase();
  const all = data.errors[field("model").value];
  chosen = all.filter((error) =>
    (!kind || error.kind === kind) &&
    (!label || error.gold.label === label || error.model.label === label) &&
    (!search || `${error.gold.parts.join("")}\n${error.place}`.toLowerCase().includes(search)));
  if (field("order").value === "score") chosen.sort((a, b) => (b.score ?? -1) - (a.score ?? -1));
  field("count").textContent = `${chosen.length.toLocaleString("en")} of ${all.length.toLocaleString("en")} errors`;
  rows.replaceChildren();
  showMore();
}

document.querySelector(".controls").addEventListener("input", filter);
field("more").addEventListener("click", showMore);
filter();
