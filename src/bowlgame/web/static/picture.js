// Draws a report for a chat: upright, with type that can be read before the picture is opened.
const [WIDTH, MARGIN, GAP, TYPE] = [1080, 48, 28, 44];
const [INK, SOFT, BAND, STRIPE] = ["#17241f", "#4b5a53", "#14463a", "#f1ede2"];

export function drawPicture(canvas) {
  const { title, lead, tables } = JSON.parse(canvas.dataset.picture);
  const pen = canvas.getContext("2d");
  // The height is known only at the end, and setting it clears the canvas.
  const strokes = [];
  let top = 0;

  const font = (size, isBold) => `${isBold ? 700 : 400} ${size}px system-ui, sans-serif`;
  const widthOf = (text, style) => ((pen.font = style), pen.measureText(text).width);

  function wrapped(text, style, width) {
    const lines = [""];
    for (const word of text.match(/[^ -]*[ -]|[^ -]+/g) ?? []) {
      if (lines.at(-1) && widthOf((lines.at(-1) + word).trimEnd(), style) > width) lines.push("");
      lines[lines.length - 1] += word;
    }
    return lines.map((line) => line.trimEnd());
  }

  // Each cell is a text with its left edge, its width and its side.
  function row(cells, size, { isBold, ink = INK, ground, padding = 10 }) {
    const [style, from, step] = [font(size, isBold), top, Math.round(1.2 * size)];
    const lines = cells.map(({ text, width }) => wrapped(text, style, width));
    const height = Math.max(...lines.map((own) => own.length)) * step + 2 * padding;
    top += height;
    strokes.push(() => {
      pen.fillStyle = ground ?? "transparent";
      pen.fillRect(0, from, WIDTH, height);
      Object.assign(pen, { fillStyle: ink, font: style, textBaseline: "middle" });
      cells.forEach(({ left, width, isRight }, column) => {
        pen.textAlign = isRight ? "right" : "left";
        lines[column].forEach((line, at) =>
          pen.fillText(
            line,
            isRight ? left + width : left,
            from + padding + (at + 0.5) * step,
            width
          )
        );
      });
    });
  }

  const across = (text) => [{ text, left: MARGIN, width: WIDTH - 2 * MARGIN }];

  // Figures get the room that they need, and texts share the rest.
  function columnsOf({ rows, texts }) {
    const needs = rows[0].cells.map((_, at) =>
      Math.ceil(
        Math.max(...rows.map((own, n) => widthOf(own.cells[at], font(n ? TYPE : 0.7 * TYPE, true))))
      )
    );
    const room = WIDTH - 2 * MARGIN - GAP * (needs.length - 1);
    const widths = [...needs];
    for (let over = needs.reduce((a, b) => a + b) - room; over > 0; over -= 4) {
      const flexible = texts.length ? texts : [...widths.keys()];
      widths[flexible.reduce((a, b) => (widths[b] > widths[a] ? b : a))] -= 4;
    }
    widths[texts[0] ?? 0] += room - widths.reduce((a, b) => a + b);
    let left = MARGIN;
    return widths.map((width, at) => {
      left += width + GAP;
      return { left: left - width - GAP, width, isRight: !texts.includes(at) };
    });
  }

  row(across(title), 54, { isBold: true, ink: "#fff", ground: BAND, padding: 32 });
  top += 16;
  for (const line of lead) row(across(line), 40, { padding: 6 });
  for (const table of tables) {
    const [columns, [titles, ...rows]] = [columnsOf(table), table.rows];
    const cellsOf = ({ cells }) => cells.map((text, at) => ({ text, ...columns[at] }));
    top += 20;
    if (table.caption) row(across(table.caption), TYPE, { isBold: true });
    if (titles.cells.some(Boolean)) row(cellsOf(titles), 0.7 * TYPE, { ink: SOFT, padding: 6 });
    rows.forEach((own, at) => row(cellsOf(own), TYPE, { ...own, ground: at % 2 ? null : STRIPE }));
  }
  Object.assign(canvas, { width: WIDTH, height: top + MARGIN });
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, WIDTH, canvas.height);
  for (const stroke of strokes) stroke();
}
