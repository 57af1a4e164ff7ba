// The board. It makes the type on the TV as large as it can be without scrolling.
// TVs have old browsers, so this and all that it imports stays within ES2017.
import { followChances } from "./chances.js";
import { Live } from "./live.js";

// Measuring is slow on a TV, so a size is kept for as long as it fits the same match.
const sizes = [];

function fit(element, index) {
  const boxes = [element, ...element.querySelectorAll("figure")];
  const isTooFull = (box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const overflows = () => boxes.some(isTooFull);
  element.style.fontSize = sizes[index] || "";
  if (getComputedStyle(element).overflowY !== "hidden") return; // a phone scrolls instead
  let large = parseFloat(getComputedStyle(element).fontSize);
  let small = 5;
  if (!overflows()) return;
  while (large - small > 0.5) {
    const size = (large + small) / 2;
    element.style.fontSize = `${size}px`;
    if (overflows()) large = size;
    else small = size;
  }
  element.style.fontSize = sizes[index] = `${small}px`;
}

// A long field has several screens, which take turns. Only the one that shows is measured.
const SECONDS_A_SCREEN = 8;
let turn = 0;

function fitAll(isNew) {
  if (isNew) sizes.length = 0;
  const screens = document.querySelectorAll("[data-screen]");
  screens.forEach((each, at) => each.classList.toggle("shown", at === turn % screens.length));
  document.querySelector("main").classList.toggle("paging", screens.length > 0);
  const shown = document.querySelector("[data-screen].shown") || document;
  shown.querySelectorAll("[data-fit]").forEach(fit);
}

setInterval(() => {
  turn += 1;
  if (document.querySelectorAll("[data-screen]").length > 1) fitAll(true);
}, SECONDS_A_SCREEN * 1000);

const live = new Live(document.querySelector("[data-live]"));
const showChances = followChances(() => fitAll(false));
live.onChange = (before) => {
  showChances();
  fitAll(before.match !== live.state.match);
};
showChances();
addEventListener("resize", () => fitAll(true));
fitAll(true);

// Only the laptop itself has this: over plain HTTP, the TV must be told not to sleep.
// A browser lets go of the lock whenever the page is hidden.
function stayAwake() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
