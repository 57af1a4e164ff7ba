// Against double taps: when the page changes under a finger, it takes no tap for a moment.

export const REST_AFTER_TAP = 250;
export const REST_AFTER_CHANGE = 600;

let restUntil = 0;
let timer;

export function rest(milliseconds) {
  restUntil = Math.max(restUntil, performance.now() + milliseconds);
  document.body.classList.add("resting");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("resting"), restUntil - performance.now());
}

export function showDialog(dialog) {
  dialog.showModal();
  rest(REST_AFTER_CHANGE);
}

export function ask(text) {
  const dialog = document.querySelector("#question");
  dialog.querySelector("#question-text").textContent = text;
  dialog.returnValue = "";
  showDialog(dialog);
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}

// A dialog's "close" event comes too late for a fast finger.
export function guardDialogs() {
  addEventListener("click", ({ target }) => {
    if (target.closest("#question button, [data-close], [data-save]")) rest(REST_AFTER_CHANGE);
  });
}
