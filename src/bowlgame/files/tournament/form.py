"""A tournament's definition as the texts of its form, and back; and the templates for a new one."""

from collections.abc import Callable, Mapping
from typing import Any

from bowlgame.files.league.fees_form import listed
from bowlgame.limits import MOST_STAGES
from bowlgame.locale import say
from bowlgame.rules.stored import choice_of, game_of_choice
from bowlgame.tournament.event import TIE_BREAKS, Event, Stage, read_event, read_range

_TEXTS = ("name", "date", "size", "basis", "percent", "rounding", "reentries")
AMOUNTS = ("fee", "expenses", "added", "bracket_fee", "pot_fee")
_LISTS = ("prizes", "shares", "bracket_prizes")
_OF_STAGES: dict[str, Callable[[str], object]] = {
    "name": str,
    "kind": str,
    "games": listed,
    "advance": str,
    "bonus": listed,
}
_SWITCHES = ("carry", "position_round")
TEMPLATES: dict[str, dict[str, Any]] = {
    "championship": {
        "game": "classic",
        "ties": ["abraeumen", "misses"],
        "stages": [{"name": "heats", "advance": 8}, {"name": "finals", "carry": True}],
    },
    "handicap": {"percent": 90, "stages": [{"name": "singles", "games": 3}]},
    "knockout": {
        "stages": [
            {"name": "qualifying", "games": 4, "advance": 8},
            {"name": "knockout", "kind": "knockout"},
        ]
    },
    "stepladder": {
        "stages": [
            {"name": "qualifying", "games": 6, "advance": 5},
            {"name": "stepladder", "kind": "stepladder"},
        ]
    },
}


def from_template(template: str, date: str, lang: str) -> Event:
    given = TEMPLATES[template]
    stages = [
        own | {"name": say(f"tournament.named-{own['name']}", lang)} for own in given["stages"]
    ]
    name = f"{say(f'tournament.template-{template}', lang)} {date[:4]}"
    return read_event(
        given | {"name": name, "date": date, "stages": stages, "shares": [50, 30, 20]}
    )


def event_fields(event: Event, lang: str) -> dict[str, str]:
    """`1-games` is of the second stage, and `tie-0` is the first tie-break."""

    def text(value: object) -> str:
        if isinstance(value, list):
            return " ".join(map(text, value))
        return str(value).removesuffix(".00").replace(".", say("language.decimal", lang))

    given = event.as_definition()
    fields = {key: text(given.get(key, "")) for key in (*_TEXTS, *AMOUNTS, *_LISTS)}
    fields |= {
        "name": event.name,
        "game": choice_of(event.game),
        "separate": "1" if event.separate else "",
    }
    fields["lanes"] = "–".join(map(str, event.lanes))
    fields |= {"size": str(event.size), "basis": str(event.basis), "rounding": event.rounding}
    fields |= {f"tie-{at}": "".join(event.ties[at : at + 1]) for at in range(len(TIE_BREAKS))}
    for at, stage in enumerate((*event.stages, Stage(""))):
        own = {"name": stage.name, "kind": stage.kind, "games": text([*stage.games])}
        own["rounds"] = own["games"] if stage.kind == "round-robin" and stage.games != (1,) else ""
        own |= {
            "advance": str(stage.advance or ""),
            "bonus": text([*stage.bonus]) if any(stage.bonus) else "",
        }
        own |= {key: "1" if getattr(stage, key) else "" for key in _SWITCHES}
        fields |= {f"{at}-{key}": value for key, value in own.items()}
    return fields


def read_lanes(text: str) -> tuple[int, ...]:
    """`1-12`, or a single lane."""
    ends = listed(text.replace("-", " ").replace("–", " "))
    return read_range("lanes", ends * 2 if len(ends) == 1 else ends)


def event_of_fields(fields: Mapping[str, str]) -> Event:
    """A stage without a name is none."""
    filled = {key: text.strip() for key, text in fields.items() if text.strip()}
    given: dict[str, Any] = {key: filled[key] for key in (*_TEXTS, *AMOUNTS) if key in filled}
    given |= {key: listed(filled[key]) for key in _LISTS if key in filled}
    given |= {"lanes": read_lanes(filled["lanes"])} if "lanes" in filled else {}
    game = game_of_choice(fields["game"])
    given |= {"game": game.id, "options": game.options, "separate": "separate" in filled}
    given["ties"] = [filled[key] for at in range(len(TIE_BREAKS)) if (key := f"tie-{at}") in filled]
    given["stages"] = [
        _stage(filled, at) for at in range(MOST_STAGES + 1) if f"{at}-name" in filled
    ]
    return read_event(given)


def _stage(filled: Mapping[str, str], at: int) -> dict[str, object]:
    """The form hides what does not belong to the kind, so that is left out."""
    own: dict[str, object] = {
        key: read(filled[f"{at}-{key}"])
        for key, read in _OF_STAGES.items()
        if f"{at}-{key}" in filled
    }
    own |= {key: f"{at}-{key}" in filled for key in _SWITCHES}
    if filled.get(f"{at}-kind") == "round-robin":
        own["games"] = filled.get(f"{at}-rounds", 1)
    hidden = {"total": ("bonus", "position_round"), "round-robin": ()}
    unfit = hidden.get(filled.get(f"{at}-kind", "total"), ("bonus", *_SWITCHES))
    return {key: value for key, value in own.items() if key not in unfit}
