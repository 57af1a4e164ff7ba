// Keeps a part of the page equal to the server's state, and says so when it cannot.
// The board uses this file, so it stays within ES2017.
import { request } from "./request.js";

const LONGEST_SILENCE = 10000; // the server pings every 4 seconds
const PAUSE = 1000;

export class Live {
  constructor(element) {
    this.element = element;
    this.text = element.firstElementChild.outerHTML;
    this.onChange = () => {};
    this.connect();
    // A sleeping phone misses events, and a hidden tab would hold one of few connections.
    document.addEventListener("visibilitychange", () => this.connect());
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.reconnect());
    addEventListener("pageshow", (event) => event.persisted && this.connect());
    addEventListener("pagehide", () => this.close());
  }

  get state() {
    return this.element.firstElementChild.dataset;
  }

  url(part) {
    const query = new URLSearchParams(location.search);
    query.set("part", part);
    query.set("lang", document.documentElement.lang);
    return `${location.pathname}?${query}`;
  }

  close() {
    if (this.source) this.source.close();
    clearTimeout(this.timer);
  }

  connect() {
    this.close();
    if (document.hidden) return;
    const atStart = this.text;
    this.source = new EventSource(this.url("stream"));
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

  heard() {
    document.querySelector("#offline").hidden = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reconnect(), LONGEST_SILENCE);
  }

  reconnect() {
    document.querySelector("#offline").hidden = false;
    this.close();
    this.timer = setTimeout(() => this.connect(), PAUSE);
  }

  async refresh() {
    const answer = await request(this.url("once")).catch(() => null);
    if (answer && answer.ok) this.show(answer.text, false);
  }

  // An older state is believed only as the first news since connecting: the book may be a restored one.
  show(html, mayGoBack) {
    const template = document.createElement("template");
    template.innerHTML = html;
    const next = template.content.firstElementChild;
    const before = Object.assign({}, this.state);
    const isOlder = next.dataset.match === before.match && +next.dataset.revision < +before.revision;
    const text = next.outerHTML;
    if ((isOlder && !mayGoBack) || text === this.text) return;
    this.text = text;
    this.replace(next);
    const news = next.querySelector("[data-announce]");
    document.querySelector("#announcer").textContent = news ? news.textContent : "";
    this.onChange(before);
  }

  // Half-typed text, the focus and the scrolling outlive the change.
  replace(next) {
    const focused = document.activeElement;
    const old = this.element.firstElementChild;
    const wasInside = old.contains(focused);
    for (const field of old.querySelectorAll("input[id], select[id]")) {
      const twin = next.querySelector(`#${field.id}`);
      if (twin) twin.value = field.value;
    }
    const scrolled = [...old.querySelectorAll("[data-scrolls]")].map((each) => each.scrollLeft);
    old.replaceWith(next);
    next.querySelectorAll("[data-scrolls]").forEach((each, index) => (each.scrollLeft = scrolled[index] || 0));
    const twin = wasInside && focused.id && next.querySelector(`#${focused.id}`);
    if (twin) twin.focus({ preventScroll: true });
  }
}
