// The board. It makes the type on the TV as large as it can be without scrolling.
// TVs have old browsers, so this and all that it imports stays within ES2017.
import { Live } from "./live.js";

function fit(element) {
  const overflows = () =>
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  element.style.fontSize = "";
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
  element.style.fontSize = `${small}px`;
}

function fitAll() {
  document.querySelectorAll("[data-fit]").forEach(fit);
}

new Live(document.querySelector("[data-live]")).onChange = fitAll;
addEventListener("resize", fitAll);
fitAll();
// Only the laptop itself has this: over plain HTTP, the TV must be told not to sleep.
if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(() => {});
