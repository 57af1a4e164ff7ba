"""A game explained in words, for `bowlgame games`, the manual and the start page."""

import re
from typing import NamedTuple

from bowlgame.engine.notation import read_game
from bowlgame.engine.record import Record
from bowlgame.locale import say
from bowlgame.odds.playout import typical_shots
from bowlgame.rules.choose import find_game
from bowlgame.rules.variant import Variant, spell_option

_SECONDS_A_SHOT = 25
_EXAMPLES = re.compile(r"[:;]| \(|, (?=.*\d)")
"""Where an option's meaning goes on to say how it is typed."""


class OptionHelp(NamedTuple):
    name: str
    value: str
    allowed: str
    meaning: str
    choices: tuple[str, ...] = ()


def game_name(variant: Variant, lang: str) -> str:
    return say("sheet.title", lang, title=variant.name())


def rules_in_words(variant: Variant, lang: str) -> str:
    """The standard game's words would name its numbers, and not those that a club has set."""
    usual = say(f"games.{variant.id}-rules", lang)
    if variant.house_text or not (variant.house_name and (changes := _changes(variant, lang))):
        return variant.house_text or usual
    from bowlgame.rules.catalogue import FAMILIES  # which ten-pin alone need not load

    if variant.id in FAMILIES:
        return f"{usual} {'; '.join(changes)}."
    return say("web.like-game", lang, game=find_game(variant.id).name()) + f" {'; '.join(changes)}."


def first_sentence(variant: Variant, lang: str) -> str:
    return re.split(r"(?<=[a-zäöüß)][.:]) ", rules_in_words(variant, lang), maxsplit=1)[0].rstrip(
        ":"
    )


def size_of(variant: Variant, lang: str) -> str:
    """How many it suits, and how long it takes."""
    rules = variant.rules
    suits = (
        "web.suits-all"
        if not rules.is_table
        else "web.suits-hunt"
        if rules.one_against_all
        else "web.suits-two"
        if rules.two_sides_only
        else "web.suits-many"
    )
    minutes = max(1, round(typical_shots(rules) * _SECONDS_A_SHOT / 60))
    key = "web.takes" if rules.is_table and rules.two_sides_only else "web.takes-four"
    return f"{say(suits, lang)} · {say(key, lang, minutes=minutes)}"


def option_help(variant: Variant, lang: str) -> list[OptionHelp]:
    helps = []
    for name, value in variant.options.items():
        span = variant.option_range(name)
        words, choices = variant.option_words(name)
        allowed = f"{span[0]} … {span[1]}" if span else words or "true, false"
        meaning = say(f"options.{name}", lang)
        helps.append(OptionHelp(name, spell_option(value), allowed, meaning, choices))
    return helps


def example_of(variant: Variant, lang: str) -> str:
    """The catalogue's example with its result, worked out by the rules."""
    record = Record(variant.rules)
    read_game(record, variant.example)
    if variant.rules.is_table:
        scores = ":".join(str(record.score_of(side)) for side in range(variant.rules.sides))
        return say("sheet.table-example", lang, scores=scores, shots=variant.example)
    return f"{variant.example} = {record.score}"


def own_rules(variant: Variant, lang: str) -> str:
    """A club's game in words: what it is based on, and the options that differ."""
    return " · ".join([game_name(find_game(variant.id), lang), *_changes(variant, lang)])


def _changes(variant: Variant, lang: str) -> list[str]:
    usual = option_help(find_game(variant.id), lang)
    return [
        f"{re.split(_EXAMPLES, option.meaning)[0]}: {_value_in_words(option, lang)}"
        for option in option_help(variant, lang)
        if option not in usual
    ]


def _value_in_words(option: OptionHelp, lang: str) -> str:
    if option.choices:
        return say(f"options.{option.name}-{option.value}", lang)
    key = {"true": "web.yes", "false": "web.no"}.get(option.value)
    return say(key, lang) if key else "–" if option.value == "none" else option.value


def full_name(variant: Variant, lang: str) -> str:
    """For a page: the club's name of the game, or else the options that differ, in words."""
    return variant.house_name or own_rules(variant, lang)


def name_with_options(variant: Variant, lang: str) -> str:
    """The name, and the options that differ from the standard game."""
    standard = find_game(variant.id).options if variant.options else {}
    changed = [f"{k}={spell_option(v)}" for k, v in variant.options.items() if v != standard[k]]
    return game_name(variant, lang) + (f" ({' '.join(changed)})" if changed else "")
