"""Plain tables for a terminal. Every cell is shown as text, whatever it holds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

from bowlgame.text import printable
from bowlgame.views.tables import Table, cell_text

_WIDEST_CELL = 34


@lru_cache(maxsize=4096)
def fitted(text: str, width: int) -> str:
    """Exactly so many columns wide."""
    text = printable(text)
    if cell_len(text) > width:
        text = set_cell_size(text, width - 1).rstrip() + "…"
    return text + " " * (width - cell_len(text))


def draw_table(
    titles: Sequence[str], rows: Sequence[Sequence[object]], text_columns: Sequence[int] = (0,)
) -> str:
    """Text stands left and figures right. The widest text gives way to fit 80 columns."""
    lines = [
        ["–" if value is None else printable(str(value)) for value in row]
        for row in (titles, *rows)
    ]
    widths = [min(_WIDEST_CELL, max(map(cell_len, column))) for column in zip(*lines, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > 80:
        widest = max(text_columns, key=widths.__getitem__)
        if widths[widest] <= 10:
            break
        widths[widest] -= 1
    lines.insert(1, ["─" * width for width in widths])
    return "\n".join(
        "  ".join(
            fitted(cell, width) if column in text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in lines
    )


def draw_tables(tables: Iterable[Table], lang: str) -> str:
    def drawn(table: Table) -> str:
        rows = [[cell_text(cell, lang) for cell in row] for row in table.rows]
        return (
            printable(table.caption)
            + "\n"
            + draw_table(table.titles, rows, table.text_columns or [0])
        )

    return "\n\n".join(drawn(table).lstrip("\n") for table in tables if table.rows)
