"""Writing a new file, whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bowlgame.bowlexception import BowlBookError
from bowlgame.locale import Text, os_cause


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """A draft that becomes the target once it is whole."""
    try:
        if target.exists():
            raise BowlBookError(Text("book.exists"))._in_file(target)
        with tempfile.TemporaryDirectory(dir=target.absolute().parent) as folder:
            draft = Path(folder, "draft")
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.rename(target)
    except OSError as error:
        raise BowlBookError(os_cause(error))._in_file(target) from None
