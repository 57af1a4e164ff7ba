// Small aids: copying, printing, dialogs, and what Enter does in a field.
import { causeOf, notify } from "./notices.js";
import { request } from "./request.js";

// The clipboard's own interface does not exist over plain HTTP.
function copy(button) {
  const text = button.closest("details").querySelector("textarea");
  if ("share" in button.dataset && navigator.share)
    return navigator.share({ text: text.value }).catch(() => {}); // the user has closed the sheet
  text.select();
  text.setSelectionRange(0, text.value.length);
  if (document.execCommand("copy")) notify(button.dataset.copy, { isGood: true });
}

async function openDialog(link) {
  const dialog = document.querySelector("#aside");
  const answer = await request(`${link.href}&part`);
  if (!answer?.ok) return notify(causeOf(answer));
  dialog.innerHTML = answer.text;
  if (dialog.isConnected && !dialog.open) dialog.showModal();
}

// Enter goes on to the next score, and the arrows go up and down a grid's column.
function neighbour(field, key) {
  const cell = field.closest(".grid td");
  if (key === "Enter" && (cell || field.matches("[data-next]"))) {
    const follows = (other) =>
      field.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (field.matches(".half")) return [...field.form.querySelectorAll(".half")].find(follows);
    const inRow = cell?.closest(".roster")
      ? null
      : cell?.nextElementSibling?.querySelector("input:not([inputmode])");
    return inRow ?? [...field.form.querySelectorAll("[data-next]")].find(follows);
  }
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!step || !cell?.cellIndex) return null;
  const rows = [...field.form.querySelectorAll("tbody tr")];
  const place = [...cell.children].indexOf(field);
  return rows[rows.indexOf(cell.parentElement) + step]?.cells[cell.cellIndex].children[place];
}

export function runHelpers() {
  document.documentElement.classList.toggle("can-share", "share" in navigator);
  addEventListener("click", (event) => {
    const target = event.target.closest("a, button, input") ?? event.target;
    if (target.matches("[data-print]")) print();
    if (target.matches("[data-copy]")) copy(target);
    if (target.matches("#aside [data-close]")) target.closest("dialog").close();
    if (target.matches("[data-dialog]")) {
      event.preventDefault();
      openDialog(target);
    }
  });

  addEventListener("keydown", (event) => {
    const field = event.target;
    if (!field.matches("input")) return;
    // In such a form, Enter presses the button that data-enter names, and never sends the form.
    if (event.key === "Enter" && field.form?.matches("[data-no-enter]")) {
      event.preventDefault();
      return field.dataset.enter
        ? document.getElementById(field.dataset.enter).click()
        : field.blur();
    }
    const next = neighbour(field, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
}
