// Searching the games, and building and trying one of a club's own.
import { values } from "./forms.js";
import { causeOf } from "./notices.js";
import { request } from "./request.js";

const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace("ß", "ss");

function search(text) {
  const words = plain(text).split(/\s+/);
  const games = [...document.querySelectorAll("[data-search]")];
  const fits = (own) => words.every((word) => plain(own).includes(word));
  // The rules count only where no name fits.
  const named = games.filter((game) => fits(game.querySelector("b").textContent));
  const found = named.length ? named : games.filter((game) => fits(game.dataset.search));
  for (const game of games) game.hidden = !found.includes(game);
  for (const shelf of document.querySelectorAll("[data-shelf]")) {
    shelf.hidden = !shelf.querySelector("[data-search]:not([hidden])");
  }
  document.querySelector("#shelves").hidden = Boolean(text);
  document.querySelector("#none-found").hidden = found.length > 0;
}

// An empty step takes the last one away.
function addStep(field, step) {
  const steps = field.value.split(/[\s,]+/).filter(Boolean);
  field.value = (step ? [...steps, step] : steps.slice(0, -1)).join(",");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

async function tryOut(button) {
  const answer = await request(button.dataset.try, {
    method: "POST",
    body: JSON.stringify(values(button.form)),
  });
  const trial = document.querySelector("#trial");
  trial.classList.toggle("problem", !answer?.ok);
  if (answer?.ok) trial.innerHTML = JSON.parse(answer.text).html;
  else trial.textContent = causeOf(answer);
}

export function runGames() {
  addEventListener("input", ({ target }) => target.id === "search" && search(target.value));
  addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-step]"))
      addStep(button.form.elements["option-steps"], button.dataset.step);
    if (button?.matches("[data-try]")) tryOut(button);
  });
}
