// Starts what the page needs. No rule of any game lives in these modules: they show what the
// server sends, and send what the server offered.
import { Live } from "./live.js";
import { notify, post } from "./net.js";
import { runScorer } from "./scorer.js";
import { runSetup } from "./setup.js";
import { ask, guardDialogs } from "./taps.js";

const part = document.querySelector("[data-live]");
const live = part && new Live(part);
const setup = document.querySelector("#setup");

guardDialogs();
if (document.body.matches(".scorer")) runScorer(live);
if (setup) runSetup(setup);

document.querySelector("[data-print]")?.addEventListener("click", () => print());

// The other fields may be stale: another device may have saved them since this page was loaded.
function changedFields(form) {
  const changed = [...form.elements].filter((field) => field.name && field.value !== field.defaultValue);
  return Object.fromEntries(changed.map((field) => [field.name, field.value]));
}

addEventListener("submit", async (event) => {
  const form = event.target;
  const { post: url, body, ask: question, then, isSending } = form.dataset;
  if (!url) return;
  event.preventDefault();
  if (isSending || (question && !(await ask(question)))) return;
  form.dataset.isSending = true;
  const answer = await post(url, { ...JSON.parse(body ?? "{}"), ...changedFields(form) });
  if (answer.ok) return then ? location.assign(then) : location.reload();
  delete form.dataset.isSending;
  notify(answer.body.message);
});

// A browser cannot point at a field that is folded away, and would just do nothing.
addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
