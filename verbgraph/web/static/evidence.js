// A panel with the cards of a pair of verbs, whose buttons write curation.

import { ask, el, markup, post, problem } from "./common.js";

const withdrawn = (error) =>
  (error.status === 404 ? el("p", { class: "muted" }, "Undone. The verb that it brought in went with it.") : problem(error));

export class EvidencePanel {
  /** `pair` is the query of a /pair address. `onDecided` is called after each saved decision. */
  constructor(element, pair = null, onDecided = () => {}) {
    Object.assign(this, { element, pair, onDecided });
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("click", ({ target }) => target.matches(".decide button") && this.decide(target));
  }

  async open(pair, explain = problem) {
    this.pair = pair;
    const cards = await ask(`/api/pair${pair}`).then((answer) => answer.text()).then(markup, explain);
    if (this.pair === pair) this.element.replaceChildren(cards); // or a later click has won
  }

  async decide(button) {
    const { form } = button;
    if (form.ariaBusy) return;
    const verdict = { ...Object.fromEntries(new FormData(form)), decision: button.value };
    const label = button.textContent;
    form.querySelector(".notice")?.remove();
    [form.ariaBusy, button.textContent] = ["true", "Saving…"];
    try {
      await post("/api/curate", verdict);
    } catch (error) {
      [form.ariaBusy, button.textContent] = [null, label];
      return form.isConnected ? form.append(problem(error)) : this.element.prepend(problem(error));
    }
    const stillShown = form.isConnected;
    await Promise.all([this.open(this.pair, withdrawn), this.onDecided()]);
    const same = (other) => ["verb1", "relation"].every((key) => other[key].value === verdict[key]);
    if (stillShown) [...this.element.querySelectorAll(".decide")].find(same)?.querySelector("button").focus();
  }
}
