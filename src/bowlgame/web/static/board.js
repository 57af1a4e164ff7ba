// Makes the type on the TV as large as it can be without scrolling.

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

export function fitBoard(live) {
  const fitAll = () => document.querySelectorAll("[data-fit]").forEach(fit);
  fitAll();
  live.addEventListener("change", fitAll);
  addEventListener("resize", fitAll);
  // Only the laptop itself has this: over plain HTTP, the TV must be told not to sleep.
  navigator.wakeLock?.request("screen").catch(() => {});
}
