// Keeps a part of the page equal to the server's state, and says so when it cannot.
// The board uses this file, so it stays within ES2017.
import { morph } from "./morph.js";
import { host, request } from "./request.js";
import { forget, load, randomId, store } from "./stored.js";

const LONGEST_SILENCE = 10000; // the server pings every 4 seconds
const PAUSE = 1000;
// A browser opens six connections to a server. Windows beyond these ask once a second instead.
const STREAMS = ["stream 1", "stream 2", "stream 3"];

export class Live {
  constructor(element) {
    this.id = randomId();
    this.element = element;
    this.address = new URL(location.href);
    this.text = element.firstElementChild.outerHTML;
    this.onChange = () => {};
    // A sleeping phone misses events, and a hidden tab would hold one of few connections.
    this.listeners = [
      [document, "visibilitychange", () => this.connect()],
      [window, "online", () => this.connect()],
      [window, "offline", () => this.connect()],
      [window, "pageshow", (event) => event.persisted && this.connect()],
      [window, "pagehide", () => this.close()],
    ];
    for (const [target, name, listener] of this.listeners) target.addEventListener(name, listener);
    this.connect();
  }

  get state() {
    return this.element.firstElementChild.dataset;
  }

  url(part) {
    const query = new URLSearchParams(this.address.search);
    query.set("part", part);
    query.set("lang", document.documentElement.lang);
    return `${this.address.pathname}?${query}`;
  }

  stop() {
    for (const [target, name, listener] of this.listeners)
      target.removeEventListener(name, listener);
    this.close();
    this.onChange = () => {};
    showOffline(false);
  }

  close() {
    if (this.source) this.source.close();
    if (this.holdsStream()) forget(this.stream);
    this.attempt = null;
    clearTimeout(this.timer);
  }

  holdsStream() {
    const claim = load(this.stream);
    return !claim || claim.id === this.id;
  }

  claimStream() {
    store(this.stream, { id: this.id, time: Date.now() });
  }

  connect() {
    this.close();
    if (document.hidden) return;
    const isFree = (claim) => !claim || Math.abs(Date.now() - claim.time) > LONGEST_SILENCE;
    this.stream = STREAMS.find((name) => isFree(load(name)));
    if (this.stream) this.listen();
    else this.poll();
  }

  listen() {
    const atStart = this.text;
    this.claimStream();
    this.source = new host.EventSource(this.url("stream"));
    this.source.onmessage = (event) => {
      this.heard();
      // After a burst, a slow screen draws only the newest state.
      clearTimeout(this.drawing);
      this.drawing = setTimeout(() => this.show(event.data, this.text === atStart));
    };
    this.source.addEventListener("ping", () => this.heard());
    this.source.onerror = () => this.reconnect();
    this.timer = setTimeout(() => this.reconnect(), LONGEST_SILENCE);
  }

  async poll() {
    const atStart = this.text;
    const attempt = (this.attempt = {});
    const answer = await request(this.url("once"));
    if (attempt !== this.attempt) return;
    showOffline(!answer);
    if (answer && answer.ok) this.show(answer.text, this.text === atStart);
    this.timer = setTimeout(() => this.connect(), PAUSE);
  }

  heard() {
    showOffline(false);
    if (!this.holdsStream()) return this.connect();
    this.claimStream();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reconnect(), LONGEST_SILENCE);
  }

  reconnect() {
    showOffline(true);
    this.close();
    this.timer = setTimeout(() => this.connect(), PAUSE);
  }

  async refresh() {
    const answer = await request(this.url("once"));
    if (answer && answer.ok) this.show(answer.text, false);
  }

  // An older state is believed only as the first news since connecting: the book may be a restored one.
  show(html, mayGoBack) {
    if (html === this.html) return;
    const template = document.createElement("template");
    template.innerHTML = html;
    const next = template.content.firstElementChild;
    const before = Object.assign({}, this.state);
    const isOlder =
      next.dataset.match === before.match && +next.dataset.revision < +before.revision;
    const text = next.outerHTML;
    if ((isOlder && !mayGoBack) || text === this.text) return;
    [this.text, this.html] = [text, html];
    const news = next.querySelector("[data-announce]");
    document.querySelector("#announcer").textContent = news ? news.textContent : "";
    morph(this.element.firstElementChild, next);
    this.onChange(before);
  }
}

// On a hosted book, a screen whose link was renewed gives way to the page that says so.
if (document.body.dataset.hosted) {
  setInterval(async () => {
    const answer = !document.hidden && (await request(document.body.dataset.hosted));
    if (answer && answer.status === 401) location.reload();
  }, 3 * PAUSE);
}

function showOffline(isOffline) {
  document.querySelector("#offline").hidden = !isOffline;
}
