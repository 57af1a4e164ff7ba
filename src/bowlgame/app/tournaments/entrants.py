"""Who takes part: entering, changing, withdrawing, and the draws."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from random import Random

from bowlgame.app.commands import Command, Prepared, require_as_shown
from bowlgame.book.storage.histories import revise
from bowlgame.book.storage.schema import remove_unused
from bowlgame.book.storage.store import Book
from bowlgame.book.tables import people
from bowlgame.book.tables.lines import lines_of_tournament
from bowlgame.book.tables.terms import load_timeline
from bowlgame.book.tables.tournaments.keeping import changing_tournament
from bowlgame.book.tables.tournaments.loading import Tournament, load_tournament
from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.files.tournament.entrant_form import entrant_fields, entrant_of_fields
from bowlgame.files.tournament.form import read_lanes
from bowlgame.files.tournament.pasted import pasted_entrants
from bowlgame.league.checks import read_count
from bowlgame.league.pairing import Place
from bowlgame.limits import MOST_SIDE_BRACKETS
from bowlgame.locale import Text
from bowlgame.model.person import Person
from bowlgame.money.sums import Sums
from bowlgame.text import name_key
from bowlgame.tournament.entering import ScoreRow
from bowlgame.tournament.record import Entrant, Spot
from bowlgame.tournament.rows import RowReader
from bowlgame.tournament.side_games import drawn_seats
from bowlgame.values.clock import tonight
from bowlgame.values.money import Money


def person_in(book: Book) -> Callable[[str], Person]:
    """A former name leads to the same person. A new one has no id yet."""

    def person(name: str) -> Person:
        known = people.find_person(book, name, also_former=True)
        own = people.load_person(book, known) if known else Person.called(name)
        return own._replace(short_name=own.name)

    return person


class AddEntrants(Command[int], frozen=True):
    """Somebody who has entered already takes the new average. The answer counts the others."""

    is_long = True
    tournament: int
    entrants: str = ""
    takes_members: bool = False

    def run(self, book: Book) -> int:
        def refuse(place: Place, cause: Text | BowlError) -> None:
            error = cause if isinstance(cause, BowlError) else BowlBadOption(cause)
            raise error._within(Text("errors.line", line=place[2])) if place[2] else error

        with changing_tournament(book, self.tournament) as (stored, _, draft):
            rows = pasted_entrants(self.entrants, draft.event.size)
            if self.takes_members:
                members = load_timeline(book).on(draft.event.date or tonight()).members
                rows += (ScoreRow(("", None, 0), name) for name in sorted(members, key=name_key))
            draft.take(RowReader(stored.record, refuse, person_in(book)).read(rows))
        return len(draft.entrants) - len(stored.record.entrants)


class EditEntrant(Command[None], frozen=True):
    is_long = True
    tournament: int
    key: str
    fields: dict[str, str]
    """Those of the form that were changed."""
    was: Mapping[str, object]
    lang: str

    def prepare(self, book: Book) -> Command[None]:
        return Prepared(partial(self._edit, doubts := list[Text]()), doubts)

    def _edit(self, doubts: list[Text], book: Book) -> None:
        with changing_tournament(book, self.tournament) as (stored, _, draft):
            old = draft.entrant(self.key)
            require_as_shown(self.was, entrant_fields(old, self.lang), self.fields)
            new = entrant_of_fields(draft.event, old, self.fields, person_in(book))
            for spot in stored.record.begun[self.key]:
                if not spot.stage and new.reentries < spot.round <= old.reentries:
                    raise BowlBadOption(Text("tournament.has-reentered", name=old.name))
            draft.keep(new)
        for (gone, _), (heir, _) in zip(old.members, new.members, strict=True):
            if gone.id and gone != heir:
                doubts += _hand_over(book, stored, old, gone, heir.name)
                remove_unused(book, "players", gone.id)


def _hand_over(
    book: Book, stored: Tournament, entrant: Entrant, gone: Person, name: str
) -> Iterator[Text]:
    """Whoever takes somebody's place takes their games and their payment too."""
    heir = people.person_id(book, name)
    matches = {
        own.result.item for own in stored.at_lane.values() if own.result.row.player == gone.id
    }
    for match in matches | {link.match for link, keys in stored.running if entrant.key in keys}:
        seats = enumerate(people.people_in_match(book, match))
        people.seat_people(book, match, {at: heir for at, person in seats if person == gone.id})
        people.require_apart(book, match)
    paid = [line for line in lines_of_tournament(book, stored.id) if line.name == gone.name]
    for line in paid:
        revise(book, "lines", {"id": line.id}, {"player": heir})
    if paid or stored.record.begun[entrant.key]:
        yield Text("tournament.handed-over", old=gone.name, new=name)


