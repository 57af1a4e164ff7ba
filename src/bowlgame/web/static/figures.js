// Shows what the server makes of a form, or of one field, while it is typed.
//   data-shows  where to ask. The answer has HTML for each element of that data-part
import { bodyOf } from "./forms.js";
import { causeOf } from "./notices.js";
import { LONG_PATIENCE, request } from "./request.js";

const PAUSE = 200;
let timer;
let latest = 0;

async function show(source) {
  const [form, own] = [source.form ?? source, ++latest];
  const body = source.form ? { [source.name]: source.value } : bodyOf(form);
  const answer = await request(
    source.dataset.shows,
    { method: "POST", body: JSON.stringify(body) },
    LONG_PATIENCE
  );
  if (own !== latest) return;
  const parts = answer?.ok && JSON.parse(answer.text);
  form.classList.toggle("outdated", !parts);
  for (const part of form.querySelectorAll("[data-part]")) {
    if (part.dataset.part === "problem") part.textContent = parts ? "" : causeOf(answer);
    else if (parts && part.matches("input")) part.placeholder = parts[part.dataset.part] ?? "";
    else if (parts) part.innerHTML = parts[part.dataset.part] ?? "";
  }
}

// After a draft has come back, or the page has been brought up to date.
export function showFigures() {
  for (const source of document.querySelectorAll("[data-shows]")) {
    const isTyped = source.form ? source.value : Object.keys(bodyOf(source).was ?? {}).length;
    if (isTyped) show(source);
    else
      (source.form ?? source)
        .querySelectorAll("[data-own][data-part]")
        .forEach((part) => part.replaceChildren());
  }
}

export function runFigures() {
  addEventListener("refreshed", showFigures);
  addEventListener("input", ({ target }) => {
    const source = target.closest("[data-shows]");
    if (!source) return;
    clearTimeout(timer);
    timer = setTimeout(() => show(source), PAUSE);
  });
}
