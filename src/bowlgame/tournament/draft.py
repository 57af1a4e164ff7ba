"""A tournament's facts while they are being changed."""

from collections.abc import Iterable, Mapping

from bowlgame.bowlexception import BowlBadOption, BowlNotFound
from bowlgame.limits import MOST_ENTRANTS
from bowlgame.locale import Text
from bowlgame.text import name_key
from bowlgame.tournament.play import Play
from bowlgame.tournament.record import Entrant, Record, Score, Spot


class Draft:
    def __init__(self, record: Record) -> None:
        self.take(record)

    def take(self, record: Record) -> None:
        self.event, self.entrants = record.event, dict(record.entrants)
        self.sheets, self.opponents = dict(record.sheets), dict(record.opponents)
        self.roll_offs = dict(record.roll_offs)

    def record(self) -> Record:
        """Refuses what no tournament can hold."""
        if len(self.entrants) > MOST_ENTRANTS:
            raise BowlBadOption(Text("tournament.many-entrants", most=MOST_ENTRANTS))
        lacking = [each.name for each in self.entrants.values() if not each.division]
        if self.event.separate and 0 < len(lacking) < len(self.entrants):
            raise BowlBadOption(Text("tournament.no-division", names=lacking[:8]))
        taken: set[str] = set()
        for entrant in self.entrants.values():
            if len(entrant.members) != self.event.size:
                sizes = {"count": len(entrant.members), "size": self.event.size}
                raise BowlBadOption(Text("tournament.other-size", name=entrant.name, **sizes))
            for name in filter(None, (entrant.team, *(m.person.name for m in entrant.members))):
                if name_key(name) in taken:
                    raise BowlBadOption(Text("tournament.entered-twice", name=name))
                taken.add(name_key(name))
        return Record(self.event, self.entrants, self.sheets, self.opponents, self.roll_offs)

    def entrant(self, key: str) -> Entrant:
        if key not in self.entrants:
            raise BowlNotFound(Text("tournament.entrant-gone"))
        return self.entrants[key]

    def keep(self, entrant: Entrant) -> None:
        self.entrants[entrant.key] = entrant

    def new_key(self, name: str) -> str:
        """Two phones that enter the same name arrive at the same key."""
        key = name_key(name)
        while key in self.entrants:
            key += "'"
        return key

    def write(self, spot: Spot, scores: Mapping[tuple[int, int], Score | None]) -> None:
        sheet = {at: own for at, own in {**self.sheets.pop(spot, {}), **scores}.items() if own}
        if sheet:
            self.sheets[spot] = sheet

    def pair(self, spot: Spot, other: str) -> None:
        twin = spot._replace(entrant=other)
        self.unpair(spot)
        self.unpair(twin)
        self.opponents |= {spot: other, twin: spot.entrant}

    def hold(self, play: Play, spot: Spot) -> None:
        """A match that has begun keeps its sides, whatever becomes of the seeds.

        So do the walkovers before it, from which its sides may have come.
        """
        if other := play.opponents.get(spot):
            self.pair(spot, other)
            for earlier in (
                own for own in play.walkovers if own.stage == spot.stage and own.round < spot.round
            ):
                self.pair(earlier, play.opponents[earlier])

    def unpair(self, spot: Spot) -> None:
        twin = spot._replace(entrant=self.opponents.pop(spot, ""))
        if self.opponents.get(twin) == spot.entrant:
            del self.opponents[twin]

    def set_aside(self, spots: Iterable[Spot]) -> None:
        for spot in spots:
            self.sheets.pop(spot, None)
            self.unpair(spot)
