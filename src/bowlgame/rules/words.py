"""Options that are words and not numbers: a choice, some counts, a formula's steps, racks."""

import re
from collections.abc import Callable
from dataclasses import field
from typing import Any

from bowlgame.limits import MOST_LIST_ITEMS
from bowlgame.values.numbers import shown

NONE = "none"
ALL = "all"
_SIGNS = str.maketrans("×x·÷:−–", "***//--")


def worded(default: str, read: Callable[[object], str | None], allowed: str) -> Any:
    """`read` gives the one spelling of a value, which has no spaces, or None for a wrong one."""
    return field(default=default, metadata={"read": read, "allowed": allowed})


def choice(*names: str) -> Any:
    """The first is the default."""

    def read(value: object) -> str | None:
        return word if (word := shown(value).strip().lower()) in names else None

    return field(
        default=names[0], metadata={"read": read, "allowed": ", ".join(names), "choices": names}
    )


def counts(default: str = NONE) -> Any:
    def read(value: object) -> str | None:
        items = {"g" if item == "p" else item for item in _items(value, "[,; ]")} - {NONE}
        return (",".join(sorted(items)).upper() or NONE) if items <= {*"0123456789gk"} else None

    return worded(default, read, "none; or of 0 … 9, G, K")


def read_steps(value: object) -> str | None:
    items = [item.translate(_SIGNS) for item in _items(value, "[,; ]")]
    is_fit = all(re.fullmatch(r"[*/]|[-+]([1-9][0-9]?)?", item) for item in items)
    return ",".join(items) if is_fit and 0 < len(items) <= MOST_LIST_ITEMS else None


def read_racks(value: object) -> str | None:
    racks = []
    for item in _items(value, "[,;|\n]"):
        pins = "123456789" if item in (ALL, "alle") else re.sub(r"[-\s,\[\]()]", "", item)
        if not (re.fullmatch("[1-9]+", pins) and len(set(pins)) == len(pins)):
            return None
        racks.append(ALL if len(pins) == 9 else "-".join(sorted(pins)))
    return ",".join(racks) if 0 < len(racks) <= MOST_LIST_ITEMS else None


def _items(value: object, separators: str) -> list[str]:
    if not isinstance(value, list | tuple):
        value = re.split(separators, value if isinstance(value, str) else shown(value))
    return [word for item in value if (word := shown(item).strip().lower())]
