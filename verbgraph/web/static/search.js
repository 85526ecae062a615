// Search as you type: a combobox over the form, which works without it too.

import { ask, el, link } from "./common.js";

const input = document.querySelector(".search input");
const list = document.getElementById("suggestions");
let latest = { verbs: Promise.resolve([]), stop: new AbortController() };
let chosen = 0;

const open = (verb) => location.assign(link("/verb", { resource: verb.resource, lemma: verb.lemma }));

function show(...items) {
  list.replaceChildren(...items);
  list.hidden = !items.length;
  input.ariaExpanded = String(!list.hidden);
  choose(0);
}

function choose(index) {
  const options = list.querySelectorAll("[role=option]");
  chosen = options.length ? (index + options.length) % options.length : 0;
  options.forEach((option, at) => (option.ariaSelected = String(at === chosen)));
  input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
}

function option(verb, index) {
  const where = [verb.resource, verb.frequency?.toLocaleString("en")].filter(Boolean).join(" · ");
  const item = el("li", { role: "option", id: `suggestion-${index}` },
    el("span", { class: "lemma" }, verb.lemma), el("span", { class: "muted small" }, where));
  item.onclick = () => open(verb);
  return item;
}

async function suggest(q, signal) {
  const remark = (text) => el("li", { class: "muted", role: "status" }, text);
  try {
    const verbs = q ? await (await ask(link("/api/search", { ...Object.fromEntries(new FormData(input.form)), q }), { signal })).json() : [];
    show(...(q && !verbs.length ? [remark("No such verb. Enter lists the nearest.")] : verbs.map(option)));
    return verbs;
  } catch (error) {
    if (!signal.aborted) show(remark(error.message));
    return [];
  }
}

function typed() {
  latest.stop.abort();
  const stop = new AbortController();
  chosen = 0;
  latest = { stop, verbs: suggest(input.value.trim(), stop.signal) };
}

async function pressed(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    choose(chosen + step);
  } else if (event.key === "Escape") {
    show();
  } else if (event.key === "Enter" && !event.isComposing) {
    event.preventDefault();
    const verb = (await latest.verbs)[chosen]; // a quick typist is ahead of the list
    if (verb) open(verb);
    else input.form.submit();
  }
}

if (input) {
  input.addEventListener("input", typed);
  input.addEventListener("focus", typed);
  input.addEventListener("keydown", pressed);
  input.addEventListener("blur", () => (latest.stop.abort(), show()));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("textarea, select, input")) return;
    event.preventDefault();
    input.select();
  });
  if (document.activeElement === input) typed();
}
