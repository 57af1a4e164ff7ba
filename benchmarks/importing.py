"""The peak memory of importing the export of thirty years, against that of three."""

import sys
import tempfile
from pathlib import Path

from measure import COMMAND, peak_megabytes


def main(folder: Path) -> None:
    peaks = []
    for years in (30, 3):
        book, export = folder / f"{years}.sqlite", folder / f"{years}.json"
        peak_megabytes(sys.executable, __file__, book, years)  # apart, as a child inherits our peak
        peak_megabytes(*COMMAND, "book", "export", export, "--book", book)
        peaks.append(peak_megabytes(*COMMAND, "book", "import", export, "--book", f"{book}.new"))
    long, short = peaks
    print(
        f"importing 30 years: {long / short:.2f}x ({long} MB against {short} MB); target at most 2x"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        from club import fill

        fill(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            main(Path(temporary))
