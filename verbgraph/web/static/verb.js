// The relations on a verb's page. The list that the server wrote is the data: the filters hide its
// rows, and the graph is drawn from those that remain.

import { ask, changed, el, remember } from "./common.js";
import { EvidencePanel } from "./evidence.js";
import { drawFan } from "./fan.js";
import { Filters } from "./filters.js";

const byId = (id) => document.getElementById(id);
const [graph, panel] = ["graph", "panel"].map(byId);
const filters = new Filters(byId("filters"), update);
const evidence = new EvidencePanel(byId("evidence"), null, reload, filterCards);
const rows = (within = byId("list")) => [...within.querySelectorAll("li")];
const everyRow = () => [...rows(), ...rows(byId("rejected"))];
const pairOf = (row) => row.firstChild.search;
const confidence = (row) => Number(row.dataset.confidence);
const attested = (row) => "attested" in row.dataset;
let opener = null;

function filterCards() {
  filters.apply(byId("evidence").querySelectorAll("[data-relation]"));
}

function update() {
  filters.apply(everyRow());
  filterCards();
  draw();
  const opened = everyRow().filter((row) => pairOf(row) === evidence.pair);
  if (!evidence.pair || (opened.length && opened.every((row) => row.hidden))) openBest();
  highlight();
  const { min_confidence, with_sentences } = filters.parameters;
  if (byId("review")) byId("review").href = changed(byId("review").href, { min_confidence, with_sentences });
}

function draw() {
  const most = Math.max(Number.MIN_VALUE, ...rows().map(confidence));
  const groups = [...byId("list").querySelectorAll("section")].map((section) => {
    const kept = rows(section).filter((row) => !row.hidden);
    section.hidden = !kept.length;
    section.querySelector("h3 span").textContent = kept.length;
    const edges = kept.map((row) => ({
      id: pairOf(row), weight: Math.max(0, confidence(row)) / most, attested: attested(row),
      label: row.firstChild.textContent + (row.classList.contains("kept") ? " ✓" : ""),
    }));
    return { ...section.dataset, inferred: "inferred" in section.dataset, edges };
  }).filter(({ edges }) => edges.length);

  const passing = groups.reduce((sum, { edges }) => sum + edges.length, 0);
  graph.hidden = filters.parameters.view === "list";
  byId("list").hidden = !graph.hidden;
  const drawn = graph.hidden ? passing : drawFan(graph, document.querySelector("h1").textContent, groups, open);
  byId("shown").textContent = drawn < passing
    ? `The first ${drawn} of ${passing}. The list has them all.`
    : `${passing} of ${rows().length} shown`;
}

function highlight() {
  for (const row of rows()) row.firstChild.ariaCurrent = pairOf(row) === evidence.pair ? "true" : null;
  graph.graph?.elements().forEach((element) => {
    element.toggleClass("chosen", element.data("opens") === evidence.pair);
  });
}

/** The panel never shows an edge that the filters hide. */
function openBest() {
  const [best] = rows().filter((row) => !row.hidden).sort((a, b) => attested(b) - attested(a) || confidence(b) - confidence(a));
  if (best) evidence.open(pairOf(best));
  else evidence.clear(el("p", { class: "muted" }, rows().length ? "No relation passes the filters." : "Choose a relation to see its evidence."));
}

/** Open the edge that the user chose. */
async function open(pair) {
  const opened = evidence.open(pair);
  const { verb2, relation } = Object.fromEntries(new URLSearchParams(pair));
  remember({ verb2, relation });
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
let width = innerWidth;
addEventListener("resize", () => width !== (width = innerWidth) && update());

// The address names the edge that was open, and its fragment one that has just been added.
const [address, added] = [location.search, location.hash.slice(1)].map((part) => new URLSearchParams(part));
const isAdded = (row) => row.closest("section").dataset.reading === added.get("reading")
  && row.firstChild.textContent.toLowerCase() === added.get("verb")?.toLowerCase();
const wasOpen = (row) => ["verb2", "relation"].every((key) => new URLSearchParams(pairOf(row)).get(key) === address.get(key));
if (rows().some(isAdded)) open(pairOf(rows().find(isAdded)));
else if (everyRow().some(wasOpen)) evidence.open(pairOf(everyRow().find(wasOpen)));
update();
