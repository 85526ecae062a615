// The review queue. A key moves on at once, and the outbox saves behind it.

import { ask, el, embedded, markup, problem } from "./common.js";
import { CURATOR, Outbox, UNDECIDED } from "./outbox.js";

const { resource, total, edges, last } = embedded("queue");

const KEYS = { a: "accept", r: "reject", s: "skip", u: "undo" };
const LABELS = { accept: ["accepted", "good"], reject: ["rejected", "bad"], skip: ["skipped", ""] };
const [FETCH_BELOW, NEXT_SHOWN, DONE_SHOWN] = [20, 5, 50];
const NOTICING_MILLISECONDS = 700; // how long a card that took another's place cannot be decided
const END = total ? "That was the last one. Start again for those that you skipped, or that a rejection has let in."
  : "Nothing to decide with these filters.";

const byId = (id) => document.getElementById(id);
const readings = embedded("readings");
const start = new URLSearchParams(location.search).getAll("after");
const outbox = new Outbox(render);
const steps = []; // what was done: {at, decision, note, saved, refusal}
const notices = new Set(); // {message, remedy, unsaved, replace}
let at = 0; // the edge on show
let after = last;
let fetching = false;
let fetchFailure = null;
let shown = null;
let swappedAt = -Infinity;

const claim = ({ verb1, relation, verb2 }) => [verb1, relation, verb2];
const words = ({ verb1, relation, verb2 }) => `${verb1} ${readings[relation]} ${verb2}`;
const isPending = (step) => !step.saved && !step.refusal;

// A note stays with its card, through a skip or a reload, until a decision has saved it.
const draftKey = (edge) => JSON.stringify(["note", resource, ...claim(edge)]);
const draftOf = (edge) => localStorage.getItem(draftKey(edge)) ?? "";
const keepDraft = (edge, note) => (note ? localStorage.setItem(draftKey(edge), note) : localStorage.removeItem(draftKey(edge)));

/** Rejecting a similarity drops the pair's intensity too, so a card waits for its pair's decisions. */
function isInDoubt(edge) {
  const samePair = (other) => [edge.verb1, edge.verb2].every((verb) => [other.verb1, other.verb2].includes(verb));
  return steps.some((step) => isPending(step) && samePair(edges[step.at]));
}

function act(decision) {
  const noticed = performance.now() - swappedAt > NOTICING_MILLISECONDS;
  if (decision === "undo") undo();
  else if (shown === edges[at] && noticed) decide(decision);
  render();
}

function decide(decision) {
  const step = { at, decision, note: byId("note").value, saved: decision === "skip" };
  steps.push(step);
  if (!step.saved) save(step, UNDECIDED);
  advance();
}

function advance() {
  do at++; while (edges[at]?.gone);
  moved();
}

function undo() {
  const step = steps.pop();
  if (!step) return;
  at = step.at;
  edges[at].gone = false;
  keepDraft(edges[at], step.note);
  moved();
  // Whether there is anything to undo is known only when the decision has had its turn.
  const verdict = { decision: "undo", seen: [step.decision, step.note] };
  if (step.decision !== "skip") outbox.queue(() => step.saved && send(step, verdict));
}

/** Show the note of the card that is now due, and put its place in the address. */
function moved() {
  byId("note").value = edges[at] ? draftOf(edges[at]) : "";
  const passed = edges[at - 1];
  history.replaceState(null, "", `?${queryAfter(passed ? [passed.confidence, ...claim(passed)] : start)}`);
  byId("again").hidden = !passed && !start.length;
  fetchMore();
}

function queryAfter(place) {
  const query = new URLSearchParams(location.search);
  query.set("resource", resource);
  query.delete("after");
  for (const part of place) query.append("after", part);
  return query;
}

function save(step, seen) {
  step.refusal = null;
  outbox.queue(async () => {
    // A build in another window may have removed the relation since it was shown.
    step.refusal = await send(step, { decision: step.decision, note: step.note, seen, even_if_gone: true });
    step.saved = !step.refusal;
    if (step.saved && steps.includes(step)) keepDraft(edges[step.at], "");
  });
}

/** Return the server's refusal, if there is one. */
async function send(step, verdict) {
  const [edge, watched] = [edges[step.at], edges.slice(step.at + 1)];
  const { verb1, relation, verb2 } = edge;
  try {
    const { undecided } = await outbox.deliver({ resource, verb1, relation, verb2, ...verdict, watched: watched.map(claim) });
    watched.forEach((other, index) => (other.gone = !undecided[index]));
    if (edges[at]?.gone) passRemovedCard();
    return null;
  } catch (error) {
    const replace = error.stands && verdict.decision !== "undo" && { step, seen: error.stands };
    const message = `Not saved: ${verdict.decision} “${words(edge)}”. ${error.message}`;
    notices.add({ message, remedy: replace ? "" : error.remedy, unsaved: true, replace });
    return error;
  }
}

