// Choosing an event or a time shows it, and what it is linked to, in the text and the timeline.

import { el, embedded } from "./common.js";

const links = embedded("links");
export const intervals = new Map(embedded("intervals").map(([id, name, kind, detail]) => [id, { name, kind, detail }]));

const button = (id) => el("button", { "data-interval": id }, intervals.get(id).name);

export function choose(id, from) {
  const own = links.filter(({ source, target }) => source === id || target === id);
  const linked = new Set(own.flatMap(({ source, target }) => [source, target]));
  for (const element of document.querySelectorAll("#text [data-interval], #threads [data-interval]")) {
    const { interval } = element.dataset;
    element.classList.toggle("chosen", interval === id);
    element.classList.toggle("linked", interval !== id && linked.has(interval));
  }
  const { name, detail } = intervals.get(id);
  const end = (other) => (other === id ? el("span", { class: "lemma" }, name) : button(other));
  document.getElementById("chosen").replaceChildren(
    el("strong", { class: "lemma" }, name), " ",
    el("span", { class: "muted" }, [id, detail, own.length ? "" : "no links"].filter(Boolean).join(" · ")),
    ...own.map(({ source, type, target }) => el("div", {}, end(source), " ", el("code", {}, type ?? "linked to"), " ", end(target))),
  );
  const [word, row] = ["#text", "#timeline"].map((part) => document.querySelector(`${part} .chosen`));
  const threads = document.getElementById("threads");
  if (row && row !== from) threads.scrollTop = row.offsetTop - threads.clientHeight / 2;
  // On a phone the timeline is below the text, and must not jump away from under the finger.
  const stacked = getComputedStyle(document.getElementById("timeline")).position === "static";
  if (!(stacked && row === from)) word?.scrollIntoView({ block: from?.closest(".split") ? "nearest" : "center" });
}

document.addEventListener("click", ({ target }) => {
  const element = target.closest("[data-interval]");
  if (element) choose(element.dataset.interval, element);
});
