// The chances, fetched once a shot is on the screen. The last ones stay until the next arrive.
// The board uses this file, so it stays within ES2017.
import { request } from "./request.js";

const PAUSE = 300;
const BETWEEN_LOOKS = 15000; // Games may be added for these players while nobody throws.

// Returns the function to call after each change.
export function followChances(onShown) {
  let last = {};
  let latest = 0;

  function show() {
    const place = document.querySelector("[data-chances]");
    if (place && place.dataset.chances === last.url) place.innerHTML = last.html;
    return place;
  }

  async function load(url, own) {
    if (own !== latest || !document.querySelector("[data-chances]")) return;
    const answer = await request(url);
    if (own !== latest) return;
    if (!answer) return setTimeout(load, 10 * PAUSE, url, own);
    last = { url, html: answer.ok ? answer.text : "" };
    show();
    onShown();
    setTimeout(load, BETWEEN_LOOKS, url, own);
  }

  return () => {
    const place = show();
    if (place) setTimeout(load, PAUSE, place.dataset.chances, ++latest);
  };
}
