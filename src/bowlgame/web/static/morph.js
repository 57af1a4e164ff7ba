// Makes an element equal to a newer one, and keeps what its user has typed, opened or scrolled.
// The children of an element with data-own are a script's, and stay.
// The board uses this file, so it stays within ES2017.

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

export function valueOf(field) {
  return isTick(field) ? field.checked : field.value;
}

// What the server has said that the field holds.
export function savedValueOf(field) {
  if (isTick(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  const option = Array.from(field.options).find((each) => each.defaultSelected) || field.options[0];
  return option ? option.value : "";
}

export function setField(field, value, saved) {
  if (isTick(field)) field.defaultChecked = saved;
  else if (field.options)
    Array.from(field.options).forEach((each) => (each.defaultSelected = each.value === saved));
  else field.defaultValue = saved;
  if (valueOf(field) !== value) field[isTick(field) ? "checked" : "value"] = value;
}

export function fieldsIn(element) {
  return Array.from(
    element.querySelectorAll("input:not([type=hidden]):not([type=file]), select, textarea")
  );
}

// With `givesWay`, what was typed is replaced where the server's value has changed.
export function morph(old, next, givesWay) {
  const focused = document.activeElement;
  const typed = fieldsIn(old)
    .map((field) => [field, valueOf(field), savedValueOf(field)])
    .filter(([, value, saved]) => value !== saved);
  morphNode(old, next);
  const isKept = ([field, , saved]) => !givesWay || savedValueOf(field) === saved;
  const kept = typed.filter(isKept);
  for (const field of fieldsIn(old).filter((each) => !old.contains(each.closest("[data-own]")))) {
    const saved = savedValueOf(field);
    if (valueOf(field) !== saved && !kept.some(([own]) => own === field))
      setField(field, saved, saved);
  }
  for (const [field, value, saved] of kept) setField(field, value, saved);
  if (focused && focused !== document.activeElement && old.contains(focused))
    focused.focus({ preventScroll: true });
}

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const naming = ["id", "name", "data-key", "data-post"].map((name) => node.getAttribute(name));
  return [node.nodeName, node.type === "radio" && node.value, ...naming].join();
}

function morphNode(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.hasAttribute("data-own") || old.isEqualNode(next)) return;
  // Styles come only from scripts, and a reader opens and closes what is folded.
  const isServers = ({ name }) => name !== "open" && name !== "style";
  for (const { name } of Array.from(old.attributes).filter(isServers)) {
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of Array.from(next.attributes).filter(isServers)) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, next);
}

function morphChildren(old, next) {
  let at = old.firstChild;
  for (const child of Array.from(next.childNodes)) {
    const key = keyOf(child);
    let twin = at;
    while (twin && keyOf(twin) !== key) twin = twin.nextSibling;
    if (twin && twin === at) at = at.nextSibling;
    else old.insertBefore(twin || child, at);
    if (twin) morphNode(twin, child);
  }
  while (at) {
    const surplus = at;
    at = at.nextSibling;
    old.removeChild(surplus);
  }
}
