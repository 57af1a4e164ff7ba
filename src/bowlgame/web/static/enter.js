// Trades a link's secret for a cookie. A TV uses this file, so it stays within ES2017.
import { request } from "./request.js";

const form = document.querySelector("[data-enter]");
const refusal = document.querySelector("#refusal");

async function enter(link) {
  const typed = decodeURIComponent(link.trim()).replace(/^.*?\/enter#|^#/, "");
  // A chat may have taken the full stop after a link for a part of it.
  const body = JSON.stringify({ secret: typed.replace(/^([\w-]{22})[.,;:!?)]+$/, "$1") });
  const answer = await request(form.dataset.enter, { method: "POST", body });
  if (answer && answer.ok) return location.replace(JSON.parse(answer.text).then);
  form.elements.link.value = answer ? "" : link;
  refusal.textContent = answer ? JSON.parse(answer.text).message : refusal.dataset.noAnswer;
}

function takeFromAddress() {
  const { hash, pathname } = location;
  if (!hash) return;
  history.replaceState(null, "", pathname);
  enter(hash);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(form.elements.link.value);
});
addEventListener("hashchange", takeFromAddress);
document.body.classList.add("ready");
takeFromAddress();
