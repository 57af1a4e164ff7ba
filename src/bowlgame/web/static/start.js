// The start page: searching the games, and taking over another club's.
import { goOn } from "./forms.js";
import { notify } from "./net.js";

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace("ß", "ss");

export function runStart(search) {
  search.addEventListener("input", () => {
    const words = plain(search.value).split(/\s+/);
    const cards = [...document.querySelectorAll("[data-search]")];
    const fits = (text) => words.every((word) => plain(text).includes(word));
    // The rules count only where no name fits.
    const named = cards.filter((card) => fits(card.querySelector("strong").textContent));
    const found = named.length ? named : cards.filter((card) => fits(card.dataset.search));
    for (const card of cards) card.hidden = !found.includes(card);
    for (const shelf of document.querySelectorAll("[data-shelf]")) {
      shelf.hidden = !shelf.querySelector(".game:not([hidden])") || Boolean(search.value && shelf.querySelector("#recent"));
    }
    document.querySelector(".jumps").hidden = Boolean(search.value);
    document.querySelector("#none-found").hidden = found.length > 0;
  });

  document.querySelector("[data-upload]")?.addEventListener("change", async ({ target }) => {
    const answer = await fetch(target.dataset.upload, { method: "POST", body: target.files[0] }).catch(() => null);
    const body = (await answer?.json()) ?? { message: target.dataset.failed };
    target.value = "";
    if (answer?.ok) goOn(body);
    else notify(body.message);
  });
}
