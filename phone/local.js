// Requests and streams that go to Python on this device, and not to a server.
import { load, store } from "./stored.js";
import { ask, news } from "./windows.js";

export const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

// Firefox asks its user, and nothing need wait for the answer.
let isPersistent = await navigator.storage?.persisted?.().catch(() => false);
const askToPersist = () =>
  isPersistent || navigator.storage?.persist?.().then((is) => (isPersistent = is));
askToPersist();
addEventListener("appinstalled", askToPersist);

export async function exchange(address, { method = "GET", headers, body } = {}) {
  const url = new URL(address, location).href.split("#")[0];
  const cookies = load("cookies") ?? {};
  const own = {
    "Accept-Language": navigator.languages.join(),
    Cookie: Object.entries(cookies)
      .map((pair) => pair.join("="))
      .join("; "),
    "Persistent-Storage": isPersistent ? "yes" : "no",
  };
  const bytes = body?.arrayBuffer
    ? new Uint8Array(await body.arrayBuffer())
    : new TextEncoder().encode(body);
  const answer = await ask({
    kind: "request",
    method,
    url,
    headers: { ...own, ...headers },
    body: bytes,
  });
  for (const [, text] of answer.headers.filter(([name]) => name === "set-cookie")) {
    const [, name, value] = text.match(/^([^=]+)=([^;]*)/);
    store("cookies", { ...load("cookies"), [name]: value });
  }
  const found = Object.fromEntries(answer.headers);
  if (found.location && answer.status === 303) return exchange(found.location, { headers });
  return { ok: answer.status < 400, url, headers: found, bytes: answer.body };
}

// A page and its stream often want the same after a change.
const underWay = new Map();
news.addEventListener("change", () => underWay.clear());

export function localRequest(address, options = {}) {
  const key = options.method ? Symbol() : `${address} ${options.headers?.Accept}`;
  if (underWay.has(key)) return underWay.get(key);
  const answer = exchange(address, options).then(({ ok, url, bytes }) => {
    if (underWay.get(key) === answer) underWay.delete(key);
    if (options.headers?.Accept) news.dispatchEvent(new CustomEvent("page", { detail: url }));
    return { ok, url, text: new TextDecoder().decode(bytes) };
  });
  underWay.set(key, answer);
  return answer;
}

// What an EventSource is to a server's stream.
export class LocalSource extends EventTarget {
  constructor(stream) {
    super();
    const url = stream.replace("part=stream", "part=once");
    this.look = async () => {
      const answer = await localRequest(url);
      if (answer.ok && this.pings) this.onmessage({ data: answer.text });
    };
    this.pings = setInterval(() => this.dispatchEvent(new Event("ping")), 4000);
    news.addEventListener("change", this.look);
    this.look();
  }

  close() {
    this.pings = clearInterval(this.pings);
    news.removeEventListener("change", this.look);
  }
}
