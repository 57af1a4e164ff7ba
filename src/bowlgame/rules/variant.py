"""A game from the catalogue with its options set and checked."""

from collections.abc import Hashable, Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.limits import MOST_LIST_ITEMS
from bowlgame.locale import Text
from bowlgame.rules.base import Rules
from bowlgame.text import nearest
from bowlgame.values.numbers import shown, whole_number

OptionValue = bool | int | str | tuple[int, ...]

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "ja", "1"), True),
    **dict.fromkeys(("false", "no", "off", "nein", "0"), False),
}


class Variant(NamedTuple):
    id: str
    rules: Rules[Any]
    option_names: tuple[str, ...]
    example: str
    aliases: tuple[str, ...] = ()
    house_name: str = ""
    """What a club calls its own version of the game."""
    house_text: str = ""
    """Its rules in the club's own words."""

    @property
    def options(self) -> dict[str, OptionValue]:
        return {name: getattr(self.rules, name) for name in self.option_names}

    @property
    def kind(self) -> Hashable:
        """The game and its options, whatever it is called and whichever version scored it."""
        return self.id, *self.options.values()

    def name(self) -> Text | str:
        return self.house_name or Text(f"games.{self.id}")

    def option_range(self, name: str) -> tuple[int, int] | None:
        """The lowest and highest number of an option; None for a switch."""
        return self._about(name).get("range")

    def option_words(self, name: str) -> tuple[str, tuple[str, ...]]:
        """Of an option that is words: what it allows, and its choices if they can be listed."""
        return self._about(name).get("allowed", ""), self._about(name).get("choices", ())

    def with_options(self, options: Mapping[str, object]) -> "Variant":
        if not options:
            return self
        named = {self._option_name(name): value for name, value in options.items()}
        values: dict[str, Any] = {name: self._read(name, value) for name, value in named.items()}
        rules = replace(self.rules, **values)
        if conflict := rules.conflict():
            name, bound = conflict
            value, most = getattr(rules, name), getattr(rules, bound)
            raise BowlBadOption(
                Text("errors.option-conflict", name=name, value=value, bound=bound, most=most)
            )
        if cause := rules.fault():
            raise BowlBadOption(cause)
        return self._replace(rules=rules)

    def in_version(self, version: int) -> "Variant":
        return self._replace(rules=replace(self.rules, version=version))

    def _about(self, name: str) -> Mapping[str, Any]:
        return next(field.metadata for field in fields(self.rules) if field.name == name)

    def _option_name(self, typed: str) -> str:
        name = typed.strip().lower().replace("-", "_")
        if name in self.option_names:
            return name
        raise BowlBadOption(
            Text(
                "errors.unknown-option",
                game=self.id,
                name=shown(typed),
                hint=suggestion(name, self.option_names),
                known=self.option_names,
            )
        )

    def _read(self, name: str, value: object) -> OptionValue:
        default = getattr(self.rules, name)
        if isinstance(default, bool):
            switch = _SWITCHES.get(shown(value).strip().lower())
            if switch is None:
                raise BowlBadOption(Text("errors.option-switch", name=name, value=shown(value)))
            return switch
        if isinstance(default, str):
            word: str | None = self._about(name)["read"](value)
            if word is None:
                allowed = self._about(name)["allowed"]
                raise BowlBadOption(
                    Text("errors.option-words", name=name, value=shown(value), allowed=allowed)
                )
            return word
        if isinstance(default, int):
            return self._read_number(name, value)
        items = value.strip("[]() ").split(",") if isinstance(value, str) else value
        length = self._about(name)["length"]
        fewest, most = length or 1, length or MOST_LIST_ITEMS
        if not isinstance(items, list | tuple) or not fewest <= len(items) <= most:
            size = length or f"{fewest}-{most}"
            raise BowlBadOption(Text("errors.option-list", name=name, size=size))
        numbers = tuple(self._read_number(name, item) for item in items)
        if not any(numbers):
            raise BowlBadOption(Text("errors.option-zeros", name=name))
        return numbers

    def _read_number(self, name: str, value: object) -> int:
        lowest, highest = self._about(name)["range"]
        number = None if isinstance(value, bool) else whole_number(value)
        if number is None or not lowest <= number <= highest:
            raise BowlBadOption(
                Text("errors.option-range", name=name, value=shown(value), low=lowest, high=highest)
            )
        return number


def spell_option(value: OptionValue) -> str:
    """As `--set` takes it."""
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return value if isinstance(value, str) else str(value).lower()


def suggestion(word: str, known: tuple[str, ...]) -> Text | str:
    near = nearest(word, known)
    return Text("errors.did-you-mean", name=near) if near else ""
