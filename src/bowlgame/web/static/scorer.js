// The scorer's page: one tap, one entry, and nothing shown as saved before it is.
import { runCorrection } from "./correction.js";
import { address, getPart, notify, post, requestId, startMatch } from "./net.js";
import { ask, rest, REST_AFTER_CHANGE, REST_AFTER_TAP } from "./taps.js";

// The tap that is under way, so that it outlives a reload. A browser may refuse to store it.
function waitingTap(key, ...tap) {
  try {
    if (!tap.length) return JSON.parse(localStorage.getItem(key));
    return tap[0] ? localStorage.setItem(key, JSON.stringify(tap[0])) : localStorage.removeItem(key);
  } catch {
    return null;
  }
}

function tappedShot(target) {
  const mark = target.closest(".marks:not(.sums) > .mark");
  return mark ? [...mark.parentElement.children].indexOf(mark) : 0;
}

export function runScorer(live) {
  const page = live.element;
  const base = address(`/matches/${live.state.match}`);
  const storageKey = `tap ${live.state.match} ${live.state.started} ${live.state.seat ?? ""}`.trim();
  const seat = live.state.seat && +live.state.seat;
  const correct = runCorrection(base, send);
  const typedAhead = [];
  let isSending = false;
  let latestLookup = 0;

  function setSending(value) {
    isSending = value;
    page.classList.toggle("sending", value);
    for (const key of page.querySelectorAll(".hand button")) key.disabled = value;
  }

  // But not for the second half of a double tap.
  function refuseAsEarly() {
    if (!document.body.matches(".resting")) notify(page.dataset.tooEarly);
  }

  // The revision is the one that the scorer saw: if the match has moved on, the server refuses.
  function send(entry, revision = +live.state.revision, name = entry) {
    const isShot = !/^\s*(fix|join|sub|leave|undo|end)/i.test(entry);
    const label = isShot && live.state.up ? `${live.state.up}: ${entry.trim()}` : name;
    return deliver({ label, body: { entry, revision, seat, request_id: requestId() } });
  }

  async function deliver(tap) {
    setSending(true);
    waitingTap(storageKey, tap);
    if (document.querySelector("#notice").textContent !== page.dataset.tooEarly) notify("");
    rest(REST_AFTER_TAP);
    const answer = await post(address(`/api/matches/${live.state.match}/entries`), tap.body);
    waitingTap(storageKey, null);
    if (!answer.ok || +live.state.revision < answer.body.revision) await live.refresh();
    setSending(false);
    if (answer.body.code === "fix-drops-entries") {
      const confirmed = tap.body.entry.replace(/^\s*fix/i, "fix!");
      if (await ask(answer.body.message)) return send(confirmed, tap.body.revision, tap.label);
    } else if (!answer.ok) {
      notify(`${page.dataset.notSaved.replace("$TAP", () => tap.label)} ${answer.body.message}`);
    }
    if (!answer.ok || (seat === undefined && +live.state.revision !== answer.body.revision)) typedAhead.length = 0;
    if (typedAhead.length) press(typedAhead.shift());
    return answer;
  }

  async function sendLane(lane, parts) {
    const revision = +live.state.revision;
    if (lane.dataset.ask && !(await ask(lane.dataset.ask))) return;
    const entry = `${lane.value.replace(/^#.*/, "")} ${parts.join("+")}`;
    const answer = await send(entry, revision, lane.textContent);
    if (!answer.ok) return;
    page.querySelector(".lane-result").reset();
    document.activeElement.blur();
  }

  // A lane that was entered as a result has no shots to correct.
  function editLane(turn) {
    const lane = page.querySelector(`.lane-result [data-turn="${turn}"]`);
    if (!lane) return false;
    lane.selected = true;
    lane.dataset.parts.split(" ").forEach((number, at) => (lane.form.elements.part[at].value = number));
    lane.form.elements.part[0].focus();
    return true;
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

  async function showLeave() {
    const form = page.querySelector("[data-pins]");
    if (!form || !page.matches(".with-pins")) return;
    const leave = form.querySelector(".leave");
    const pins = [...form.querySelectorAll(":checked")].map((pin) => ["pin", pin.value]);
    const own = ++latestLookup;
    leave.replaceChildren();
    const html = await getPart(`${base}/leave?${new URLSearchParams(pins)}`, () => own === latestLookup);
    if (html) leave.innerHTML = html;
  }

  function usePins(wanted) {
    page.classList.toggle("with-pins", wanted);
    document.cookie = `pins=${+wanted}; path=/; max-age=31536000; samesite=lax`;
    showLeave();
  }

  page.addEventListener("click", async ({ target }) => {
    const button = target.closest("button");
    const isAtKeys = target.closest(".pad, .latest, [data-verb]") && !target.matches("a, input, select");
    if (isSending && isAtKeys) refuseAsEarly();
    if (!button || isSending) return;
    const { entry, ask: question, fix, rematch, togglePins } = button.dataset;
    const revision = +live.state.revision;
    if (entry && (!question || (await ask(question)))) send(entry, revision, button.textContent.trim());
    const spot = new URLSearchParams(fix);
    if (fix && !editLane(spot.get("turn"))) correct(fix, +spot.get("at") + tappedShot(target));
    if (rematch) startMatch(JSON.parse(rematch));
    if (togglePins !== undefined) usePins(!page.matches(".with-pins"));
  });

  page.addEventListener("change", ({ target }) => target.name === "pin" && showLeave());

  page.addEventListener("submit", async (event) => {
    if (event.target.dataset.post) return;
    event.preventDefault();
    if (isSending) return refuseAsEarly();
    const { text, team, part, before } = event.target.elements;
    if (part) return sendLane(before.selectedOptions[0], [...part].map((field) => +field.value));
    const typed = text.value;
    text.value = "";
    text.blur();
    const answer = await send(`${event.target.dataset.verb} ${team ? `${team.value}=` : ""}${typed}`);
    if (answer.ok) scrollTo(0, 0);
    else if (text.id !== "typed") page.querySelector(`#${text.id}`).value = typed;
  });

  addEventListener("keydown", (event) => {
    const isElsewhere = event.target.matches("input:not([type=checkbox]), select") || document.querySelector("dialog[open]");
    const isEntry = /^([\w/-]|Backspace)$/.test(event.key);
    if (isElsewhere || !isEntry || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    if (isSending) typedAhead.push(event.key.toUpperCase());
    else press(event.key.toUpperCase());
  });

  live.onChange = (before) => {
    const isNewState = before.revision !== live.state.revision;
    rest(before.up !== live.state.up ? REST_AFTER_CHANGE : isNewState && !isSending ? REST_AFTER_TAP : 0);
    setSending(isSending);
    // Typed numbers stay with their lane. If another phone has entered it, none is chosen.
    const lane = page.querySelector(".lane-result");
    if (lane && ![...lane.querySelectorAll("input[id]")].some((field) => field.value)) lane.reset();
    showLeave();
    showNewest();
  };

  function showNewest() {
    const glance = page.querySelector(".glance");
    const newest = [...(glance?.querySelectorAll("button.box") ?? [])].pop();
    if (newest) glance.scrollTop = newest.offsetTop + newest.offsetHeight - glance.clientHeight;
  }

  usePins(document.cookie.includes("pins=1"));
  showNewest();
  rest(REST_AFTER_CHANGE); // the second half of a double tap on the page before
  const waiting = waitingTap(storageKey);
  if (waiting) deliver(waiting);
}
