// Starts what the page needs. No rule of any game lives in these modules: they show what the
// server sends, and send what the server offered.
import { fitBoard } from "./board.js";
import { Live } from "./live.js";
import { notify, post } from "./net.js";
import { runScorer } from "./scorer.js";
import { runSetup } from "./setup.js";

const part = document.querySelector("[data-live]");
const live = part && new Live(part);
const setup = document.querySelector("#setup");

if (document.body.matches(".scorer")) runScorer(live);
if (document.body.matches(".board")) fitBoard(live);
if (setup) runSetup(setup);

document.querySelector("[data-print]")?.addEventListener("click", () => print());

// The other fields may be stale: another device may have saved them since this page was loaded.
function changedFields(form) {
  const changed = [...form.elements].filter((field) => field.name && field.value !== field.defaultValue);
  return Object.fromEntries(changed.map((field) => [field.name, field.value]));
}

for (const form of document.querySelectorAll("[data-post]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { post: url, body } = form.dataset;
    const answer = await post(url, body ? JSON.parse(body) : changedFields(form));
    if (answer.ok) location.reload();
    else notify(answer.body.message);
  });
}
