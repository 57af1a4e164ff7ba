"""The progress bar of the commands that read files or a whole book."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from bowlgame.text import printable, shortened

_SECONDS_BEFORE_BAR = 0.5


@contextmanager
def progress_bar(
    file: str, prints_rows: bool = False
) -> Iterator[Callable[[int, int], None] | None]:
    """A bar that appears once reading takes a while. Rows on the same terminal need none."""
    if not sys.stderr.isatty() or (prints_rows and sys.stdout.isatty()):
        yield None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task, started = bar.add_task(shortened(printable(file))), time.monotonic()
    with ExitStack() as shown:

        def update(done: int, size: int) -> None:
            if not bar.live.is_started and time.monotonic() - started > _SECONDS_BEFORE_BAR:
                shown.enter_context(bar)
            bar.update(task, completed=done, total=size)

        yield update
