// Requests that survive a shaky network, and the notice that reports a refusal.
import { request } from "./request.js";

const PAUSE = 1000;

// crypto.randomUUID does not exist over plain HTTP.
export function requestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The HTML of a part of a page, or null. It waits out an outage for as long as it is wanted.
export async function getPart(url, isWanted) {
  while (isWanted()) {
    const answer = await request(url).catch(() => null);
    if (answer) return answer.ok && isWanted() ? answer.text : null;
    await pause();
  }
  return null;
}

function pause() {
  return new Promise((resume) => setTimeout(resume, PAUSE));
}

// The server says under which path the pages live.
export const address = (path) => document.body.dataset.root + path;

// Tries until the server answers. That is safe, as each request_id counts once.
export async function post(url, fields) {
  const body = { request_id: requestId(), ...fields };
  const headers = { "Content-Type": "application/json" };
  for (let failed = false; ; failed = true) {
    try {
      const { ok, text } = await request(url, { method: "POST", headers, body: JSON.stringify(body) });
      if (failed) notify("");
      return { ok, body: JSON.parse(text) };
    } catch {
      notify(document.body.dataset.unreachable);
      await pause();
    }
  }
}

export async function startMatch(body) {
  const answer = await post(address("/api/matches"), body);
  // The same rematch was started before and is done with, so this is the one after it.
  if (answer.ok && (answer.body.over || answer.body.void)) {
    return startMatch({ ...body, request_id: `rematch after ${answer.body.id} ${answer.body.date}` });
  }
  if (answer.ok) location.assign(address(`/matches/${answer.body.id}/score`));
  else notify(answer.body.message);
  return answer.ok;
}

let fading;

// Good news goes away by itself, unless there is something to read in it.
export function notify(message, isGood = false, stays = false) {
  const notice = document.querySelector("#notice");
  notice.textContent = message;
  notice.hidden = !message;
  notice.classList.toggle("good", isGood);
  notice.onclick = () => notify("");
  clearTimeout(fading);
  if (isGood && !stays) fading = setTimeout(() => notify(""), 4000);
}
