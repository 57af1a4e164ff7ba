"""A season's definition as the texts of its set-up form, and back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bowlgame.bowlexception import BowlBadOption
from bowlgame.league.format import OPTIONS
from bowlgame.league.season import Season, read_season
from bowlgame.locale import Text
from bowlgame.rules.stored import choice_of, game_of_choice
from bowlgame.text import name_key
from bowlgame.values.numbers import shown

TIE_FIELDS = ("tie1", "tie2", "tie3")
_POSITION_WORDS = ("position", "position round", "platzierung", "platzierungsrunde")
_DASH = re.compile(" +(?:[-–:]|vs\\.?|gegen) +")


def form_fields(season: Season) -> dict[str, str]:
    game, choices = season.format.game if "game" in season.chosen else None, season.choices()
    weeks = (
        f"{week}: " + (_POSITION_WORDS[0] if pairs is None else "; ".join(map(" - ".join, pairs)))
        for week, pairs in season.schedule.items()
    )
    texts = {
        key: str(choices.get(key, "")) for key in ("name", "format", *OPTIONS) if key != "ties"
    }
    ties = dict(zip(TIE_FIELDS, [*season.format.tie_breaks, "", "", ""], strict=False))
    return (
        texts
        | ties
        | {
            "game": choice_of(game) if game else "",
            "schedule": "\n".join(weeks),
            "weeks": "",
        }
    )


def with_fields(definition: Mapping[str, Any], typed: Mapping[str, str]) -> dict[str, Any]:
    """Only the fields that were changed. The teams have forms of their own."""
    new = {**definition, **{key: text.strip() for key, text in typed.items()}}
    if typed.keys() & set(TIE_FIELDS):
        usual = read_season(
            {key: new[key] for key in ("format", "ties", "old_rules") if new.get(key)}
        )
        fields = form_fields(usual) | {key: new.pop(key) for key in TIE_FIELDS if key in new}
        ties = [fields[key] for key in TIE_FIELDS if fields[key]]
        new |= {"ties": ties} if "ties" in new or tuple(ties) != usual.format.tie_breaks else {}
    if "schedule" in typed:
        new["schedule"] = list(_weeks(typed["schedule"], [t["name"] for t in new.get("teams", [])]))
    if typed.get("game"):
        variant = game_of_choice(typed["game"])
        new |= {"game": variant.id, "options": variant.options}
    elif "game" in typed:
        new.pop("options", None)
    return {key: value for key, value in new.items() if value != ""}


def _weeks(text: str, teams: list[str]) -> Iterator[dict[str, Any]]:
    known = set(map(name_key, teams))
    for line in filter(str.strip, text.splitlines()):
        week, colon, rest = line.partition(":")
        if not colon:
            raise BowlBadOption(Text("league.bad-schedule", text=shown(line)))
        if name_key(rest) in _POSITION_WORDS:
            yield {"week": week, "position": True}
        else:
            yield {
                "week": week,
                "fixtures": [_pair(p, known) for p in rest.split(";") if p.strip()],
            }


def _pair(text: str, known: set[str]) -> list[str]:
    """A team's name may hold a dash itself."""
    splits = [[text[: dash.start()], text[dash.end() :]] for dash in _DASH.finditer(text)]
    if not splits:
        raise BowlBadOption(Text("league.bad-schedule", text=shown(text.strip())))
    return max(splits, key=lambda pair: sum(name_key(name) in known for name in pair))
