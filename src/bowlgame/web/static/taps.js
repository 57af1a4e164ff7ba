// A double tap counts once, and says so. Every other tap counts.
import { notify, words } from "./notices.js";

const DOUBLE_TAP = 350;
const UNSEEN_CHANGE = 600; // something else has come under the finger
const FINGER = 24;

export function guardTaps() {
  let last = { time: -Infinity };
  addEventListener(
    "click",
    (event) => {
      const control = event.target.closest("a, button, summary, label");
      const isByFinger = event.detail > 0 && !event.target.matches("input, select, textarea");
      if (!control || !isByFinger || control.matches("button[data-repeats]")) return;
      const tap = {
        time: event.timeStamp,
        x: event.clientX,
        y: event.clientY,
        what: control.textContent,
      };
      const isThere = Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER;
      if (isThere && tap.time - last.time < (tap.what === last.what ? DOUBLE_TAP : UNSEEN_CHANGE)) {
        event.preventDefault();
        event.stopImmediatePropagation();
        // Good news may have a button that takes the first tap back.
        if (!document.querySelector(".notice.passing"))
          notify(words("countedOnce"), { isGood: true });
      } else last = tap;
    },
    true
  );
}

export function ask(text) {
  const dialog = document.querySelector("#question");
  dialog.querySelector("#question-text").textContent = text;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}
