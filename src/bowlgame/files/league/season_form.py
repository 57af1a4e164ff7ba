"""A season's definition as the texts of its set-up form, and back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bowlgame.bowlexception import BowlBadOption
from bowlgame.league.format import OPTIONS
from bowlgame.league.roster import Member, Team
from bowlgame.league.season import Season
from bowlgame.locale import Text
from bowlgame.rules.stored import choice_of, game_of_choice
from bowlgame.text import name_key
from bowlgame.values.numbers import shown
from bowlgame.values.points import plain_number

_POSITION_WORDS = ("position", "position round", "platzierung", "platzierungsrunde")
_DASH = re.compile(" +(?:[-–:]|vs\\.?|gegen) +")


def form_fields(season: Season) -> dict[str, str]:
    game, choices = season.format.game if "game" in season.chosen else None, season.choices()
    weeks = (
        f"{week}: " + (_POSITION_WORDS[0] if pairs is None else "; ".join(map(" - ".join, pairs)))
        for week, pairs in season.schedule.items()
    )
    return {key: str(choices.get(key, "")) for key in ("name", "format", *OPTIONS)} | {
        "game": choice_of(game) if game else "",
        "teams": "\n\n".join(map(_team_text, season.teams.values())),
        "schedule": "\n".join(weeks),
        "weeks": "",
    }


def _team_text(team: Team) -> str:
    carried = [plain_number(team.points), team.pins, team.played]
    head = team.name + f" = {'/'.join(map(str, carried))}" * any(carried)
    return "\n".join([head, *map(_member_text, team.members)])


def _member_text(member: Member) -> str:
    figures = [str(member.average)] * (member.average is not None)
    figures += [f"{member.pins}/{member.games}"] * bool(member.games)
    return " = ".join([member.name, " ".join(figures)]) if figures else member.name


def with_fields(definition: Mapping[str, Any], typed: Mapping[str, str]) -> dict[str, Any]:
    """Only the fields that were changed."""
    new = {**definition, **{key: text.strip() for key, text in typed.items()}}
    if "teams" in typed:
        new["teams"] = list(_teams(typed["teams"]))
    if "schedule" in typed:
        new["schedule"] = list(_weeks(typed["schedule"], [t["name"] for t in new.get("teams", [])]))
    if typed.get("game"):
        variant = game_of_choice(typed["game"])
        new |= {"game": variant.id, "options": variant.options}
    elif "game" in typed:
        new.pop("options", None)
    return {key: value for key, value in new.items() if value != ""}


def _teams(text: str) -> Iterator[dict[str, Any]]:
    """A team's name and below it its players, with an empty line before the next team."""
    for block in filter(str.strip, re.split(r"\n\s*\n", text)):
        (name, carried), *players = map(_with_figures, block.strip().splitlines())
        figures = zip(
            ("points", "pins", "played"), filter(None, "".join(carried).split("/")), strict=False
        )
        yield {"name": name, **dict(figures), "players": [_member(*each) for each in players]}


def _with_figures(line: str) -> tuple[str, list[str]]:
    name, _, figures = line.rpartition("=")
    return (name.strip(), figures.split()) if name.strip() else (line.strip(), [])


def _member(name: str, figures: list[str]) -> dict[str, Any]:
    member = {"name": name}
    for figure in figures:
        pins, slash, games = figure.partition("/")
        member |= {"pins": pins, "games": games} if slash else {"average": figure}
    return member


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
