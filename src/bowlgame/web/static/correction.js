// The dialog that corrects an earlier turn. The server works out each state of the draft.
import { notify, words } from "./notices.js";
import { insist } from "./request.js";
import { ask } from "./taps.js";

// What stays the same about a key from one draft to the next.
function nameOf(key) {
  const { at, pick, fact } = key.dataset;
  return [at, pick, fact !== undefined && key.getAttribute("aria-label")].join("|");
}

// Returns the function that opens it. `send` makes an entry at a revision.
export function runCorrection(url, send) {
  const dialog = document.querySelector("#fix");
  const tappedAhead = [];
  let latest = 0;

  async function show(query, changes) {
    const merged = new URLSearchParams({
      ...Object.fromEntries(new URLSearchParams(query)),
      ...changes,
    });
    const own = ++latest;
    dialog.classList.add("drafting");
    const answer = await insist(`${url}?${merged}`, () => own === latest && dialog.isConnected);
    if (own === latest) dialog.classList.remove("drafting");
    if (answer && !answer.ok) {
      dialog.close();
      notify(words("turnGone"));
    }
    if (!answer?.ok) return false;
    dialog.innerHTML = answer.text;
    if (!dialog.open) dialog.showModal();
    dialog.querySelector(".chips [aria-pressed=true]").focus();
    return true;
  }

  // A key that was tapped while the draft was under way is pressed in the draft that follows.
  async function press(key) {
    const { at, pick, fact } = key.dataset;
    const changes = at ? { at } : pick ? { pick } : { pick: fact, stays: 1 };
    const isShown = await show(dialog.firstElementChild.dataset.draft, changes);
    const name = tappedAhead.shift();
    const next = [...dialog.querySelectorAll("button:enabled")].find(
      (each) => nameOf(each) === name
    );
    if (isShown && next && !dialog.querySelector(".problem").textContent) press(next);
    else tappedAhead.length = 0;
  }

  dialog.addEventListener("click", async ({ target }) => {
    const key = target.closest("button");
    const { at, pick, fact, save, close, togglePins, ask: question } = key?.dataset ?? {};
    const { draft, seen } = dialog.firstElementChild.dataset;
    const isDrafting = dialog.matches(".drafting");
    if ((at || pick || fact) && isDrafting) tappedAhead.push(nameOf(key));
    else if (at || pick || fact) press(key);
    if (togglePins !== undefined) dialog.classList.toggle("with-pins");
    if (close !== undefined) dialog.close();
    if (save !== undefined && isDrafting) notify(words("underWay"), { isGood: true });
    if (!save || isDrafting || (question && !(await ask(question)))) return;
    dialog.close();
    saveDraft(save, draft, seen);
  });

  // An entry elsewhere in the match is no reason to ask again; a change of this turn is.
  async function saveDraft(entry, draft, seen) {
    const name = dialog.querySelector("#fix-title").textContent.trim();
    const answer = await send(entry, { revision: +seen, name, handles: ["stale-revision"] });
    if (answer.body.code !== "stale-revision" || !(await show(draft))) return;
    const { save } = dialog.querySelector("[data-save]").dataset;
    if (save !== entry || dialog.querySelector(".problem").textContent) return;
    dialog.close();
    saveDraft(entry, draft, dialog.firstElementChild.dataset.seen);
  }

  dialog.addEventListener("close", () => dialog.open || latest++);
  return (query, at) => {
    dialog.classList.remove("with-pins");
    tappedAhead.length = 0;
    show(query, { at });
  };
}
