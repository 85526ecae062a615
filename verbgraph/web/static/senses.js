// The forms that rename, merge and hide a verb's senses.

import { ask, post, problem } from "./common.js";
import { CURATOR } from "./outbox.js";

const CONFLICT = 409;
const senses = () => document.getElementById("senses");

/** Show the senses as they are now, and go back to the one with this number, which a merge extends. */
async function refresh(number) {
  const html = await ask(location.href).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("senses");
  if (!fresh) return location.assign(senses().dataset.verb); // a headword goes with its last sense
  senses().replaceWith(fresh);
  const [first] = number.split("+");
  const same = [...fresh.querySelectorAll("article")].find(({ dataset }) => dataset.sense.split("+").includes(first));
  (same?.querySelector("summary, button") ?? fresh).focus();
}

document.addEventListener("submit", async (event) => {
  const form = event.target.closest("#senses form");
  if (!form) return;
  event.preventDefault();
  if (senses().ariaBusy) return;
  const { action, sense } = form.dataset;
  const { title, other } = Object.fromEntries(new FormData(form));
  const change = { action, title, senses: other ? [sense, other] : [sense], curator: localStorage.getItem(CURATOR) };
  const button = form.querySelector("button");
  const label = button.textContent;
  senses().querySelector(".notice")?.remove();
  [senses().ariaBusy, button.textContent] = ["true", "Saving…"];
  try {
    await post("/api/curate-sense", { ...JSON.parse(senses().dataset.change), ...change });
  } catch (error) {
    [senses().ariaBusy, button.textContent] = [null, label];
    if (error.status === CONFLICT) await refresh(sense);
    const notice = problem(error);
    if (form.isConnected) form.closest("article").append(notice);
    else senses().prepend(notice);
    return notice.scrollIntoView({ block: "nearest" });
  }
  await refresh(sense);
});
