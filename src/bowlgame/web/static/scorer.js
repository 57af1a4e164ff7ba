// The scorer's page: one tap, one entry. Taps wait their turn, and none shows as saved before it is.
import { runCorrection } from "./correction.js";
import { keepDraft } from "./drafts.js";
import { words } from "./notices.js";
import * as outbox from "./outbox.js";
import { insist, request } from "./request.js";
import { ask } from "./taps.js";

const TOO_SOON_TO_SEE = 600;

function tappedShot(target) {
  const mark = target.closest(".marks:not(.sums) > .mark");
  return mark ? [...mark.parentElement.children].indexOf(mark) : 0;
}

export function runScorer(live, signal) {
  const page = live.element;
  const { tapUrl: url, fixUrl, leaveUrl, started } = live.state;
  const seat = live.state.seat && +live.state.seat;
  const chain = `${url} ${started} ${seat}`;
  const correct = runCorrection(fixUrl, send);
  const isWaiting = () => outbox.waitingIn(chain).length > 0;
  const typedAhead = [];
  let saved = 0; // the revision of the last own tap, until the page shows it
  let unseen = { until: 0 };
  let latestLookup = 0;

  // The one that the scorer has seen: if the match has moved on, the server refuses.
  function seenRevision() {
    if (isWaiting()) return null;
    return performance.now() < unseen.until
      ? unseen.revision
      : Math.max(saved, live.state.revision);
  }

  async function send(entry, { revision = seenRevision(), name = entry, handles } = {}) {
    const isShot = !/^\s*(fix|join|sub|leave|undo|end)/i.test(entry);
    // Whose shot follows one that still waits is for the server to say.
    const shot = revision === null ? `${words("then")} ${name}` : `${live.state.up}: ${name}`;
    const label = isShot && live.state.up ? shot : name;
    const answer = await outbox.send({
      url,
      body: { entry, revision, seat },
      label,
      chain,
      handles,
    });
    if (answer.ok && +live.state.revision < answer.body.revision) saved = answer.body.revision;
    if (!answer.ok || +live.state.revision < saved) await live.refresh();
    if (!answer.ok) typedAhead.length = saved = 0;
    if (typedAhead.length && !isWaiting()) press(typedAhead.shift());
    return answer;
  }

  function showWaiting() {
    const labels = outbox.waitingIn(chain).map((tap) => tap.label);
    page.classList.toggle("sending", labels.length > 0);
    for (const line of page.querySelectorAll(".saving b")) line.textContent = labels.join(", ");
  }

  async function sendLane(lane, parts) {
    const revision = seenRevision();
    if (lane.dataset.ask && !(await ask(lane.dataset.ask))) return;
    const entry = `${lane.value.replace(/^#.*/, "")} ${parts.join("+")}`;
    const answer = await send(entry, { revision, name: lane.textContent });
    if (!answer.ok) return;
    page.querySelector(".lane-result")?.reset();
    document.activeElement.blur();
  }

  // A lane that was entered as a result has no shots to correct.
  function editLane(turn) {
    const lane = page.querySelector(`.lane-result [data-turn="${turn}"]`);
    if (!lane) return false;
    lane.selected = true;
    lane.dataset.parts
      .split(" ")
      .forEach((number, at) => (lane.form.elements.part[at].value = number));
    lane.form.elements.part[0].focus();
    return true;
  }

  // A key that begins a longer entry, as 1 does 13, goes to the text field.
  function press(typed) {
    const buttons = [...page.querySelectorAll("[data-keys]")];
    const exact = buttons.find((button) => button.dataset.keys.split(" ").includes(typed));
    const isPrefix = buttons.some(({ dataset: { entry } }) => {
      return entry !== "undo" && entry.length > 1 && entry.toUpperCase().startsWith(typed);
    });
    if (exact && !isPrefix) return send(exact.dataset.entry);
    if (!isPrefix) return typed.length === 1 && send(typed); // the server says what is allowed
    const field = page.querySelector("#typed");
    field.value = typed + typedAhead.splice(0).join("");
    field.closest("details")?.setAttribute("open", "");
    field.focus();
  }

  async function showLeave() {
    const form = page.querySelector("[data-pins]");
    if (!form || !page.matches(".with-pins")) return;
    const leave = form.querySelector(".leave");
    const pins = [...form.querySelectorAll(":checked")].map((pin) => ["pin", pin.value]);
    const own = ++latestLookup;
    leave.replaceChildren();
    const answer = await insist(
      `${leaveUrl}?${new URLSearchParams(pins)}`,
      () => own === latestLookup && !signal.aborted
    );
    if (answer?.ok) leave.innerHTML = answer.text;
  }

  function togglePins() {
    request(`${location.pathname}?pins=${+page.classList.toggle("with-pins")}`);
    showLeave();
  }

  function showNewest() {
    const glance = page.querySelector(".glance");
    const newest = [...(glance?.querySelectorAll("button.box") ?? [])].pop();
    if (newest) glance.scrollTop = newest.offsetTop + newest.offsetHeight - glance.clientHeight;
  }

  page.addEventListener("click", async ({ target }) => {
    const button = target.closest("button");
    const { entry, ask: question, fix } = button?.dataset ?? {};
    if (entry && question) {
      const revision = isWaiting() ? undefined : seenRevision();
      if (!(await ask(question))) return;
      if ((await send(entry, { revision, name: button.textContent.trim() })).ok) scrollTo(0, 0);
    } else if (entry) send(entry, { name: button.firstChild.textContent.trim() || entry });
    const spot = new URLSearchParams(fix);
    if (fix && !editLane(spot.get("turn"))) correct(fix, +spot.get("at") + tappedShot(target));
    if (button?.matches("[data-toggle-pins]")) togglePins();
  });

  page.addEventListener("change", ({ target }) => target.name === "pin" && showLeave());

  page.addEventListener("submit", async (event) => {
    const form = event.target;
    if (form.dataset.post) return;
    event.preventDefault();
    const { text, team, part, before } = form.elements;
    if (part)
      return sendLane(
        before.selectedOptions[0],
        [...part].map((field) => +field.value)
      );
    const typed = text.value;
    text.value = "";
    text.blur();
    keepDraft(form);
    const entry = `${form.dataset.verb} ${team ? `${team.value}=` : ""}${typed}`;
    if ((await send(entry, { name: typed })).ok) scrollTo(0, 0);
    else if (text.id !== "typed") text.value ||= typed;
  });

  function onKey(event) {
    const isElsewhere =
      event.target.matches("input:not([type=checkbox]), select") ||
      document.querySelector("dialog[open]");
    const isEntry = /^([\w/-]|Backspace)$/.test(event.key);
    if (isElsewhere || !isEntry || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    // What a key means depends on the keypad that the tap before leads to.
    const isEarly = typedAhead.length || isWaiting() || +live.state.revision < saved;
    if (isEarly && !document.querySelector("#pending.stuck"))
      typedAhead.push(event.key.toUpperCase());
    else [...typedAhead.splice(0), event.key.toUpperCase()].forEach(press);
  }

  live.onChange = (before) => {
    const revision = +live.state.revision;
    if (revision !== +before.revision) {
      const isOwn = isWaiting() || revision <= saved;
      unseen = {
        revision: +before.revision,
        until: isOwn ? 0 : performance.now() + TOO_SOON_TO_SEE,
      };
      if (revision >= saved || revision < before.revision) saved = 0;
      page.querySelector("[data-pins]")?.reset();
      page.querySelector(".fouls")?.removeAttribute("open");
    }
    // Typed numbers stay with their lane. If another phone has entered it, none is chosen.
    const lane = page.querySelector(".lane-result");
    const isTyped = lane && [...lane.querySelectorAll("input[id]")].some((field) => field.value);
    if (lane && !isTyped) lane.reset();
    else if (lane && before.lane !== live.state.lane && lane.elements.before.selectedIndex === 0)
      lane.elements.before.value = "";
    showWaiting();
    showLeave();
    showNewest();
  };

  addEventListener("keydown", onKey, { signal });
  addEventListener("outbox", showWaiting, { signal });
  showWaiting();
  showLeave();
  showNewest();
}
