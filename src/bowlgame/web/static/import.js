// The pages that import a file. The file stays in the browser, and is sent again with each change of its reading.
import { sendDirectly } from "./forms.js";
import { causeOf } from "./notices.js";
import { LONG_PATIENCE, request } from "./request.js";

export function runImport(form) {
  const picker = form.querySelector("[type=file]");
  const preview = form.querySelector("#preview");
  const status = form.querySelector("#reading");
  let toldRoles = new Set();
  let latest = 0;

  function address(base) {
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    query.set("name", picker.files[0].name);
    for (const { value, dataset } of preview.querySelectorAll("select[data-title]")) {
      if (toldRoles.has(value)) query.append("column", `${value}=${dataset.title}`);
    }
    return `${base}?${query}`;
  }

  function setBusy(isBusy) {
    status.hidden = !isBusy;
    preview.querySelector(".primary")?.toggleAttribute("disabled", isBusy);
  }

  async function showPreview() {
    const own = ++latest;
    setBusy(true);
    const answer = await request(
      address(form.dataset.preview),
      { method: "POST", body: picker.files[0] },
      LONG_PATIENCE
    );
    if (own !== latest) return;
    preview.classList.toggle("problem", !answer?.ok);
    if (answer?.ok) preview.innerHTML = answer.text;
    else preview.textContent = answer ? causeOf(answer) : form.dataset.failed;
    setBusy(false);
  }

  form.addEventListener("change", ({ target }) => {
    if (target.name === "skip") return;
    if (target === picker || target.name === "worksheet") toldRoles = new Set();
    if (target === picker) preview.replaceChildren();
    if (target.dataset.title) toldRoles.add(target.value).add(target.dataset.role).delete("");
    if (picker.files.length) showPreview();
  });

  // After going back, the file is there before this script.
  if (picker.files.length) showPreview();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    setBusy(true);
    await sendDirectly(address(form.dataset.store), picker.files[0]);
    if (form.isConnected && form.matches("[data-goes-on]")) return showPreview();
    setBusy(false);
  });
}