function passRemovedCard() {
  const [edge, note] = [edges[at], byId("note").value];
  if (shown === edge) swappedAt = performance.now();
  if (note) notices.add({ message: `“${words(edge)}” needs no decision any more.`, remedy: `Your note was: ${note}` });
  advance();
}

async function fetchMore() {
  if (fetching || !after || edges.length - at >= FETCH_BELOW) return;
  fetching = true;
  try {
    const more = await (await ask(`/api/review?${queryAfter(after)}`)).json();
    edges.push(...more.edges);
    if (edges[at]) byId("note").value ||= draftOf(edges[at]);
    [after, fetchFailure] = [more.last, null];
  } catch (error) {
    fetchFailure = error;
    setTimeout(fetchMore, 2000);
  }
  fetching = false;
  render();
}

function line(edge, remark) {
  return el("li", { class: edge.relation }, el("span", { class: "lemma" }, edge.verb1), " ",
    el("span", { class: "reading" }, readings[edge.relation]), " ", el("span", { class: "lemma" }, edge.verb2), " ", remark);
}

function doneLine(step) {
  const [label, tone] = step.refusal ? ["not saved", "bad"] : LABELS[step.decision];
  const item = line(edges[step.at], el("span", { class: `push badge ${tone} ${isPending(step) ? "waiting" : ""}` }, label));
  if (step.note) item.append(el("q", { class: "muted small" }, step.note));
  return item;
}

function noticeElement(notice) {
  const button = (label, action) => Object.assign(el("button", { class: "small" }, label), {
    onclick: ({ detail }) => detail < 2 && (notices.delete(notice), action?.(), render()),
  });
  const [element, { step, seen }] = [problem(notice), notice.replace || {}];
  if (steps.includes(step)) element.append(" ", button("Replace it with mine", () => save(step, seen)));
  element.append(" ", button("Dismiss"));
  return element;
}

function status(decided) {
  const unsaved = [...notices].filter((notice) => notice.unsaved).length || steps.filter((step) => step.refusal).length;
  if (outbox.waiting) return `· saving ${outbox.waiting}`;
  if (unsaved) return `· ${unsaved} refused`;
  return decided.length ? "· saved" : "";
}

function render() {
  const due = edges[at] ?? (after ? "Loading…" : END);
  const current = due.card && isInDoubt(due) ? "Saving…" : due;
  if (current !== shown) {
    shown = current;
    byId("current").replaceChildren(current.card ? markup(current.card) : el("p", { class: "muted" }, current));
    byId("spoken").textContent = current.card ? words(current) : current;
  }
  const upcoming = edges.slice(at + 1).filter((edge) => !edge.gone).slice(0, NEXT_SHOWN);
  const score = (edge) => el("span", { class: "push muted small" }, edge.confidence.toFixed(Number.isInteger(edge.confidence) ? 0 : 3));
  byId("next").replaceChildren(...upcoming.map((edge) => line(edge, score(edge))));
  byId("done").replaceChildren(...steps.slice(-DONE_SHOWN).reverse().map(doneLine));
  const decided = steps.filter((step) => step.decision !== "skip" && !step.refusal);
  const settled = new Set([...decided.map((step) => edges[step.at]), ...edges.filter((edge) => edge.gone)]);
  byId("left").textContent = (total - settled.size).toLocaleString("en");
  byId("saving").textContent = status(decided);

  const { stall } = outbox;
  const kept = `Keep this tab open: the ${outbox.waiting} unsaved will be sent as soon as possible.`;
  const held = stall ? { message: stall.message, remedy: `${stall.remedy} ${kept}` } : fetchFailure;
  byId("trouble").replaceChildren(...(held ? [problem(held)] : []), ...[...notices].map(noticeElement));
  byId("trouble").hidden = !byId("trouble").children.length;
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target.matches("#note, #curator") && ["enter", "escape"].includes(key)) return event.target.blur();
  // A held key would decide edges that nobody has seen.
  if (event.repeat && event.target.matches("#keys button")) event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("select, input:not([type=checkbox])")) return;
  if (key === "n") byId("note").focus();
  else if (KEYS[key]) act(KEYS[key]);
  else return;
  event.preventDefault();
});
// The second click of a double click would land on the next card.
for (const button of byId("keys").querySelectorAll("button")) button.onclick = ({ detail }) => detail < 2 && act(button.value);
byId("note").oninput = ({ target }) => edges[at] && keepDraft(edges[at], target.value);
byId("curator").value = localStorage.getItem(CURATOR);
byId("curator").oninput = ({ target }) => localStorage.setItem(CURATOR, target.value);
byId("again").href = `?${queryAfter([])}`;
byId("filters").onsubmit = async (event) => {
  event.preventDefault();
  await outbox.emptied();
  event.target.submit();
};
moved();
render();
