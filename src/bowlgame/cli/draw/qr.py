"""A QR code in the terminal: black on white, whatever the terminal's own colours are."""

from itertools import zip_longest

import segno
from rich.console import Console
from rich.text import Text

_QUIET_ZONE = 4
_COLOURS = ("color(231)", "color(16)")  # white and black: themes redefine only the first sixteen


def print_qr(text: str, error: str = "l") -> None:
    code = segno.make_qr(text, error=error, encoding="utf-8", boost_error=error == "l")
    # rich also colours a Windows console that knows no escape codes. These colours are no
    # decoration, so NO_COLOR does not apply.
    console = Console(no_color=False)
    if not console.color_system:
        code.terminal(compact=True, border=_QUIET_ZONE)
        return
    rows = [list(row) for row in code.matrix_iter(border=_QUIET_ZONE)]
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0]):
        line = Text()
        for top, bottom in zip(upper, lower, strict=True):
            # The background fills a cell, whereas a font's blocks may leave gaps.
            line.append(" " if top == bottom else "▄", f"{_COLOURS[bottom]} on {_COLOURS[top]}")
        console.print(line, soft_wrap=True)
