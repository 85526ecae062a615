// The review queue. A key moves on at once, and the outbox saves behind it.

import { ask, el, embedded, markup, problem } from "./common.js";
import { Outbox } from "./outbox.js";

const { resource, total, edges, last } = embedded("queue");

const KEYS = { a: "accept", r: "reject", s: "skip", u: "undo" };
const LABELS = { accept: ["accepted", "good"], reject: ["rejected", "bad"], skip: ["skipped", ""] };
const [FETCH_BELOW, NEXT_SHOWN, DONE_SHOWN] = [20, 5, 50];
const END = total ? "That was the last one. Reload for those that you skipped, or that a rejection has let in."
  : "Nothing to decide with these filters.";

const byId = (id) => document.getElementById(id);
const readings = embedded("readings");
const outbox = new Outbox(render);
const steps = []; // what was done: {at, decision, note, saved, refusal}
const refusals = new Set();
let at = 0; // the edge on show
let after = last;
let fetching = false;
let fetchFailure = null;
let shown = null;

const named = ({ verb1, relation, verb2 }) => ({ resource, verb1, relation, verb2 });
const words = ({ verb1, relation, verb2 }) => `${verb1} ${readings[relation]} ${verb2}`;

function act(decision) {
  if (decision === "undo") undo();
  else if (edges[at]) decide(decision);
  render();
  fetchMore();
}

function decide(decision) {
  const step = { at, decision, note: byId("note").value, saved: decision === "skip" };
  steps.push(step);
  // The decision before this one, or a build, may already have removed the edge on show.
  if (!step.saved) send(step, { decision, note: step.note, even_if_gone: true });
  byId("note").value = "";
  do at++; while (edges[at]?.gone);
}

function undo() {
  const step = steps.pop();
  if (!step) return;
  at = step.at;
  byId("note").value = step.note;
  if (step.decision !== "skip") send({ at }, { decision: "undo" }, () => step.saved);
}

function send(step, verdict, wanted) {
  const edge = edges[step.at];
  outbox.send({ ...named(edge), ...verdict }, wanted).then((answer) => {
    step.saved = true;
    if (answer) follow(edge, answer.undecided);
  }, (error) => {
    step.refusal = error;
    refusals.add({ message: `Not saved: ${verdict.decision} “${words(edge)}”. ${error.message}`, remedy: error.remedy });
  });
}

/** Rejecting a similarity drops the pair's intensity too, so that need not be asked any more. */
function follow(decided, undecided) {
  const standing = new Set(undecided.map((key) => JSON.stringify(key)));
  for (const edge of edges) {
    if (edge === decided) {
      edge.gone = false; // it is counted as a step, and an undo must show it again
    } else if ([edge.verb1, edge.verb2].every((verb) => [decided.verb1, decided.verb2].includes(verb))) {
      edge.gone = !standing.has(JSON.stringify([edge.verb1, edge.relation, edge.verb2]));
    }
  }
}

async function fetchMore() {
  if (fetching || !after || edges.length - at >= FETCH_BELOW) return;
  const query = new URLSearchParams(location.search);
  query.set("resource", resource);
  for (const part of after) query.append("after", part);
  fetching = true;
  try {
    const more = await (await ask(`/api/review?${query}`)).json();
    edges.push(...more.edges);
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
  const waiting = step.saved || step.refusal ? "" : "waiting";
  return line(edges[step.at], el("span", { class: `push badge ${tone} ${waiting}` }, label));
}

function dismissible(refusal) {
  const [notice, button] = [problem(refusal), el("button", { class: "small" }, "Dismiss")];
  button.onclick = () => (refusals.delete(refusal), render());
  notice.append(" ", button);
  return notice;
}

function render() {
  const current = edges[at] ?? (after ? "Loading…" : END);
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
  byId("saving").textContent = outbox.waiting ? `· saving ${outbox.waiting}` : decided.length ? "· saved" : "";

  const { stall } = outbox;
  const kept = `Keep this tab open: the ${outbox.waiting} unsaved will be sent as soon as possible.`;
  const held = stall ? { message: stall.message, remedy: `${stall.remedy} ${kept}` } : fetchFailure;
  byId("trouble").replaceChildren(...(held ? [problem(held)] : []), ...[...refusals].map(dismissible));
  byId("trouble").hidden = !byId("trouble").children.length;
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target === byId("note") && ["enter", "escape"].includes(key)) return event.target.blur();
  // A held key would decide edges that nobody has seen.
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("select, input:not([type=checkbox])")) return;
  if (key === "n") byId("note").focus();
  else if (KEYS[key]) act(KEYS[key]);
  else return;
  event.preventDefault();
});
for (const button of byId("keys").querySelectorAll("button")) button.onclick = () => act(button.value);
byId("filters").onsubmit = async (event) => {
  event.preventDefault();
  await outbox.emptied();
  event.target.submit();
};
render();
