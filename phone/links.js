// Links that would load another document, which would end Python: downloads, and the board.
import { handOver } from "./sharing.js";
import { exchange, ROOT } from "./local.js";
import { causeOf, notify, words } from "./notices.js";

async function download(link) {
  const notice = notify(words("working"), { isGood: true, stays: true });
  const { ok, headers, bytes } = await exchange(link.href);
  notice.remove();
  if (!ok) return notify(causeOf({ text: new TextDecoder().decode(bytes) }));
  const [, name] = headers["content-disposition"].match(/"(.*)"/);
  const isHandedOver = await handOver(
    new File([bytes], name, { type: headers["content-type"].split(";")[0] })
  );
  if (!isHandedOver || link.pathname !== `${ROOT}/export.sqlite`) return;
  await exchange(link.href, { method: "POST", body: "{}" });
  dispatchEvent(new CustomEvent("saved-late", { detail: {} }));
}

export function interceptLinks() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[download], a[data-board]");
    if (!link) return;
    event.preventDefault();
    if (link.matches("[download]")) download(link);
    else open(link.href, "board");
  });
}
