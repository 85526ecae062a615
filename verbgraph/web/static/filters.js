// The filters of a verb's page. The address holds them, so that Back and reload keep them.

import { remember } from "./common.js";

export class Filters {
  constructor(form, onChange) {
    this.form = form;
    this.#read(new URLSearchParams(location.search));
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = ({ target }) => {
      if (target === form.slider) form.min_confidence.value = target.value;
      else form.slider.value = form.min_confidence.value || form.slider.min;
      onChange();
      // Browsers limit how often an address may change, so the slider waits until it is let go.
      if (target !== form.slider) remember(this.parameters);
    };
    form.slider.onchange = () => remember(this.parameters);
  }

  #read(address) {
    const { form } = this;
    for (const box of this.#boxes) box.checked = !address.getAll("hide").includes(box.value);
    form.min_confidence.value = address.get("min_confidence") ?? "";
    form.slider.value = form.min_confidence.value || form.slider.min;
    form.with_sentences.checked = address.has("with_sentences");
    form.view.value = address.get("view") === "list" ? "list" : "graph";
  }

  get #boxes() {
    return [...this.form.querySelectorAll("[name=shown]")];
  }

  get parameters() {
    const { form } = this;
    return {
      hide: this.#boxes.filter((box) => !box.checked).map((box) => box.value),
      min_confidence: form.min_confidence.value || null,
      with_sentences: form.with_sentences.checked || null,
      view: form.view.value === "list" ? "list" : null,
    };
  }

  /** Hide those of the rows or cards that do not pass, by what the macro `filtered_by` gave them. */
  apply(elements) {
    const { hide, min_confidence, with_sentences } = this.parameters;
    for (const element of elements) {
      const { relation, basis, confidence, attested } = element.dataset;
      const weak = Number(confidence) < Number(min_confidence ?? -Infinity) || (with_sentences && attested === undefined);
      element.hidden = hide.includes(relation) || hide.includes(basis) || Boolean(confidence && weak);
    }
  }
}
