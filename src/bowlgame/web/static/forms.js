// Forms that post JSON. Their method is "dialog", so that nothing happens before this has loaded.
//   data-post   the address              data-body  fixed values
//   data-all    send every field, and not just the changed ones
//   data-was    also send what each changed field held, so that a newer value is not overwritten
//   data-guard  leaving the page with unsaved changes asks first
//   data-ask    a question to ask first  data-then  where to go afterwards; "stay" loads nothing
// On a button, data-only sends its values in place of the fields.
// On a field, data-with names another that must not have changed either, as a score's name.
// On a field, data-keep names it, so that its text outlives the reload after another card's form.
import { notify, post } from "./net.js";
import { REST_AFTER_CHANGE, ask, rest } from "./taps.js";

const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const isField = (field) => field.name && !field.matches("button, :disabled");

// A radio group's value is that of its ticked button; a checkbox without a tick holds "".
function values(form, asLoaded) {
  const found = {};
  for (const field of [...form.elements].filter(isField)) {
    const option = field.options && [...field.options].find((each) => each.defaultSelected);
    const loaded = field.options ? (option ?? field.options[0])?.value : field.defaultValue;
    if (!isTick(field)) found[field.name] = asLoaded ? loaded : field.value;
    else if (asLoaded ? field.defaultChecked : field.checked) found[field.name] = field.value;
    else found[field.name] ??= "";
  }
  return found;
}

function bodyOf(form, button) {
  const { body, all, was } = form.dataset;
  const fixed = JSON.parse(body ?? "{}");
  if (button?.dataset.only) return { ...fixed, ...JSON.parse(button.dataset.only) };
  const before = values(form, true);
  // The other fields may be stale: another device may have saved them since this page was loaded.
  const fields = Object.entries(values(form)).filter(([name, value]) => all === "" || value !== before[name]);
  const seen = fields.flatMap(([name]) => [name, form.elements[name].dataset?.with ?? name]);
  if (was === "") fixed.was = Object.fromEntries(seen.map((name) => [name, before[name]]));
  if (button?.name) fields.push([button.name, button.value]);
  return { ...fixed, ...Object.fromEntries(fields) };
}

const keptFields = () => [...document.querySelectorAll("[data-keep]")];

let isUnsaved = false;

export function goOn({ message, then, stays }) {
  isUnsaved = false;
  if (message) sessionStorage.setItem("done", JSON.stringify({ message, stays }));
  if (then && new URL(then, location).href !== location.href) location.assign(then);
  else location.reload();
}

async function submit(event) {
  const form = event.target;
  const { post: url, then, isSending } = form.dataset;
  if (!url) return;
  event.preventDefault();
  const question = event.submitter?.dataset.ask ?? form.dataset.ask;
  if (isSending || (question && !(await ask(question)))) return;
  form.dataset.isSending = true;
  const body = bodyOf(form, event.submitter);
  // The page that follows would not have what is typed or tapped meanwhile.
  const focused = document.activeElement;
  const page = document.querySelector("main");
  page.toggleAttribute("inert", then !== "stay");
  const answer = await post(url, body);
  if (answer.ok && then !== "stay") {
    const kept = keptFields().filter((field) => field.closest("article") !== form.closest("article"));
    sessionStorage.setItem("kept", JSON.stringify(kept.map((field) => [field.dataset.keep, field.value])));
    return goOn({ then, ...answer.body });
  }
  delete form.dataset.isSending;
  page.removeAttribute("inert");
  if (!answer.ok) focused.focus({ preventScroll: true });
  notify(answer.body.message, answer.ok);
  if (answer.ok) form.dispatchEvent(new Event("saved", { bubbles: true }));
}

export function runForms() {
  addEventListener("submit", submit);
  addEventListener("input", ({ target }) => (isUnsaved ||= Boolean(target.form?.matches("[data-guard]"))));
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
  // A browser cannot point at a field that is folded away, and would just do nothing.
  addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  addEventListener("pageshow", ({ persisted }) => persisted && document.querySelector("[data-is-sending]") && location.reload());
  const kept = new Map(JSON.parse(sessionStorage.getItem("kept")));
  sessionStorage.removeItem("kept");
  for (const field of keptFields()) field.value = kept.get(field.dataset.keep) ?? "";
  const done = JSON.parse(sessionStorage.getItem("done"));
  if (!done) return;
  sessionStorage.removeItem("done");
  notify(done.message, true, done.stays);
  rest(REST_AFTER_CHANGE);
  document.querySelector("main").animate({ opacity: [0.5, 0.5] }, REST_AFTER_CHANGE); // not ready yet
}
