// The form that adds a relation to a verb.

import { ask, el, link, problem } from "./common.js";
import { sendDecision, UNDECIDED } from "./outbox.js";

const form = document.getElementById("adding");

/** A slip of the keys must not make a verb or replace a decision, so either is done only when confirmed. */
async function add(evenIfNew, seen = UNDECIDED) {
  if (form.ariaBusy) return;
  const { note, ...claim } = Object.fromEntries(new FormData(form));
  form.querySelector(".notice")?.remove();
  form.ariaBusy = "true";
  try {
    if (!evenIfNew) await ask(link("/api/pair", claim));
    await sendDecision({ ...claim, note, seen, decision: "add" });
    const added = { reading: form.relation.selectedOptions[0].text, verb: claim.verb2.trim() };
    history.replaceState(null, "", `#${new URLSearchParams(added)}`);
    location.reload();
  } catch (error) {
    const notice = problem(error.stands ? { message: error.message } : error);
    const offer = (label, onclick) =>
      notice.append(" ", Object.assign(el("button", { type: "button", class: "small" }, label), { onclick }));
    if (error.stands) offer("Replace it", () => add(true, error.stands));
    else if (error.status === 404 && !evenIfNew) offer("Add it as a new verb", () => add(true));
    form.append(notice);
    form.ariaBusy = null;
  }
}

async function suggest() {
  form.querySelector(".notice")?.remove();
  const q = form.verb2.value;
  const verbs = await ask(link("/api/search", { q, resource: form.resource.value })).then((answer) => answer.json(), () => []);
  if (q === form.verb2.value) form.verb2.list.replaceChildren(...verbs.map(({ lemma }) => el("option", { value: lemma })));
}

form.verb2.oninput = suggest;
form.relation.onchange = () => form.querySelector(".notice")?.remove();
form.onsubmit = (event) => {
  event.preventDefault();
  add(false);
};
