// Small aids on the club's pages: copying, ticking everybody, moving on with Enter, and the fine dialog.
import { getPart, notify } from "./net.js";
import { REST_AFTER_CHANGE, rest, showDialog } from "./taps.js";

// The clipboard's own interface does not exist over plain HTTP.
function copy(button) {
  const text = button.closest(".chat").querySelector("textarea");
  text.select();
  text.setSelectionRange(0, text.value.length);
  if (document.execCommand("copy")) notify(button.dataset.copy, true);
}

async function openFines(link) {
  const dialog = document.querySelector("#fine");
  const html = await getPart(`${link.href}&part`, () => !dialog.open);
  if (!html) return;
  dialog.innerHTML = html;
  showDialog(dialog);
}

export function runHelpers() {
  addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("[data-print]")) print();
    if (target.matches("[data-copy]")) copy(target);
    if (target.matches("#fine [data-close]")) target.closest("dialog").close();
    if (target.matches("[data-tick-all]")) {
      for (const tick of target.form.querySelectorAll(`[value="${target.dataset.tickAll}"]`)) tick.checked = true;
    }
    if (target.matches("[data-fine]")) {
      event.preventDefault();
      openFines(target);
    }
  });

  addEventListener("saved", ({ target }) => {
    target.closest("dialog")?.close();
    rest(REST_AFTER_CHANGE);
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-next]")) return;
    const fields = [...event.target.form.querySelectorAll("[data-next]")];
    const next = fields[fields.indexOf(event.target) + 1];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
}
