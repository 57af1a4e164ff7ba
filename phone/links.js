// Links that would load another document, which would end Python: downloads, and the board.
import { exchange, ROOT } from "./local.js";
import { causeOf, notify, words } from "./notices.js";

async function handOver(file) {
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      // A browser may refuse this kind of file, or a tap that is too long ago.
      if (error.name === "AbortError") return false;
    }
  }
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return true;
}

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