class Withdraw(Command[None], frozen=True):
    """Before a stage has begun, the next in line moves up. After that, matches are forfeited."""

    is_long = True
    tournament: int
    keys: list[str]
    withdrawn: bool = True

    def run(self, book: Book) -> None:
        with changing_tournament(book, self.tournament) as (stored, play, draft):
            record = stored.record
            running = {Spot(key, link.stage) for link, keys in stored.running for key in keys}
            begun = (*record.sheets, *record.opponents, *running)
            for contest in play.contests:
                field = contest.stages[0].series
                last = max((spot.stage for spot in begun if spot.entrant in field), default=0)
                for entrant in (draft.entrant(key) for key in self.keys if key in field):
                    if entrant.has_withdrawn != self.withdrawn:
                        draft.keep(entrant._replace(last_stage=last if self.withdrawn else None))


class RemoveEntrant(Command[None], frozen=True):
    """As if they had never entered, so they are charged no fee."""

    is_long = True
    tournament: int
    key: str
    removed: bool

    def run(self, book: Book) -> None:
        with changing_tournament(book, self.tournament) as (stored, _, draft):
            if not self.removed:
                draft.keep(stored.removed.get(self.key) or draft.entrant(self.key))
            elif self.key not in stored.removed:
                entrant = draft.entrant(self.key)
                is_playing = any(self.key in keys for _, keys in stored.running)
                if stored.record.begun[self.key] or entrant.seats or is_playing:
                    raise BowlBadOption(Text("tournament.withdraw-instead", name=entrant.name))
                del draft.entrants[self.key]

    def doubts(self, book: Book) -> list[Text]:
        entrant = load_tournament(book, self.tournament).removed.get(self.key)
        paid = Sums().add_lines(lines_of_tournament(book, self.tournament)).paid
        names = [member.person.name for member in entrant.members] if entrant else []
        return [
            Text("tournament.gets-back", name=n, amount=Money(paid[n])) for n in names if paid[n]
        ]


class DrawLanes(Command[None], frozen=True):
    """Each squad fills the lanes evenly. Whoever has a lane keeps it, unless all are drawn anew."""

    is_long = True
    tournament: int
    lanes: str
    anew: bool = False

    def run(self, book: Book) -> None:
        with changing_tournament(book, self.tournament) as (_, _, draft):
            draft.event = replace(draft.event, lanes=read_lanes(self.lanes))
            lanes = range(draft.event.lanes[0], draft.event.lanes[1] + 1)
            entrants = [each for each in draft.entrants.values() if not each.has_withdrawn]
            Random().shuffle(entrants)
            crowds = defaultdict[str, dict[int, int]](lambda: dict.fromkeys(lanes, 0))
            for entrant in sorted(entrants, key=lambda each: each.lane not in lanes):
                crowd = crowds[name_key(entrant.squad)]
                kept = entrant.lane if entrant.lane in lanes and not self.anew else None
                crowd[lane := kept or min(crowd, key=crowd.__getitem__)] += 1
                draft.keep(entrant._replace(lane=lane))


class JoinSideGames(Command[int], frozen=True):
    """The answer is how many seats were drawn."""

    is_long = True
    tournament: int
    brackets: dict[str, str]
    """By entrant, how many they want."""
    pots: dict[str, str]
    draws: bool

    def prepare(self, book: Book) -> Command[int]:
        return Prepared(partial(self._join, doubts := list[Text]()), doubts)

    def _join(self, doubts: list[Text], book: Book) -> int:
        with changing_tournament(book, self.tournament) as (stored, _, draft):
            for key, text in self.brackets.items():
                own = draft.entrant(key)
                count = read_count(own.name, text.strip() or 0, 0, MOST_SIDE_BRACKETS)
                if count < len(own.seats):
                    raise BowlBadOption(
                        Text("tournament.is-drawn", name=own.name, count=len(own.seats))
                    )
                draft.keep(own._replace(brackets=count))
            for key, tick in self.pots.items():
                draft.keep(draft.entrant(key)._replace(in_pot=bool(tick)))
            drawn = list(drawn_seats(draft.record(), Random())) if self.draws else []
            for key, seat in drawn:
                own = draft.entrants[key]
                draft.keep(own._replace(seats=(*own.seats, seat)))
        keys = dict.fromkeys([*self.pots, *(key for key, _ in drawn)])
        if names := [stored.record.name(key) for key in keys if stored.record.begun[key]]:
            doubts.append(Text("tournament.joined-late", names=names[:8], count=len(names)))
        return len(drawn)
