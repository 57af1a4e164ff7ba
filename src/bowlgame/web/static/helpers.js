// Small aids on the club's pages: copying, ticking everybody, moving on with Enter, and dialogs.
import { getPart, notify } from "./net.js";
import { REST_AFTER_CHANGE, rest, showDialog } from "./taps.js";

// The clipboard's own interface does not exist over plain HTTP.
function copy(button) {
  const text = button.closest(".chat").querySelector("textarea");
  text.select();
  text.setSelectionRange(0, text.value.length);
  if (document.execCommand("copy")) notify(button.dataset.copy, true);
}

async function openDialog(link) {
  const dialog = document.querySelector("#aside");
  const html = await getPart(`${link.href}&part`, () => !dialog.open);
  if (!html) return;
  dialog.innerHTML = html;
  showDialog(dialog);
}

// Enter goes on to the next score, and the arrows go up and down a grid's column.
function neighbour(field, key) {
  const cell = field.closest(".grid td");
  if (key === "Enter" && (cell || field.matches("[data-next]"))) {
    const follows = (other) => field.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    const inRow = cell?.nextElementSibling?.querySelector("input:not([inputmode])");
    return inRow ?? [...field.form.querySelectorAll("[data-next]")].find(follows);
  }
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!step || !cell?.cellIndex) return null;
  const rows = [...field.form.querySelectorAll("tbody tr")];
  return rows[rows.indexOf(cell.parentElement) + step]?.cells[cell.cellIndex].firstElementChild;
}

export function runHelpers() {
  addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("[data-print]")) print();
    if (target.matches("[data-copy]")) copy(target);
    if (target.matches("#aside [data-close]")) target.closest("dialog").close();
    if (target.matches("[data-tick-all]")) {
      for (const tick of target.form.querySelectorAll(`[value="${target.dataset.tickAll}"]`)) tick.checked = true;
    }
    if (target.matches("[data-show]")) target.form.classList.toggle(target.dataset.show, target.checked);
    if (target.matches("[data-dialog]")) {
      event.preventDefault();
      openDialog(target);
    }
  });

  addEventListener("saved", ({ target }) => {
    target.closest("dialog")?.close();
    rest(REST_AFTER_CHANGE);
  });

  addEventListener("keydown", (event) => {
    const next = event.target.matches("input") && neighbour(event.target, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
}
