"""Why a table is not read, and the choices that would settle it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from bowlgame.bowlexception import BowlFileError
from bowlgame.files.findings import Plan, Reading, at_line
from bowlgame.locale import Text
from bowlgame.rules.choose import choose_game


class NoGames(BowlFileError):
    """The file is understood, and is empty or a blank form."""


class Contradiction(BowlFileError):
    """The file speaks against the way in which one of its sheets would be read."""


class Hint(NamedTuple):
    """One way to read a table: a game, and roles for some columns."""

    roles: Mapping[str, Sequence[int]] = MappingProxyType({})
    game: str = ""
    options: Mapping[str, int] = MappingProxyType({})

    def titles(self, plan: Plan, is_one_of_many: bool) -> dict[str, tuple[str, ...]]:
        return {
            role: tuple(plan.address(column, is_one_of_many) for column in columns)
            for role, columns in self.roles.items()
            if columns
        }

    def added_to(self, reading: Reading, plan: Plan) -> Reading:
        told = dict(reading.columns)
        for role, titles in self.titles(plan, is_one_of_many=False).items():
            told[role] = (*told.get(role, ()), *titles)
        if self.game:
            variant = choose_game(self.game, None, self.options)
            reading = reading._replace(variant=variant, is_game_named=True)
        return reading._replace(columns=told)

    def flags(self, plan: Plan, is_one_of_many: bool) -> str:
        flags = [f"--game {self.game}"] if self.game else []
        flags += [f"--set {name}={value}" for name, value in self.options.items()]
        for role, titles in self.titles(plan, is_one_of_many).items():
            text = f"{role}={','.join(titles)}"
            flags.append(f"--column {text}" if "".join(titles).isalnum() else f'--column "{text}"')
        return " ".join(flags)


class Question(Exception):
    """Only the user can say how a table is meant. The reader offers the hints that work."""

    def __init__(self, cause: Text, plan: Plan, hints: Sequence[Hint], has_games: bool) -> None:
        self.cause, self.plan, self.hints = cause, plan, hints
        self.has_games = has_games
        """Whether it is sure to hold some, so that leaving its sheet out would lose them."""

    def refusal(self, hints: Sequence[Hint], is_one_of_many: bool) -> BowlFileError:
        flags = [hint.flags(self.plan, is_one_of_many) for hint in hints]
        text = Text("files.settle" if flags else "files.unsettled", cause=self.cause, flags=flags)
        kind = BowlFileError if self.has_games else Contradiction
        return kind(at_line(self.plan.sheet, self.plan.line, text))
