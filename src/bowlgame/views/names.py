"""Names where room is short. However they are shortened, each can be told from the others."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

_SUBSTITUTED = " / "


def short_names(names: Sequence[str], width: int, length: Callable[[str], int] = len) -> list[str]:
    """Each in its best form that fits the width and could be no other's, or else with a number."""
    possible = [[*_forms(name, width)] for name in names]
    owners = Counter(form for own in possible for form in set(own))
    shown = []
    for number, (name, own) in enumerate(zip(names, possible, strict=True), 1):
        telling = (f for f in own if length(f) <= width and (f == name or owners[f] == 1))
        shown.append(next(telling, f"{name[: max(1, width // 2 - 2)].rstrip()}… {number}"))
    return shown


def _forms(name: str, width: int) -> Iterator[str]:
    yield name
    if _SUBSTITUTED in name:  # one's first name and the other's initial would be nobody
        yield from (
            f"…{_SUBSTITUTED}{f}"
            for f in _forms(name.rpartition(_SUBSTITUTED)[2], max(4, width - 4))
        )
        return
    *given, last = name.split()
    if given and not any(word.endswith(",") for word in given):
        initials = " ".join("-".join(f"{part[:1]}." for part in w.split("-")) for w in given)
        yield f"{given[0]} {last[0]}." if last[0].isalpha() else name
        yield f"{initials} {last}"
        yield f"{given[0][0]}. {last}"
        yield last if last[0].isalpha() else name
        yield given[0]
        yield f"{initials} {last[: max(1, width - len(initials) - 2)]}…"
    for size in (width, width // 2):  # the second for characters that are two columns wide
        yield f"{name[: size - 1].rstrip()}…"
        yield f"{name[: size // 2].rstrip()}…{name[size // 2 + 1 - size :].lstrip()}"


def two_lines(name: str) -> list[str]:
    """Parted at the space that is nearest to its middle."""
    spaces = [at for at, character in enumerate(name) if character == " "]
    if not spaces or len(name) < 10:
        return [name]
    at = min(spaces, key=lambda at: abs(2 * at - len(name)))
    return [name[:at], name[at + 1 :]]
