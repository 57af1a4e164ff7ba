// Every change goes through here: in order, stored until the server has answered, and tried again
// for as long as it does not. That is safe, as each request_id counts once.
//
// The taps of a chain build on each other. One without a revision gets it from the answer to the
// tap before, and one that is refused takes the later ones with it.
import { notify, words } from "./notices.js";
import { pause, request } from "./request.js";
import { forget, keysFrom, load, randomId, store } from "./stored.js";
import { ask } from "./taps.js";

const QUESTIONS = ["needs-consent", "fix-drops-entries"];
const prefix = () => `outbox ${document.body.dataset.root} `;

const waiting = [];
const answers = new Map();
let isUnreachable = false;
let lastTime = 0;

export const waitingIn = (chain) => waiting.filter((item) => item.chain === chain);

// An item has a url, a body and a label; and may have a chain, a draft to give back if it is
// refused, and the codes of refusals that its sender handles. Resolves to { ok, body }.
export function send(item) {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const id = randomId();
  const own = {
    ...item,
    key: `${prefix()}${lastTime} ${id}`,
    body: { ...item.body, request_id: id },
  };
  store(own.key, own);
  add(own);
  return new Promise((resolve) => answers.set(own, resolve));
}

// What an earlier page has left.
export function resumeOutbox() {
  keysFrom(prefix()).map(load).filter(Boolean).forEach(add);
}

function add(item) {
  waiting.push(item);
  show();
  if (waiting.length === 1) work();
}

async function work() {
  while (waiting.length) {
    const [item] = waiting;
    const answer = await deliver(item);
    const later = item.chain ? waitingIn(item.chain).slice(1) : [];
    if (answer.ok && later[0]?.body.revision === null) {
      later[0].body.revision = answer.body.revision;
      store(later[0].key, later[0]);
    }
    const done = answer.ok ? [item] : [item, ...later];
    if (!answer.ok) refuse(done, answer.body);
    for (const each of done.reverse()) finish(each, answer);
    show();
  }
}

async function deliver(item) {
  const headers = { "Content-Type": "application/json" };
  for (;;) {
    const answer = await request(item.url, {
      method: "POST",
      headers,
      body: JSON.stringify(item.body),
    });
    const body = answer?.text.startsWith("{") && JSON.parse(answer.text);
    isUnreachable = !body;
    show();
    if (!body) await pause();
    else if (!QUESTIONS.includes(body.code)) return { ok: answer.ok, body };
    else if (await ask(body.message)) item.body.confirmed = true;
    else return { ok: false, body: { code: "declined" } };
  }
}

function refuse(items, { code, message }) {
  for (const { draft } of items) if (draft) store(...draft);
  const [first] = items;
  const isKnown = code === "declined" || first.handles?.includes(code);
  const labels = items.slice(isKnown ? 1 : 0).map((item) => item.label);
  if (!labels.length) return;
  const notice = notify(
    `${words("notSaved").replace("$TAP", () => labels.join(", "))} ${message ?? ""}`
  );
  // A form's refusal is mended by its next try. A lost tap is not.
  if (first.draft) notice.dataset.form = first.draft[0];
  else notice.classList.add("lost");
}

function finish(item, answer) {
  forget(item.key);
  waiting.splice(waiting.indexOf(item), 1);
  if (answers.has(item)) answers.get(item)(answer);
  else if (answer.ok) dispatchEvent(new CustomEvent("saved-late", { detail: answer.body }));
  answers.delete(item);
}

function show() {
  const bar = document.querySelector("#pending");
  const shown = waiting.filter((item) => isUnreachable || !item.chain);
  const labels = shown.map((item) => item.label).join(", ");
  bar.hidden = !shown.length;
  bar.classList.toggle("stuck", isUnreachable);
  bar.textContent = words(isUnreachable ? "unreachable" : "saving").replace("$TAP", () => labels);
  dispatchEvent(new Event("outbox"));
}
