// Forms that post JSON. Their method is "dialog", so that nothing happens before this has loaded.
//   data-post     the address              data-body  fixed values
//   data-all      send every field, and not just the changed ones
//   data-was      also send what each changed field held, so that a newer value is not overwritten
//   data-ask      a question to ask first  data-key   tells it from others of its address
//   data-repeats  each tap is another entry, and the fields stay as they are
//   data-ticks    each tick is saved at once
//   data-saves-on-leaving  a link to another page saves what is typed in it
//   data-direct   it is sent once, and never later
// On a button, data-only sends its values in place of the fields.
// On a field, data-with names another that must not have changed either, as a score's name.
// On a field, data-label is what it adds to the name of a tap that waits.
import { draftKey, draftOf, keepDraft } from "./drafts.js";
import { fieldsIn, savedValueOf, setField, valueOf } from "./morph.js";
import { causeOf, notify, words } from "./notices.js";
import { send } from "./outbox.js";
import { goOrRefresh, refresh, visit } from "./pages.js";
import { LONG_PATIENCE, request } from "./request.js";
import { forget } from "./stored.js";
import { ask } from "./taps.js";

const busy = new WeakSet();

// A radio group's value is that of its ticked button; a checkbox without a tick holds "".
export function values(form, read = valueOf) {
  const found = {};
  for (const field of form.querySelectorAll("[name]:not(button, :disabled)")) {
    const value = read(field);
    if (value === false) found[field.name] ??= "";
    else found[field.name] = value === true ? field.value : value;
  }
  return found;
}

export function bodyOf(form, button) {
  const { body, all, was } = form.dataset;
  const fixed = JSON.parse(body ?? "{}");
  if (button?.dataset.only) return { ...fixed, ...JSON.parse(button.dataset.only) };
  const before = values(form, savedValueOf);
  // The other fields may be stale: another device may have saved them since this page was loaded.
  const fields = Object.entries(values(form)).filter(
    ([name, value]) => all === "" || value !== before[name]
  );
  const seen = fields.flatMap(([name]) => [name, form.elements[name].dataset?.with ?? name]);
  if (was === "") fixed.was = Object.fromEntries(seen.map((name) => [name, before[name]]));
  if (button?.name) fields.push([button.name, button.value]);
  return { ...fixed, ...Object.fromEntries(fields) };
}

function labelOf(form, button) {
  const named = [form, form.querySelector("[data-label]:checked"), button];
  const label = named
    .map((each) => each?.dataset.label)
    .filter(Boolean)
    .join(": ");
  return label || document.querySelector("h1").textContent.trim();
}

// Tells what the answer says, and shows what follows from it, unless the user has moved on.
export async function follow({ message, stays, undo, then }, during = visit()) {
  const takeBack = async () => {
    const answer = await send({ ...undo, label: words("undo") });
    if (answer.ok) follow(answer.body);
  };
  if (message) notify(message, { isGood: true, stays, action: undo && [words("undo"), takeBack] });
  await goOrRefresh(during === visit() && then);
}

// For a file, or for what must not happen later, when nobody expects it any more.
export async function sendDirectly(url, body) {
  const notice = notify(words("working"), { isGood: true, stays: true });
  const answer = await request(url, { method: "POST", body }, LONG_PATIENCE);
  notice.remove();
  if (answer?.ok) await follow(JSON.parse(answer.text));
  else notify(causeOf(answer));
}

async function save(form, body, label, fields) {
  const [during, key, sent] = [visit(), draftKey(form), fields.map(valueOf)];
  const draft = form.matches("[data-repeats]") ? null : [key, draftOf(form)];
  for (const notice of document.querySelectorAll(".notice"))
    if (notice.dataset.form === key) notice.remove();
  // The Undo of an earlier entry must not pass for that of this one.
  document.querySelector(".notice.passing")?.remove();
  forget(key);
  const answer = await send({ url: form.dataset.post, body, label, draft });
  if (answer.ok || form.matches("[data-ticks]")) {
    fields.forEach((field, at) => setField(field, valueOf(field), sent[at]));
  }
  if (answer.ok) {
    if (draft && form.isConnected) keepDraft(form);
    return follow(answer.body, during);
  }
  if (answer.body.code !== "stale-revision" && !form.matches("[data-ticks]")) return;
  await refresh(true);
  if (draft && form.isConnected) keepDraft(form);
}

async function submit(event) {
  const { target: form, submitter: button } = event;
  if (!form.dataset.post) return;
  event.preventDefault();
  if (busy.has(form)) return notify(words("underWay"), { isGood: true });
  const question = button?.dataset.ask ?? form.dataset.ask;
  if (question && !(await ask(question))) return;
  const [body, label] = [bodyOf(form, button), labelOf(form, button)];
  if (form.matches("[data-repeats]")) {
    form.closest("dialog")?.close();
    save(form, body, label, []);
    return form
      .querySelectorAll("[data-resets]")
      .forEach((field) => (field.value = field.defaultValue));
  }
  busy.add(form);
  form.style.opacity = 0.55;
  if (form.matches("[data-direct]")) await sendDirectly(form.dataset.post, JSON.stringify(body));
  else await save(form, body, label, fieldsIn(form));
  busy.delete(form);
  form.style.opacity = "";
}

function saveTicks(form, ticks, label) {
  const body = Object.fromEntries(ticks.map((tick) => [tick.name, tick.value]));
  for (const tick of ticks) tick.checked = true;
  save(
    form,
    body,
    label,
    fieldsIn(form).filter((field) => field.name in body)
  );
}

export function runForms() {
  addEventListener("submit", submit);
  addEventListener("saved-late", ({ detail }) => follow({ ...detail, then: null }));
  addEventListener("change", async ({ target }) => {
    if (target.form?.matches("[data-ticks]"))
      saveTicks(target.form, [target], target.dataset.label);
    if (!target.matches("[data-upload]") || !target.files.length) return;
    await sendDirectly(target.dataset.upload, target.files[0]);
    target.value = "";
  });
  addEventListener("click", ({ target }) => {
    const unsaved = target.closest("a") && document.querySelector("[data-saves-on-leaving]:valid");
    if (unsaved && !busy.has(unsaved)) unsaved.requestSubmit();
    const button = target.closest("[data-tick-all]");
    const ticks = button?.form.querySelectorAll(`[value="${button.dataset.tickAll}"]`);
    if (ticks) saveTicks(button.form, [...ticks], button.textContent.trim());
  });
  // A browser cannot point at a field that is folded away, and would just do nothing.
  addEventListener(
    "invalid",
    ({ target }) => target.closest("details")?.setAttribute("open", ""),
    true
  );
}
