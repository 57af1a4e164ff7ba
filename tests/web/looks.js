// What is wrong with the looks of a page, as a list of sentences.
({ inBox, target }) => {
  const faults = [];
  const isShown = (element) => element.checkVisibility() && !element.closest(".hidden");
  const rectsOf = (node, start = 0, end = node.length) => {
    const range = document.createRange();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((rect) => rect.width > 0.5);
  };
  const sticksOut = (a, b) => a.left < b.left - 1 || a.right > b.right + 1;
  const sticksOutBelow = (a, b) =>
    a.top + a.height / 4 < b.top || a.bottom - a.height / 4 > b.bottom;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 3;

  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const {
      currentNode: node,
      currentNode: { parentElement: parent, data },
    } = walker;
    if (!data.trim() || !isShown(parent) || parent.closest("svg, textarea, select")) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (size < (parent.closest(".box, .sheet thead") ? inBox : 14))
      faults.push(`${size}px: ${data}`);
    for (const word of data.matchAll(/[\p{L}\d]+/gu)) {
      const [first, ...rest] = rectsOf(node, word.index, word.index + word[0].length);
      if (rest.some((rect) => rect.top > first.top + first.height / 2))
        faults.push(`broken word: ${word[0]}`);
    }
    const frame = parent.closest("figure, td, th, li, .row, button, .button, .tiles a");
    const room = frame?.getBoundingClientRect();
    for (const rect of frame && !parent.closest(".brief") ? rectsOf(node) : []) {
      if (sticksOut(rect, room) || sticksOutBelow(rect, room)) faults.push(`cut off: ${data}`);
      if (frame.matches("figure")) texts.push([rect, data]);
    }
  }
  for (const figure of [...document.querySelectorAll(".picture figure")].filter(isShown)) {
    const [room, drawing] = [figure, figure.querySelector("svg")].map((each) =>
      each?.getBoundingClientRect()
    );
    if (drawing?.width) texts.push([drawing, "the drawing"]);
    if (drawing?.width && (drawing.height < 12 || drawing.bottom > room.bottom + 1))
      faults.push("drawing cut off");
    const field = figure.closest(".field, .glance")?.getBoundingClientRect();
    if (field && room.bottom > field.bottom + 1) faults.push(`hidden: ${figure.textContent}`);
  }
  texts.forEach(([rect, text], at) => {
    for (const [other, own] of texts.slice(0, at))
      if (overlap(rect, other)) faults.push(`${text} overlaps ${own}`);
  });
  for (const element of document.querySelectorAll("html, .scroll, .field, .list, .glance")) {
    if (element.scrollWidth > element.clientWidth + 1)
      faults.push(`scrolls sideways: ${element.className}`);
  }
  for (const control of [...document.querySelectorAll("a, button, summary, input, select")].filter(
    isShown
  )) {
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < target - 0.5)
      faults.push(`target of ${width}x${height}: ${control.outerHTML}`);
  }
  return [...new Set(faults.map((fault) => fault.replace(/\s+/g, " ").slice(0, 100)))];
};
