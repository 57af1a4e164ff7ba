"""An entrant, and a stage's scores, as the texts of their forms, and back."""

from collections.abc import Callable, Mapping

from bowlgame.bowlexception import BowlBadOption
from bowlgame.files.tournament.cells import read_average, read_pins
from bowlgame.league.checks import read_count, read_text
from bowlgame.limits import MOST_LANES
from bowlgame.locale import ENGLISH, Text
from bowlgame.match.lineup import clean_name
from bowlgame.model.person import Person
from bowlgame.tournament.event import Event
from bowlgame.tournament.record import Entrant, Member, Score, Spot
from bowlgame.values.points import points_text


def entrant_fields(entrant: Entrant, lang: str) -> dict[str, str]:
    own = ("team", "division", "squad", "lane", "reentries")
    fields = {key: str(getattr(entrant, key) or "") for key in own}
    for at, (person, average) in enumerate(entrant.members):
        fields |= {
            f"{at}-name": person.name,
            f"{at}-average": points_text(average, lang) if average else "",
        }
    return fields


def entrant_of_fields(
    event: Event, old: Entrant, typed: Mapping[str, str], person_of: Callable[[str], Person]
) -> Entrant:
    """`typed` has the fields that were changed."""
    fields = entrant_fields(old, ENGLISH) | dict(typed)

    def count(key: str, highest: int) -> int:
        return read_count(key, fields[key].strip() or 0, 0, highest)

    def member(at: int, was: Member) -> Member:
        average = typed.get(f"{at}-average")  # the form shows only two of its decimals
        person = person_of(clean_name(fields[f"{at}-name"]))
        return Member(person, was.average if average is None else read_average(average))

    return old._replace(
        members=tuple(member(at, was) for at, was in enumerate(old.members)),
        team=fields["team"].strip() and clean_name(fields["team"]),
        division=read_text(fields["division"]),
        squad=read_text(fields["squad"]),
        lane=count("lane", MOST_LANES) or None,
        reentries=count("reentries", event.reentries),
    )


def field_name(part: str, spot: Spot, game: int, member: int) -> str:
    """`part` is a field of a `Score`. The stage is the form's."""
    return f"{part}-{spot.round}-{game}-{member}-{spot.entrant}"


def score_fields(score: Score | None) -> dict[str, str]:
    figures = score._asdict() if score else dict.fromkeys(Score._fields)
    return {part: "" if own is None else str(own) for part, own in figures.items()}


def score_of_fields(event: Event, fields: Mapping[str, str]) -> Score | None:
    pins, clearing, misses = (read_pins(event.game, fields[part]) for part in Score._fields)
    if (pins or 0) < (clearing or 0):
        raise BowlBadOption(Text("tournament.clearing-above-pins"))
    return None if pins is None else Score(pins, clearing, misses)
