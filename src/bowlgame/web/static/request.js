// A request with a time limit. The board uses this file, so it stays within ES2017.

const PATIENCE = 6000;

export async function request(url, options) {
  const abort = window.AbortController && new AbortController();
  const timer = setTimeout(() => abort && abort.abort(), PATIENCE);
  try {
    const response = await fetch(url, Object.assign({ cache: "no-store", signal: abort && abort.signal }, options));
    return { ok: response.ok, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}
