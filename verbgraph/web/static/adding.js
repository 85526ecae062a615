// The form that adds a relation to a verb.

import { ask, el, link, post, problem } from "./common.js";

const form = document.getElementById("adding");

/** A slip of the keys must not make a verb, so an unknown one is added only when asked twice. */
async function add(evenIfNew) {
  if (form.ariaBusy) return;
  const { note, ...claim } = Object.fromEntries(new FormData(form));
  form.querySelector(".notice")?.remove();
  form.ariaBusy = "true";
  try {
    if (!evenIfNew) await ask(link("/api/pair", claim));
    await post("/api/curate", { ...claim, note, decision: "add" });
    const added = { reading: form.relation.selectedOptions[0].text, verb: claim.verb2.trim() };
    history.replaceState(null, "", `#${new URLSearchParams(added)}`);
    location.reload();
  } catch (error) {
    const notice = problem(error);
    if (error.status === 404 && !evenIfNew) {
      const anyway = el("button", { type: "button", class: "small" }, "Add it as a new verb");
      anyway.onclick = () => add(true);
      notice.append(" ", anyway);
    }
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
form.onsubmit = (event) => {
  event.preventDefault();
  add(false);
};
