// The screen before the first page, and the few texts that are needed before Python runs.
import { TEXTS } from "./build.js";
import { load } from "./stored.js";

const wanted = [load("cookies")?.lang, ...navigator.languages.map((tag) => tag.split("-")[0])];
export const lang = wanted.find((each) => each in TEXTS) ?? "en";
export const text = (name) => TEXTS[lang][name] ?? TEXTS.en[name];

const splash = document.querySelector("#splash");
const [progress, message, button] = splash.querySelectorAll("progress, p, button");

// Without a share, it is not known how long it takes.
export function showProgress(words, share) {
  message.textContent = words;
  [progress.hidden, button.hidden] = [false, true];
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

// Resolves once its button is tapped.
export function stopAt(words, label) {
  if (!splash.isConnected) document.body.replaceChildren(splash);
  [message.textContent, button.textContent] = [words, label];
  [progress.hidden, button.hidden] = [true, false];
  return new Promise((resume) => (button.onclick = resume));
}
