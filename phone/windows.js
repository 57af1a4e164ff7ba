// One window runs Python and writes the book. The others send their requests to it, and take over
// when it closes or no longer answers, as a phone's tab in the background does not.
import { lang, text } from "./splash.js";
import { randomId } from "./stored.js";

const PATIENCE = 3000;
const NAME = `bowlgame ${new URL("../..", import.meta.url).pathname}`;

// It tells of each "change" to the book, and of each "page" that is shown.
export const news = new EventTarget();

const channel = new BroadcastChannel(NAME);
const unanswered = new Map();
let worker = null;
let queueing, releaseLock;
let silence;

export function ask(question) {
  return new Promise((resolve) => {
    const own = { ...question, id: randomId() };
    unanswered.set(own.id, { question: own, resolve });
    pass(own);
  });
}

export function reloadAllWindows() {
  channel.postMessage({ reloads: true });
  location.reload();
}

function pass(question) {
  if (worker) return worker.postMessage(question);
  channel.postMessage({ question });
  silence ??= setTimeout(takeOver, PATIENCE);
}

function heard() {
  clearTimeout(silence);
  silence = null;
}

function takeOver() {
  heard();
  if (!document.hidden && !worker && unanswered.size) queue({ steal: true });
}

function passAgain() {
  heard();
  for (const { question } of unanswered.values()) pass(question);
}

function receive({ id, answer, hasChanged }) {
  if (hasChanged) news.dispatchEvent(new Event("change"));
  unanswered.get(id)?.resolve(answer);
  unanswered.delete(id);
}

function lead() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const texts = {
    lang,
    full: text("storage-full"),
    refused: text("storage-refused"),
    broken: text("cannot-start"),
  };
  worker.postMessage({ kind: "settings", name: NAME, texts });
  worker.onmessage = ({ data }) => {
    channel.postMessage(unanswered.has(data.id) ? { ...data, answer: null } : data);
    receive(data);
  };
  worker.onerror = () =>
    [...unanswered.keys()].forEach((id) => receive({ id, answer: { failure: texts.broken } }));
  channel.postMessage({ leads: true });
  passAgain();
  return new Promise((release) => (releaseLock = release));
}

function queue(options) {
  queueing?.abort();
  const own = (queueing = new AbortController());
  const onStolen = () => own === queueing && stepDown();
  navigator.locks.request(NAME, options ?? { signal: own.signal }, lead).catch(onStolen);
}

// What its Python has in memory is out of date from now on.
function stepDown() {
  worker?.terminate();
  worker = null;
  releaseLock?.();
  queue();
  passAgain();
  news.dispatchEvent(new Event("change"));
}

export function joinWindows() {
  channel.onmessage = ({ data }) => {
    if (data.reloads) location.reload();
    else if (data.leads) (worker ? stepDown : passAgain)();
    else if (data.isHeard) heard();
    else if (data.id && !worker) receive(data);
    else if (data.question && worker) {
      channel.postMessage({ isHeard: true });
      worker.postMessage(data.question);
    }
  };
  document.addEventListener("visibilitychange", () => document.hidden || worker || passAgain());
  queue();
}
