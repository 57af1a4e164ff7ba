// The import page. The file stays in the browser, and is sent again with each change of its reading.
import { goOn } from "./forms.js";
import { address, notify } from "./net.js";

export function runImport(form) {
  const picker = form.querySelector("[type=file]");
  const preview = form.querySelector("#preview");
  const busy = form.querySelector("#reading");
  let toldRoles = new Set();
  let latest = 0;

  async function send(step) {
    const query = new URLSearchParams(new FormData(form));
    query.set("name", picker.files[0].name);
    for (const { value, dataset } of preview.querySelectorAll("[data-title]")) {
      if (toldRoles.has(value)) query.append("column", `${value}=${dataset.title}`);
    }
    const own = ++latest;
    busy.hidden = false;
    form.querySelector(".wide")?.setAttribute("disabled", "");
    const answer = await fetch(address(`/import/${step}?${query}`), { method: "POST", body: picker.files[0] }).catch(() => null);
    const text = await answer?.text().catch(() => null);
    if (own !== latest) return null;
    busy.hidden = true;
    notify(!text ? form.dataset.failed : answer.ok ? "" : JSON.parse(text).message);
    if (step === "store" && !answer?.ok) form.querySelector(".wide").disabled = false;
    return answer?.ok ? text : null;
  }

  form.addEventListener("change", async ({ target }) => {
    if (target.name === "skip") return;
    if (target === picker || target.name === "worksheet") toldRoles = new Set();
    if (target === picker) preview.replaceChildren();
    if (target.dataset.title) toldRoles.add(target.value).add(target.dataset.role).delete("");
    const html = picker.files.length && (await send("preview"));
    if (html) preview.innerHTML = html;
  });

  // After going back, the file is there before this script.
  if (picker.files.length) picker.dispatchEvent(new Event("change", { bubbles: true }));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = await send("store");
    if (text) goOn(JSON.parse(text));
  });
}
