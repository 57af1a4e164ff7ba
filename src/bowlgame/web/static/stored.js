// Values that outlive a page. A browser may refuse to store them, and then they do not.
// The board uses this file, so it stays within ES2017.

function attempt(work) {
  try {
    return work();
  } catch (error) {
    return null;
  }
}

export const load = (key) => attempt(() => JSON.parse(localStorage.getItem(key)));
export const store = (key, value) =>
  attempt(() => localStorage.setItem(key, JSON.stringify(value)));
export const forget = (key) => attempt(() => localStorage.removeItem(key));
export const keysFrom = (start) =>
  (attempt(() => Object.keys(localStorage)) || []).filter((key) => key.startsWith(start)).sort();

// crypto.randomUUID does not exist over plain HTTP.
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
