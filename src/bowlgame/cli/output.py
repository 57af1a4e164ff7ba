"""Printing."""

import os
import sys
from typing import TextIO


def show(text: str, stream: TextIO) -> None:
    """For text beside the real work, which goes on although the reader has gone, as `head` does."""
    try:
        print(text, end="", file=stream, flush=True)
    except BrokenPipeError:
        silence(stream)


def silence(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(message: str) -> None:
    """Everything but results goes to standard error."""
    show(message + "\n", sys.stderr)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value))
