// What was typed and not saved comes back with its page, after a link, a reload or a closed browser.
import { fieldsIn, savedValueOf, setField, valueOf } from "./morph.js";
import { notify, words } from "./notices.js";
import { go } from "./pages.js";
import { forget, keysFrom, load, store } from "./stored.js";

const MOST_DAYS = 7;
const FORMS = "form[data-post]:not([data-repeats]), form[data-verb=join]";

const nameOf = (field) => `${field.name} ${field.type === "radio" ? field.value : ""}`;

export function draftKey(form) {
  const query = new URLSearchParams(location.search);
  for (const name of ["lang", "theme", "pins"]) query.delete(name);
  return `draft ${location.pathname}?${query} ${form.dataset.post} ${form.dataset.key}`;
}

// Each field keeps what it held before, so that a newer value is still not overwritten.
export function draftOf(form) {
  const fields = fieldsIn(form).map((field) => [
    nameOf(field),
    valueOf(field),
    savedValueOf(field),
  ]);
  return {
    time: Date.now(),
    fields: fields.filter(([name, value, saved]) => name.trim() && value !== saved),
  };
}

export function keepDraft(form) {
  const draft = draftOf(form);
  if (draft.fields.length) store(draftKey(form), draft);
  else forget(draftKey(form));
}

export function restoreDrafts() {
  const restored = [...document.querySelectorAll(FORMS)].filter(restore).map(draftKey);
  const discard = () => (restored.forEach(forget), go(location.href));
  if (!restored.length) return;
  const notice = notify(words("draftIsBack"), {
    isGood: true,
    action: [words("discard"), discard],
  });
  notice.dataset.form = restored[0];
}

function restore(form) {
  const typed = new Map(load(draftKey(form))?.fields.map(([name, ...values]) => [name, values]));
  const fields = fieldsIn(form).filter((field) => typed.has(nameOf(field)));
  for (const field of fields) {
    setField(field, ...typed.get(nameOf(field)));
    field.closest("details")?.setAttribute("open", "");
  }
  return fields.length;
}

export function runDrafts() {
  addEventListener("input", ({ target }) => target.form?.matches(FORMS) && keepDraft(target.form));
  const isOld = (key) => Date.now() - load(key)?.time > MOST_DAYS * 24 * 3600 * 1000;
  keysFrom("draft ").filter(isOld).forEach(forget);
}
