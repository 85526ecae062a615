// A panel with the cards of a pair of verbs, whose buttons write curation.

import { ask, el, markup, problem } from "./common.js";
import { sendDecision } from "./outbox.js";

const CONFLICT = 409;

const withdrawn = (error) =>
  (error.status === 404 ? el("p", { class: "muted" }, "Undone. The verb that it brought in went with it.") : problem(error));

const edgeOf = (form) => JSON.stringify(["verb1", "relation", "verb2"].map((key) => form[key].value));

export class EvidencePanel {
  #notes = new Map(); // what was typed for each edge and is not saved yet

  /**
   * `pair` is the query of a /pair address. `onChanged` is called when the pair's decisions have
   * changed, and `onShown` when the panel has new cards.
   */
  constructor(element, pair = null, onChanged = () => {}, onShown = () => {}) {
    Object.assign(this, { element, pair, onChanged, onShown });
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("input", ({ target }) => target.name === "note" && this.#notes.set(edgeOf(target.form), target.value));
    // The second half of a double click would hit the Undo that has taken the button's place.
    element.addEventListener("click", ({ target, detail }) => detail < 2 && target.matches(".decide button") && this.decide(target));
  }

  async open(pair, explain = problem) {
    this.pair = pair;
    const cards = await ask(`/api/pair${pair}`).then((answer) => answer.text()).then(markup, explain);
    if (this.pair !== pair) return; // a later click has won
    this.element.replaceChildren(cards);
    for (const input of this.element.querySelectorAll(".decide [name=note]")) input.value = this.#notes.get(edgeOf(input.form)) ?? "";
    this.onShown();
  }

  clear(remark) {
    this.pair = null;
    this.element.replaceChildren(remark);
  }

  async decide(button) {
    const { form } = button;
    if (form.ariaBusy) return;
    const verdict = { ...Object.fromEntries(new FormData(form)), decision: button.value };
    const label = button.textContent;
    form.querySelector(".notice")?.remove();
    [form.ariaBusy, button.textContent] = ["true", "Saving…"];
    try {
      await sendDecision(verdict);
    } catch (error) {
      [form.ariaBusy, button.textContent] = [null, label];
      if (error.status === CONFLICT) await this.#refresh(); // to show what stands now
      return form.isConnected ? form.append(problem(error)) : this.element.prepend(problem(error));
    }
    this.#notes.delete(edgeOf(form));
    const stillShown = form.isConnected;
    await this.#refresh();
    const same = (other) => edgeOf(other) === edgeOf(form);
    if (stillShown) [...this.element.querySelectorAll(".decide")].find(same)?.querySelector("button").focus();
  }

  #refresh() {
    return Promise.all([this.pair && this.open(this.pair, withdrawn), this.onChanged()]);
  }
}
