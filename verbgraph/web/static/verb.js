// A verb's page. The list that the server wrote is the data: the filters hide its rows, and the
// graph is drawn from those that remain.

import { ask } from "./common.js";
import { EvidencePanel } from "./evidence.js";
import { drawFan } from "./fan.js";

const byId = (id) => document.getElementById(id);
const [filters, graph, panel] = ["filters", "graph", "panel"].map(byId);
const evidence = new EvidencePanel(byId("evidence"), null, reload);
const rows = (within = byId("list")) => [...within.querySelectorAll("li")];
const confidence = (row) => Number(row.dataset.confidence);
const has = (row, mark) => row.classList.contains(mark);
let opener = null;

function update() {
  const chosen = new FormData(filters);
  const all = rows().map(confidence);
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const weight = (row) => (most > least ? (confidence(row) - least) / (most - least) : 1);
  const lowest = chosen.get("confidence") / 100;
  byId("lowest").value = all.length ? Number((least + lowest * (most - least)).toFixed(2)) : "";
  filters.confidence.ariaValueText = byId("lowest").value;

  const groups = [...byId("list").children].map((section) => {
    const wanted = !filters.querySelector(`[value="${section.dataset.relation}"]:not(:checked)`);
    const kept = rows(section).filter((row) => {
      row.hidden = !wanted || weight(row) < lowest || (chosen.has("sentences") && !has(row, "attested"));
      return !row.hidden;
    });
    section.hidden = !kept.length;
    section.querySelector("h2 span").textContent = kept.length;
    const edges = kept.map((row) => ({
      id: row.firstChild.search, weight: weight(row), attested: has(row, "attested"),
      label: row.firstChild.textContent + (has(row, "kept") ? " ✓" : ""),
    }));
    return { ...section.dataset, edges };
  }).filter(({ edges }) => edges.length);

  const passing = groups.reduce((sum, { edges }) => sum + edges.length, 0);
  graph.hidden = chosen.get("view") !== "graph";
  byId("list").hidden = !graph.hidden;
  const drawn = graph.hidden ? passing : drawFan(graph, document.querySelector("h1").textContent, groups, open);
  byId("shown").textContent = drawn < passing
    ? `The surest ${drawn} of ${passing}. The list has them all.`
    : `${passing} of ${all.length} shown`;
  highlight();
}

function highlight() {
  for (const { firstChild: link } of rows()) link.ariaCurrent = link.search === evidence.pair ? "true" : null;
  graph.graph?.elements().forEach((element) => {
    element.toggleClass("chosen", element.data("opens") === evidence.pair);
  });
}

async function open(pair) {
  const opened = evidence.open(pair);
  highlight();
  await opened;
  panel.classList.add("open");
  panel.scrollTop = 0;
}

function close() {
  panel.classList.remove("open");
  opener?.focus();
}

/** A decision can add or remove other edges too, so the server is asked for all of them. */
async function reload() {
  const html = await ask(location.href).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (!fresh.getElementById("list")) return location.reload(); // which says why there is none
  for (const id of ["list", "rejected", "total"]) byId(id).replaceWith(fresh.getElementById(id));
  update();
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("#list a, #rejected a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  opener = link;
  await open(link.search);
  byId("evidence").focus({ preventScroll: true });
});
panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
byId("close").onclick = close;
filters.oninput = update;

let width = innerWidth;
addEventListener("resize", () => width !== (width = innerWidth) && update());
update();
const first = rows().sort((a, b) => has(b, "attested") - has(a, "attested") || confidence(b) - confidence(a))[0];
const added = new URLSearchParams(location.hash.slice(1));
const isAdded = (row) => row.closest("section").dataset.reading === added.get("reading")
  && row.firstChild.textContent.toLowerCase() === added.get("verb")?.toLowerCase();
if (rows().some(isAdded)) {
  open(rows().find(isAdded).firstChild.search);
} else if (first) {
  evidence.open(first.firstChild.search);
  highlight();
}
