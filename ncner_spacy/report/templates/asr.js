const PAGE_SIZE = 40;
const data = readData("data");
const hues = new Map(data.hues);
const control = (id) => document.getElementById(id);
let shown = [];
let page = 0;

const toEntity = ([label, outcome, cause, intact, said, heard, ours, theirs, heardLabel]) =>
  ({ label, outcome, cause, intact, said, heard, ours, theirs, heardLabel });

function entityFilter() {
  const [label, outcome, cause] = ["label", "outcome", "cause"].map((id) => control(id).value);
  const outcomes = { miss: (e) => e.cause, intact: (e) => e.intact };
  const hasOutcome = outcomes[outcome] ?? ((e) => !outcome || e.outcome === outcome);
  const accepts = (e) => (!label || e.label === label) && hasOutcome(e) && (!cause || e.cause === cause);
  return { active: Boolean(label || outcome || cause), accepts };
}

const squeeze = (text) => text.toLowerCase().replace(/\s/g, "");

function applyFilters() {
  const { active, accepts } = entityFilter();
  const query = squeeze(control("search").value);
  const holdsQuery = ([id, , ours, theirs, entities]) =>
    [id, ours, theirs || "", ...entities.flatMap((e) => e.slice(4, 6))].some((t) => squeeze(t).includes(query));
  shown = data.systems[control("system").selectedIndex].filter(
    (passage) =>
      (!active || passage[4].map(toEntity).some(accepts)) &&
      (!query || holdsQuery(passage)) &&
      (!control("errors").checked || passage[3] !== 0),
  );
  showPage(0);
}

function markWords(cells, span, label) {
  if (!span || span[0] < 0 || span[1] > cells.length) return;
  for (const cell of cells.slice(...span)) {
    cell.classList.add("in");
    cell.style.setProperty("--hue", hues.get(label));
  }
  const { dataset } = cells[span[1] - 1];
  dataset.label = dataset.label ? `${dataset.label} ${label}` : label;
}

function describe(e) {
  const verdict = e.intact ? "intact" : e.outcome + (e.outcome === "substituted" ? ` by ${e.heardLabel}` : "");
  const [said, heard] = [e.said, e.heard].map((text) => text || "(nothing)");
  const mark = (text) => entityMark(text, e.label, hues.get(e.label));
  const change = e.ours ? [mark(said), said === heard ? "" : ` → ${heard}`] : [`${said} → `, mark(heard)];
  const note = element("span", { className: e.cause ? "bad" : "good" }, ` ${verdict}${e.cause ? `, ${e.cause}` : ""}`);
  return element("li", {}, ...change, note);
}

function drawPassage([id, part, ours, theirs, rows]) {
  const sides = [ours, theirs === 0 ? ours : theirs].map((text) => text.split("\t"));
  const [above, below] = sides.map((words) =>
    words.map((word, i) => {
      const wrong = sides[0][i] !== sides[1][i];
      return element("span", { className: wrong ? "wrong" : "" }, word || (wrong ? "–" : ""));
    }),
  );
  const entities = rows.map(toEntity);
  for (const e of entities) {
    markWords(above, e.ours, e.label);
    markWords(below, e.theirs, e.heardLabel);
  }
  return element(
    "article",
    { className: "passage" },
    element("header", {}, part ? `${id}, part ${part}` : id),
    element("div", { className: "words" }, ...above.map((cell, i) => element("span", {}, cell, below[i]))),
    element("ul", {}, ...entities.filter(entityFilter().accepts).map(describe)),
  );
}

function showPage(number) {
  page = number;
  const start = page * PAGE_SIZE;
  const passages = shown.slice(start, start + PAGE_SIZE);
  control("passages").replaceChildren(...passages.map(drawPassage));
  const range = `${start + 1}–${start + passages.length} of ${shown.length.toLocaleString("en")}`;
  control("count").textContent = shown.length ? range : "Nothing matches";
  control("previous").disabled = page === 0;
  control("next").disabled = start + PAGE_SIZE >= shown.length;
}

control("filters").addEventListener("input", applyFilters);
control("filters").addEventListener("submit", (event) => event.preventDefault());
control("previous").addEventListener("click", () => showPage(page - 1));
control("next").addEventListener("click", () => showPage(page + 1));
applyFilters();
