// Hands a file to the share sheet where there is one, and otherwise downloads it.
import { causeOf, notify, words } from "./notices.js";

const hasShareSheet = () => matchMedia("(pointer: coarse)").matches && "canShare" in navigator;

// Resolves to false if the user has closed the sheet.
export async function handOver(file) {
  if (hasShareSheet() && navigator.canShare({ files: [file] })) {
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

function sendPicture(name) {
  const canvas = document.querySelector("[data-picture]");
  canvas.toBlob((png) => handOver(new File([png], name, { type: png.type })));
}

async function sendFile(link) {
  const answer = await fetch(link.href).catch(() => null);
  if (!answer) return notify(words("noAnswer"));
  if (!answer.ok) return notify(causeOf({ text: await answer.text() }));
  const [, name] = answer.headers.get("content-disposition").match(/"(.*)"/);
  const content = await answer.blob();
  handOver(new File([content], name, { type: content.type.split(";")[0] }));
}

export function runSharing() {
  addEventListener("click", (event) => {
    const target = event.target.closest("[data-send-picture], [data-sends]");
    if (target?.dataset.sendPicture) return sendPicture(target.dataset.sendPicture);
    // The phone app has taken its own downloads by now.
    if (!target || event.defaultPrevented) return;
    event.preventDefault();
    sendFile(target);
  });
}
