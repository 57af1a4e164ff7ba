// A tap on a column's title sorts by it: figures from the highest, and names from A.

function compare(one, other) {
  const areNumbers = !isNaN(one) && !isNaN(other);
  return areNumbers ? one - other : one.localeCompare(other, document.documentElement.lang);
}

export function runSorting() {
  addEventListener("click", ({ target }) => {
    const title = target.closest("[data-sort]")?.closest("th");
    if (!title) return;
    const table = title.closest("table");
    const rises = title.ariaSort ? title.ariaSort === "descending" : title.matches(".text");
    for (const other of table.querySelectorAll("[aria-sort]")) other.removeAttribute("aria-sort");
    title.setAttribute("aria-sort", rises ? "ascending" : "descending");
    const orderOf = (row) => row.cells[title.cellIndex].dataset.order;
    const rows = [...table.tBodies[0].querySelectorAll("tr:not(.sum)")];
    // What is not known comes last either way.
    rows.sort(
      (a, b) => !orderOf(a) - !orderOf(b) || compare(orderOf(a), orderOf(b)) * (rises ? 1 : -1)
    );
    table.tBodies[0].prepend(...rows);
  });
}
