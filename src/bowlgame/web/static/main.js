// Starts what the page needs. No rule of any game lives in these modules: they show what the
// server sends, and send what the server offered.
import { followChances } from "./chances.js";
import { runForms } from "./forms.js";
import { runHelpers } from "./helpers.js";
import { runImport } from "./import.js";
import { Live } from "./live.js";
import { runScorer } from "./scorer.js";
import { runSetup } from "./setup.js";
import { runStart } from "./start.js";
import { guardDialogs } from "./taps.js";

const part = document.querySelector("[data-live]");
const live = part && new Live(part);
const setup = document.querySelector("#setup");

guardDialogs();
runForms();
runHelpers();
if (document.body.matches(".scorer")) runScorer(live);
else if (live) (live.onChange = followChances(() => {}))();
if (setup) runSetup(setup);
document.querySelectorAll("#search").forEach(runStart);
document.querySelectorAll("#import").forEach(runImport);
document.body.classList.add("ready");
