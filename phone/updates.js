// The app's own files: fetching them at first, and changing to a newer version between matches.
import { VERSION } from "./build.js";
import { ROOT } from "./local.js";
import { showProgress, stopAt, text } from "./splash.js";
import { keysFrom } from "./stored.js";
import { ask, news, reloadAllWindows } from "./windows.js";

const pointers = () => caches.open(`bowlgame ${ROOT}/`);
const pointer = async (name) => (await (await pointers()).match(`${ROOT}/${name}`))?.text();

function reaches(worker) {
  return new Promise((resolve) => {
    const look = () => ["activated", "redundant"].includes(worker.state) && resolve(worker.state);
    worker.addEventListener("statechange", look);
    look();
  });
}

export async function install() {
  if (!navigator.serviceWorker || !navigator.locks)
    await stopAt(text("unfit-browser"), text("try-again")).then(() => location.reload());
  if (navigator.serviceWorker.controller) return;
  showProgress(text("first-load"), 0);
  navigator.serviceWorker.onmessage = ({ data }) => showProgress(text("first-load"), data.share);
  for (;;) {
    const registration = await navigator.serviceWorker
      .register(`${ROOT}/sw.js`, { updateViaCache: "none" })
      .catch(() => null);
    const worker = registration?.active ?? registration?.installing ?? registration?.waiting;
    if (worker && (await reaches(worker)) === "activated") break;
    await stopAt(text("not-fetched"), text("try-again"));
  }
  navigator.serviceWorker.onmessage = null;
  // The host has another version than this device, which is the one that the book fits.
  if ((await pointer("current")) !== VERSION) await new Promise(() => location.reload());
}

export async function takeUpdate() {
  const newest = await pointer("newest");
  if (!newest || newest === VERSION || keysFrom("outbox ").length) return;
  const { mayUpdate } = await ask({ kind: "before-update" });
  if (!mayUpdate) return;
  await (await pointers()).put(`${ROOT}/current`, new Response(newest));
  reloadAllWindows();
}

export function watchForUpdates() {
  const isStart = (url) => new URL(url).pathname === `${ROOT}/`;
  const takeAtStart = () => isStart(location) && takeUpdate();
  const look = async () =>
    (await navigator.serviceWorker.getRegistration())?.update().catch(() => {});
  news.addEventListener("page", ({ detail }) => isStart(detail) && setTimeout(takeAtStart));
  navigator.serviceWorker.addEventListener("controllerchange", takeAtStart);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("online", look);
  takeAtStart();
  look();
}
