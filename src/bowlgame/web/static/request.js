// A request with a time limit. The board uses this file, so it stays within ES2017.

const PATIENCE = 6000;
export const LONG_PATIENCE = 180000;

// Where requests and streams go. The phone app, which has no server, puts its own here.
export const host = { request: overNetwork, EventSource: window.EventSource };

// Resolves to null if no answer came.
export const request = (url, options, patience) => host.request(url, options, patience);

async function overNetwork(url, options, patience) {
  const abort = window.AbortController && new AbortController();
  const timer = setTimeout(() => abort && abort.abort(), patience || PATIENCE);
  try {
    const response = await fetch(
      url,
      Object.assign({ cache: "no-store", signal: abort && abort.signal }, options)
    );
    const { ok, status } = response;
    return { ok, status, url: response.url, text: await response.text() };
  } catch (error) {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export function pause() {
  return new Promise((resume) => setTimeout(resume, 1000));
}

// It waits out an outage for as long as the answer is wanted.
export async function insist(url, isWanted) {
  while (isWanted()) {
    const answer = await request(url);
    if (answer) return isWanted() ? answer : null;
    await pause();
  }
  return null;
}
