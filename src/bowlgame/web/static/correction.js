// The dialog that corrects an earlier turn. The server works out each state of the draft.
import { getPart } from "./net.js";
import { ask, rest, REST_AFTER_TAP, showDialog } from "./taps.js";

// Returns the function that opens it. `send` makes an entry at a revision.
export function runCorrection(base, send) {
  const dialog = document.querySelector("#fix");
  let latest = 0;

  async function show(query, changes) {
    const merged = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(query)), ...changes });
    const own = ++latest;
    dialog.classList.add("drafting");
    const html = await getPart(`${base}/fix?${merged}`, () => own === latest);
    if (own === latest) dialog.classList.remove("drafting");
    if (!html) return false;
    dialog.innerHTML = html;
    if (!dialog.open) showDialog(dialog);
    dialog.querySelector(".chips [aria-pressed=true]").focus();
    return true;
  }

  dialog.addEventListener("click", async ({ target }) => {
    const { at, pick, fact, save, close, togglePins, ask: question } = target.closest("button")?.dataset ?? {};
    const { draft, seen } = dialog.firstElementChild.dataset;
    if (close !== undefined) dialog.close();
    if (dialog.matches(".drafting")) return; // its keys and Save still hold the draft before the last tap
    if (at) show(draft, { at });
    if (pick || fact) rest(REST_AFTER_TAP);
    if (pick) show(draft, { pick });
    if (fact) show(draft, { pick: fact, stays: 1 });
    if (togglePins !== undefined) dialog.classList.toggle("with-pins");
    if (!save || (question && !(await ask(question)))) return;
    dialog.close();
    saveDraft(save, draft, seen);
  });

  // An entry elsewhere in the match is no reason to ask again; a change of this turn is.
  async function saveDraft(entry, draft, seen) {
    const answer = await send(entry, +seen, dialog.querySelector("#fix-title").textContent);
    if (answer.body.code !== "stale-revision" || !(await show(draft))) return;
    const { save } = dialog.querySelector("[data-save]").dataset;
    if (save !== entry || dialog.querySelector(".problem").textContent) return;
    dialog.close();
    saveDraft(entry, draft, dialog.firstElementChild.dataset.seen);
  }

  dialog.addEventListener("close", () => dialog.open || latest++);
  return (query, at) => {
    dialog.classList.remove("with-pins");
    show(query, { at });
  };
}
