// Decisions on their way to the server. They leave one at a time, in the order they were made.

import { post } from "./common.js";

const RETRY_MILLISECONDS = 1500;
const REFUSALS = [400, 404, 409, 500]; // sending it again would not help

export class Outbox {
  waiting = 0;
  /** Why nothing is leaving at the moment, if that is so. */
  stall = null;
  #last = Promise.resolve();

  constructor(onChange) {
    this.onChange = onChange;
    addEventListener("beforeunload", (event) => this.waiting && event.preventDefault());
  }

  /** Resolve with the server's answer, or reject with its refusal. `wanted` is asked at its turn. */
  send(verdict, wanted = () => true) {
    this.waiting++;
    const sent = this.#last.then(() => (wanted() ? this.#deliver(verdict) : null));
    this.#last = sent.catch(() => {}).then(() => {
      this.waiting--;
      this.onChange();
    });
    return sent;
  }

  emptied = () => this.#last;

  async #deliver(verdict) {
    for (;;) {
      try {
        const answer = await post("/api/curate", verdict);
        this.stall = null;
        return answer;
      } catch (error) {
        this.stall = REFUSALS.includes(error.status) ? null : error;
        if (!this.stall) throw error;
        this.onChange();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }
}
