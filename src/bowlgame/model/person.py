"""A person: a member, a guest or a bowler on a roster. A team is none."""

from typing import NamedTuple


class Person(NamedTuple):
    id: int | None
    """None while only the name is known, as in a file."""
    name: str
    """No other person in a book has it. A namesake's has an addition, as in "Ada (Blues)"."""
    short_name: str
    """Without that addition."""

    @classmethod
    def called(cls, name: str) -> "Person":
        return cls(None, name, name)
