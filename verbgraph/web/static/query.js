// The query page works without this: it adds the graph, a shortcut and word of progress.

import { embedded, link } from "./common.js";

const SLOW_MILLISECONDS = 2000;
const form = document.getElementById("query");
const progress = document.getElementById("progress");
let slow;

function running() {
  progress.textContent = "Running…";
  if (form.elements.language.value !== "sparql") return;
  const excuse = "Running… A release's first SPARQL query indexes it, which can take a minute.";
  slow = setTimeout(() => (progress.textContent = excuse), SLOW_MILLISECONDS);
}

async function show(view) {
  for (const button of document.querySelectorAll("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
    document.getElementById(`${button.dataset.view}-view`).hidden = button.dataset.view !== view;
  }
  sessionStorage.setItem("query-view", view);
  const container = document.querySelector(".graph");
  if (view !== "graph") return;
  const { drawGraph } = await import("./graph.js");
  const onNode = ({ resource, label }) => resource && location.assign(link("/verb", { resource, lemma: label }));
  if (!container.graph) drawGraph(container, embedded("drawing"), { onNode });
}

if (form) {
  form.addEventListener("submit", running);
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  // One resource's verbs are not another's, so the example gets new values.
  form.elements.resource.addEventListener("change", () => {
    if (!form.elements.named) return;
    for (const input of form.querySelectorAll(".fields input:not([type=number])")) input.value = "";
    form.requestSubmit();
  });
  for (const anchor of document.querySelectorAll(".examples a, .switch a")) {
    anchor.addEventListener("click", (event) => event.ctrlKey || event.metaKey || running());
  }
  addEventListener("pagehide", () => {
    clearTimeout(slow);
    progress.textContent = "";
  });
  for (const button of document.querySelectorAll("[data-view]")) {
    button.addEventListener("click", () => show(button.dataset.view));
  }
  if (document.getElementById("drawing")) show(sessionStorage.getItem("query-view") ?? "table");
  const [list, current] = [".examples ul", ".examples [aria-current]"].map((s) => document.querySelector(s));
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}
