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

for (const form of document.querySelectorAll("[data-post]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { post: url, body } = form.dataset;
    const answer = await post(url, body ? JSON.parse(body) : Object.fromEntries(new FormData(form)));
    if (answer.ok) location.reload();
    else notify(answer.body.message);
  });
}
