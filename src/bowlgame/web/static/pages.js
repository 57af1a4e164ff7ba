// Goes from page to page, and brings a page up to date, without ever loading the document again.
import { morph } from "./morph.js";
import { clearNotices, notify, words } from "./notices.js";
import { LONG_PATIENCE, request } from "./request.js";

const withoutHash = (url) => String(url).split("#")[0];

let mount;
let mounted;
let shownUrl;
let visits = 0;
let refreshes = 0;
let fetching = 0;
let isGoing = false;

// It changes with every page that is asked for.
export const visit = () => visits;

export function runPages(mountPage) {
  mount = mountPage;
  history.scrollRestoration = "manual";
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([download], [data-board])");
    const isPlain = !(
      event.defaultPrevented ||
      event.metaKey ||
      event.ctrlKey ||
      event.shiftKey ||
      event.altKey
    );
    if (!link || !isPlain || link.origin !== location.origin) return;
    if (link.hash && withoutHash(link.href) === withoutHash(location)) return;
    event.preventDefault();
    clearNotices();
    go(link.href);
  });
  addEventListener("submit", (event) => {
    const form = event.target;
    if (form.hasAttribute("method")) return;
    event.preventDefault();
    go(
      `${form.getAttribute("action") ?? location.pathname}?${new URLSearchParams(new FormData(form))}`
    );
  });
  addEventListener("popstate", () => withoutHash(location) === shownUrl || go(location.href, true));
  addEventListener("pagehide", keepScrolling);
  start();
  if (history.state) scrollTo(0, history.state.scrolled);
}

function start() {
  shownUrl = withoutHash(location);
  mounted = new AbortController();
  mount(mounted.signal);
}

function keepScrolling() {
  history.replaceState({ scrolled: scrollY }, "");
}

async function fetchPage(url) {
  document.documentElement.ariaBusy = ++fetching > 0;
  const answer = await request(url, { headers: { Accept: "text/html" } }, LONG_PATIENCE);
  document.documentElement.ariaBusy = --fetching > 0;
  return answer && { ...answer, page: new DOMParser().parseFromString(answer.text, "text/html") };
}

export async function go(url, isBack = false) {
  const own = ++visits;
  isGoing = true;
  const answer = await fetchPage(url);
  if (own !== visits) return;
  isGoing = false;
  if (!answer) {
    if (isBack) history.pushState({ scrolled: scrollY }, "", shownUrl);
    return notify(words("noAnswer"), { stays: false });
  }
  const { page } = answer;
  const { hash } = new URL(url, location);
  // The board, or a new version of bowlgame, has other scripts.
  const scriptOf = (each) => each.querySelector("script")?.getAttribute("src");
  if (scriptOf(page) !== scriptOf(document)) return location.assign(url);
  if (!isBack) keepScrolling();
  // A preference is remembered by now, and going back must not choose it again.
  const address = new URL(answer.url);
  for (const name of ["lang", "theme"])
    if (address.searchParams.has(name)) address.searchParams.delete(name);
  if (!isBack)
    history[address.href === shownUrl ? "replaceState" : "pushState"](null, "", address + hash);
  show(page);
  const target = hash && document.getElementById(hash.slice(1));
  if (target && !isBack) target.scrollIntoView();
  else scrollTo(0, history.state?.scrolled ?? 0);
}

function show(page) {
  mounted.abort();
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dataset.theme = page.documentElement.dataset.theme;
  document.body.className = page.body.className;
  document.querySelector("#page").replaceWith(page.querySelector("#page"));
  for (const id of ["#offline", "#question .actions", "#notice"]) {
    document.querySelector(id).innerHTML = page.querySelector(id).innerHTML;
  }
  for (const notice of document.querySelectorAll(".notice[data-form]")) notice.remove();
  start();
  document.querySelector("main").focus({ preventScroll: true });
}

// What follows its own stream is left to that.
export async function refresh(givesWay = false) {
  if (isGoing || document.body.matches(".scorer")) return;
  const [own, during] = [++refreshes, visits];
  const answer = await fetchPage(shownUrl);
  if (answer?.ok && own === refreshes && during === visits) {
    morph(document.querySelector("#page"), answer.page.querySelector("#page"), givesWay);
    dispatchEvent(new Event("refreshed"));
  }
}

export function goOrRefresh(url) {
  return url && new URL(url, location).href !== shownUrl ? go(url) : refresh();
}
