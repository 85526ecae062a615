// Choosing an event or a time marks it in the text and the timeline, and lists all its links.

import { el, embedded } from "./common.js";

const links = embedded("links");
export const intervals = new Map(embedded("intervals").map(([id, name, kind, detail, date]) => [id, { name, kind, detail, date }]));

const [text, rows, timeline, panel] = ["text", "rows", "timeline", "chosen"].map((id) => document.getElementById(id));
const stops = new Map([[text, [...text.querySelectorAll("mark")]], [rows, [...rows.querySelectorAll("li > button")]]]);
const button = (id) => el("button", { "data-interval": id }, intervals.get(id).name);

function listLinks(id, own) {
  const { name, detail } = intervals.get(id);
  const end = (other) => (other === id ? el("span", { class: "lemma" }, name) : button(other));
  panel.replaceChildren(
    el("strong", { class: "lemma" }, name), " ",
    el("span", { class: "muted" }, [id, detail, own.length ? "" : "no links"].filter(Boolean).join(" · ")),
    ...own.map(({ source, type, target }) => el("div", {}, end(source), " ", el("code", {}, type ?? "linked to"), " ", end(target))),
  );
  panel.hidden = false;
}

export function choose(id, from) {
  const inText = text.contains(from);
  const followsLink = panel.contains(from);
  const own = links.filter(({ source, target }) => source === id || target === id);
  const linked = new Set(own.flatMap(({ source, target }) => [source, target]));
  const [word, row] = [...stops.values()].map((all) => all.find(({ dataset }) => dataset.interval === id));
  for (const element of [...stops.values()].flat()) {
    element.classList.toggle("chosen", element.dataset.interval === id);
    element.classList.toggle("linked", element.dataset.interval !== id && linked.has(element.dataset.interval));
    if (rows.contains(element)) element.setAttribute("aria-expanded", element === row);
  }
  for (const mark of document.querySelectorAll("#scale rect")) {
    mark.classList.toggle("chosen", [id, intervals.get(id).date].includes(mark.dataset.interval));
  }

  // On a phone the timeline is below the text, so the links open beside whichever was touched.
  const stacked = getComputedStyle(timeline).position === "static";
  const besideWord = word && (!row || (stacked && inText));
  const anchor = besideWord ? word : row;
  const top = from?.isConnected && from.getBoundingClientRect().top;
  listLinks(id, own);
  if (anchor) anchor.after(panel);
  else rows.prepend(panel);

  if (from === anchor) {
    // Closing the links above must not move the chosen one from under the finger.
    (stacked || besideWord ? window : rows).scrollBy(0, from.getBoundingClientRect().top - top);
  } else if (!stacked && !besideWord) {
    rows.scrollTop = panel.offsetTop - rows.clientHeight / 3;
  }
  if (!stacked && !inText) word?.scrollIntoView({ block: from?.closest(".split") ? "nearest" : "center" });
  panel.scrollIntoView({ block: "nearest" });
  if (anchor && (followsLink || !from?.closest(".split"))) moveTo(anchor);
}

/** The text and the timeline are one stop of the Tab key each, and the arrow keys move within. */
function moveTo(element, options) {
  for (const other of stops.get(text.contains(element) ? text : rows)) other.tabIndex = other === element ? 0 : -1;
  element.focus(options);
}

for (const [part, all] of stops) {
  all.forEach((element, at) => { element.tabIndex = at ? -1 : 0; });
  part.addEventListener("keydown", (event) => {
    const at = all.indexOf(event.target);
    if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1, Home: 0, End: all.length - 1 }[event.key];
    if (all[next]) moveTo(all[next]);
    else if (part === text && [" ", "Enter"].includes(event.key)) event.target.click();
    else return;
    event.preventDefault();
  });
}

document.addEventListener("click", ({ target }) => {
  const element = target.closest("[data-interval]");
  if (!element) return;
  if ([...stops.values()].some((all) => all.includes(element))) moveTo(element, { preventScroll: true });
  choose(element.dataset.interval, element);
});
