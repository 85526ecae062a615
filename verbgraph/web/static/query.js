// The query page works without this. It adds the graph, a shortcut and word of progress, keeps what
// was typed, and makes the page's links follow the form.

import { changed, embedded, link, remember } from "./common.js";

const SLOW_MILLISECONDS = 2000;
const form = document.getElementById("query");
const progress = document.getElementById("progress");
const all = (selector) => document.querySelectorAll(selector);
let slow;

function running() {
  progress.textContent = "Running…";
  if (form.elements.language.value !== "sparql") return;
  const excuse = "Running… A release's first SPARQL query indexes it, which can take a minute.";
  slow = setTimeout(() => (progress.textContent = excuse), SLOW_MILLISECONDS);
}

async function show(view) {
  for (const button of all("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
    document.getElementById(`${button.dataset.view}-view`).hidden = button.dataset.view !== view;
  }
  form.elements.view.disabled = view !== "graph";
  remember({ view: view === "graph" ? view : null });
  if (view !== "graph") return;
  const container = document.querySelector(".graph");
  const { drawGraph } = await import("./graph.js");
  const onNode = ({ resource, label }) => resource && location.assign(link("/verb", { resource, lemma: label }));
  if (!container.graph) drawGraph(container, embedded("drawing"), { onNode });
}

/**
 * Keep typed text for as long as the tab lives. Each language has a draft, which fills an empty
 * page. An edit of a query that has run also belongs to that query's address, until it runs too.
 */
function keepTyped(textarea) {
  const ran = new URLSearchParams(location.search).get("text");
  const draft = `draft ${form.elements.language.value}`;
  const edit = ran ? `${draft} of ${ran}` : draft;
  const save = () => [draft, edit].forEach((key) => sessionStorage.setItem(key, textarea.value));
  textarea.value = sessionStorage.getItem(edit) ?? textarea.value;
  sessionStorage.setItem(draft, textarea.value);
  textarea.addEventListener("input", save);
  form.addEventListener("submit", () => ran && sessionStorage.removeItem(edit));
}

function updateLinks() {
  const { language, text, ...fields } = Object.fromEntries(new FormData(form));
  for (const anchor of all(".top nav a, .examples a, nav.switch a")) {
    const sameExample = anchor.closest(".switch") && new URLSearchParams(anchor.search).has("named");
    anchor.href = changed(anchor.href, sameExample ? fields : { resource: fields.resource });
  }
}

if (form) {
  form.addEventListener("submit", running);
  form.addEventListener("input", updateLinks);
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  // One resource's verbs are not another's, so the example gets new values.
  form.elements.resource.addEventListener("change", () => {
    if (!form.elements.named) return;
    for (const input of form.querySelectorAll(".fields input:not([type=number])")) input.value = "";
    form.requestSubmit();
  });
  for (const anchor of all(".examples a, .switch a")) {
    anchor.addEventListener("click", (event) => event.ctrlKey || event.metaKey || running());
  }
  addEventListener("pagehide", () => {
    clearTimeout(slow);
    progress.textContent = "";
  });
  for (const button of all("[data-view]")) button.addEventListener("click", () => show(button.dataset.view));
  if (form.elements.text) keepTyped(form.elements.text);
  if (document.getElementById("drawing") && !form.elements.view.disabled) show("graph");
  const [list, current] = [".examples ul", ".examples [aria-current]"].map((s) => document.querySelector(s));
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}
