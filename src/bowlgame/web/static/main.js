// Starts the pages. No rule of any game lives in these modules: they show what the server sends,
// and send what the server offered.
import { followChances } from "./chances.js";
import { restoreDrafts, runDrafts } from "./drafts.js";
import { runFigures, showFigures } from "./figures.js";
import { runForms } from "./forms.js";
import { runGames } from "./games.js";
import { runHelpers } from "./helpers.js";
import { runImport } from "./import.js";
import { Live } from "./live.js";
import { resumeOutbox } from "./outbox.js";
import { runPages } from "./pages.js";
import { drawPicture } from "./picture.js";
import { runScorer } from "./scorer.js";
import { runSharing } from "./sharing.js";
import { runSetup } from "./setup.js";
import { runSorting } from "./sorting.js";
import { guardTaps } from "./taps.js";

// The signal ends all that was started, once the next page comes.
function mount(signal) {
  const part = document.querySelector("[data-live]");
  const live = part && new Live(part);
  signal.addEventListener("abort", () => live?.stop());
  restoreDrafts();
  showFigures();
  if (document.body.matches(".scorer")) runScorer(live, signal);
  else if (live) (live.onChange = followChances(() => {}))();
  document.querySelectorAll("#setup").forEach(runSetup);
  document.querySelectorAll("#import").forEach(runImport);
  document.querySelectorAll("[data-picture]").forEach(drawPicture);
  document.body.classList.add("ready");
}

guardTaps();
runDrafts();
runFigures();
runForms();
runGames();
runHelpers();
runSharing();
runSorting();
runPages(mount);
resumeOutbox();
