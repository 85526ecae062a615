// Decisions on their way to the server. They leave one at a time, in the order they were made.

import { post } from "./common.js";

const RETRY_MILLISECONDS = 1500;
const REFUSALS = [400, 404, 409, 500]; // sending it again would not help

export const CURATOR = "curator"; // where this browser keeps the curator's name
export const UNDECIDED = [null, null]; // the verdict and note of a relation that has none

/** Save one decision. Its `seen` is the verdict and note that the page showed. */
export const sendDecision = (verdict) => post("/api/curate", { curator: localStorage.getItem(CURATOR), ...verdict });

export class Outbox {
  waiting = 0;
  /** Why nothing is leaving at the moment, if that is so. */
  stall = null;
  #last = Promise.resolve();

  constructor(onChange) {
    this.onChange = onChange;
    addEventListener("beforeunload", (event) => this.waiting && event.preventDefault());
  }

  /** Run `task` when those before it are done. It sends its decision with `deliver`. */
  queue(task) {
    this.waiting++;
    this.#last = this.#last.then(task).finally(() => {
      this.waiting--;
      this.onChange();
    });
  }

  emptied = () => this.#last;

  /** Resolve with the server's answer, or reject with its refusal. */
  async deliver(verdict) {
    // If only the answer was lost, the server knows the repeated request by this id.
    const request = crypto.getRandomValues(new Uint32Array(3)).join("-");
    for (;;) {
      try {
        const answer = await sendDecision({ ...verdict, request });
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
