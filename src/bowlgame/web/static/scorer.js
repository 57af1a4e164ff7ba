// The scorer's page: one tap, one entry, and nothing shown as saved before it is.
import { getPart, notify, post, requestId, startMatch } from "./net.js";

// For so long the keys rest, so that a bouncing finger hits nothing.
const REST_AFTER_TAP = 250;
const REST_FOR_NEXT_PLAYER = 600;

function tappedShot(target) {
  const mark = target.closest(".marks:not(.sums) > .mark");
  return mark ? [...mark.parentElement.children].indexOf(mark) : 0;
}

export function runScorer(live) {
  const page = live.element;
  const fixDialog = document.querySelector("#fix");
  const base = `/matches/${live.state.match}`;
  const typedAhead = [];
  let isSending = false;
  let restUntil = 0;
  let latestLookup = 0;

  function lock() {
    const rest = restUntil - performance.now();
    page.querySelector(".hand").disabled = isSending || rest > 0;
    page.classList.toggle("sending", isSending);
    if (rest > 0) setTimeout(lock, rest + 1);
  }

  function rest(milliseconds) {
    restUntil = Math.max(restUntil, performance.now() + milliseconds);
    lock();
  }

  function ask(text) {
    const dialog = document.querySelector("#question");
    dialog.querySelector("#question-text").textContent = text;
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
  }

  // The revision is the one that the scorer saw: if the match has moved on, the server refuses.
  async function send(entry, revision = +live.state.revision) {
    isSending = true;
    notify("");
    rest(REST_AFTER_TAP);
    const answer = await post(`/api${base}/entries`, { entry, revision, request_id: requestId() });
    if (!answer.ok || +live.state.revision < answer.body.revision) await live.refresh();
    isSending = false;
    lock();
    if (answer.body.code === "fix-drops-entries") {
      if (await ask(answer.body.message)) return send(entry.replace(/^\s*fix/i, "fix!"), revision);
    } else if (!answer.ok) {
      notify(answer.body.message);
    }
    if (!answer.ok || +live.state.revision !== answer.body.revision) typedAhead.length = 0;
    if (typedAhead.length) press(typedAhead.shift());
    return answer;
  }

  // A key that begins a longer entry, as 1 does 13, goes to the text field.
  function press(typed) {
    const buttons = [...page.querySelectorAll("[data-keys]")];
    const keysOf = (button) => button.dataset.keys.split(" ");
    const exact = buttons.find((button) => keysOf(button).includes(typed));
    const isPrefix = buttons.some(({ dataset: { entry } }) => {
      return entry !== "undo" && entry.length > 1 && entry.toUpperCase().startsWith(typed);
    });
    const field = page.querySelector("#typed");
    if (exact && !isPrefix) return send(exact.dataset.entry);
    typedAhead.length = 0;
    if (!isPrefix) return typed.length === 1 && send(typed); // the server says what is allowed
    field.value = typed;
    field.focus();
  }

  async function lookUp(url) {
    const lookup = ++latestLookup;
    const html = await getPart(url);
    if (html === null) notify(document.querySelector("#offline").textContent);
    return lookup === latestLookup ? html : null;
  }

  async function showLeave() {
    const form = page.querySelector("[data-pins]");
    if (!form || !document.body.matches(".with-pins") || fixDialog.open) return;
    const leave = form.querySelector(".leave");
    const pins = [...form.querySelectorAll(":checked")].map((pin) => ["pin", pin.value]);
    leave.replaceChildren();
    leave.innerHTML = (await lookUp(`${base}/leave?${new URLSearchParams(pins)}`)) ?? "";
  }

  async function showDraft(query, changes = {}) {
    const merged = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(query)), ...changes });
    const html = await lookUp(`${base}/fix?${merged}`);
    if (!html) return;
    fixDialog.innerHTML = html;
    if (!fixDialog.open) fixDialog.showModal();
    fixDialog.querySelector("[aria-pressed=true]").focus();
  }

  function usePins(wanted) {
    document.body.classList.toggle("with-pins", wanted);
    document.cookie = `pins=${+wanted}; path=/; max-age=31536000; samesite=lax`;
    showLeave();
  }

  page.addEventListener("click", async ({ target }) => {
    const button = target.closest("button");
    if (!button || isSending) return;
    const { entry, ask: question, fix, rematch, togglePins } = button.dataset;
    const revision = +live.state.revision;
    if (entry && (!question || (await ask(question)))) send(entry, revision);
    if (fix) showDraft(fix, { at: +new URLSearchParams(fix).get("at") + tappedShot(target) });
    if (rematch) startMatch(JSON.parse(rematch));
    if (togglePins !== undefined) usePins(!document.body.matches(".with-pins"));
  });

  page.addEventListener("change", ({ target }) => target.name === "pin" && showLeave());

  page.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    const { text, team } = event.target.elements;
    const typed = text.value;
    text.value = "";
    text.blur();
    const answer = await send(`${event.target.dataset.verb} ${team ? `${team.value}=` : ""}${typed}`);
    if (answer.ok) scrollTo(0, 0);
    else if (text.id !== "typed") page.querySelector(`#${text.id}`).value = typed;
  });

  fixDialog.addEventListener("click", async ({ target }) => {
    const { at, pick, save, close, ask: question } = target.closest("button")?.dataset ?? {};
    const { draft, seen } = fixDialog.firstElementChild.dataset;
    if (at) showDraft(draft, { at });
    if (pick) showDraft(draft, { pick });
    if (close !== undefined) fixDialog.close();
    if (!save || isSending || (question && !(await ask(question)))) return;
    fixDialog.close();
    const answer = await send(save, +seen);
    if (answer.body.code !== "stale-revision") return;
    await showDraft(draft);
    fixDialog.querySelector(".problem").textContent = answer.body.message;
  });

  fixDialog.addEventListener("close", showLeave);

  addEventListener("keydown", (event) => {
    const isElsewhere = event.target.matches("input:not([type=checkbox]), select") || document.querySelector("dialog[open]");
    const isEntry = /^([\w/-]|Backspace)$/.test(event.key);
    if (isElsewhere || !isEntry || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    if (isSending) typedAhead.push(event.key.toUpperCase());
    else press(event.key.toUpperCase());
  });

  live.addEventListener("change", ({ detail: before }) => {
    const isNewState = before.revision !== live.state.revision;
    rest(before.up !== live.state.up ? REST_FOR_NEXT_PLAYER : isNewState && !isSending ? REST_AFTER_TAP : 0);
    showLeave();
    showNewest();
  });

  function showNewest() {
    const glance = page.querySelector(".glance");
    const newest = [...glance.querySelectorAll("button.box")].pop();
    if (newest) glance.scrollTop = newest.offsetTop + newest.offsetHeight - glance.clientHeight;
  }

  usePins(document.cookie.includes("pins=1"));
  showNewest();
}
