// What the pages tell their user. Bad news stays until it is closed, and good news goes by itself.

const SECONDS_OF_GOOD_NEWS = 5;

// The server puts the words into each page, in its language.
export const words = (name) => document.querySelector("#words").dataset[name];

// `action` is a label, and what a tap on it does.
export function notify(message, { isGood = false, stays = !isGood, action } = {}) {
  const notices = document.querySelector("#notices");
  const notice = document.querySelector("#notice").content.firstElementChild.cloneNode(true);
  const [act, close] = notice.querySelectorAll("button");
  notice.querySelector("p").textContent = message;
  notice.classList.add(isGood ? "good" : "bad", stays ? "stays" : "passing");
  act.hidden = !action;
  act.textContent = action?.[0] ?? "";
  act.onclick = () => (notice.remove(), action[1]());
  close.onclick = () => notice.remove();
  for (const earlier of [...notices.children]) {
    const isRepeated =
      earlier.matches(":not(.lost)") && earlier.querySelector("p").textContent === message;
    if (earlier.matches(".passing") || isRepeated) earlier.remove();
  }
  notices.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  if (!stays) setTimeout(() => notice.remove(), SECONDS_OF_GOOD_NEWS * 1000 * (action ? 2 : 1));
  return notice;
}

// Only the notice of a tap that was lost follows its reader to the next page.
export function clearNotices() {
  for (const notice of document.querySelectorAll(".notice:not(.lost)")) notice.remove();
}

// The message of a refusal, or that no answer came.
export function causeOf(answer) {
  try {
    return JSON.parse(answer.text).message;
  } catch {
    return words("noAnswer");
  }
}
