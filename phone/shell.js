// The phone app: it keeps its files, starts Python, and then is what a server is to the pages.
import { ask, joinWindows } from "./windows.js";
import { interceptLinks } from "./links.js";
import { LocalSource, localRequest, ROOT } from "./local.js";
import { host } from "./request.js";
import { lang, showProgress, stopAt, text } from "./splash.js";
import { load, store } from "./stored.js";
import { install, takeUpdate, watchForUpdates } from "./updates.js";

// Safari keeps a book apart from the one of the home screen, and may clear it after a week.
async function leadToHomeScreen() {
  const isInSafari = navigator.standalone === false && navigator.maxTouchPoints > 0;
  if (!isInSafari || load("stays in the browser")) return;
  await stopAt(text("to-home-screen"), text("stay-in-browser"));
  store("stays in the browser", true);
}

async function startPython() {
  showProgress(text("starting"));
  joinWindows();
  let { failure, isUnfit } = await ask({ kind: "start" });
  if (!failure) return;
  await takeUpdate(); // which may be the cure
  await stopAt(failure, text(isUnfit ? "set-aside" : "try-again"));
  if (isUnfit) ({ failure } = await ask({ kind: "set-aside" }));
  location.assign(isUnfit && !failure ? `${ROOT}/backups` : location.href);
  await new Promise(() => {});
}

// From here on, the page's own scripts do all, as they would with a server.
async function showFirstPage() {
  const answer = await localRequest(location.href, { headers: { Accept: "text/html" } });
  const page = new DOMParser().parseFromString(answer.text, "text/html");
  const styles = [...page.querySelectorAll("link[rel=stylesheet]")];
  await Promise.all(
    styles.map(
      (link) =>
        new Promise((done) =>
          document.head.append(Object.assign(link, { onload: done, onerror: done }))
        )
    )
  );
  history.replaceState(history.state, "", answer.url + location.hash);
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dataset.theme = page.documentElement.dataset.theme;
  document.body.replaceWith(page.body);
  const script = Object.assign(document.createElement("script"), { type: "module" });
  script.setAttribute("src", page.querySelector("script").getAttribute("src"));
  document.querySelector("script").replaceWith(script);
}

document.documentElement.lang = lang;
Object.assign(host, { request: localRequest, EventSource: LocalSource });
await leadToHomeScreen();
await install();
await startPython();
interceptLinks();
await showFirstPage();
watchForUpdates();
