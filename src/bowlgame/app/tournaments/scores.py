"""A tournament's scores: typing them, roll-offs, and games at the lane."""

import re
from collections import defaultdict
from collections.abc import Mapping

from bowlgame.app.commands import Command, require_as_shown
from bowlgame.book.storage.store import Book
from bowlgame.book.tables.matches import start_match
from bowlgame.book.tables.tournaments.keeping import changing_tournament, follow_lane
from bowlgame.book.tables.tournaments.links import StageLink
from bowlgame.book.tables.tournaments.loading import Cell, Tournament, load_tournament
from bowlgame.bowlexception import BowlError, BowlMatchError, BowlStaleRevision
from bowlgame.files.tournament.cells import read_roll_off
from bowlgame.files.tournament.entrant_form import field_name, score_fields, score_of_fields
from bowlgame.limits import MOST_NAME_LENGTH
from bowlgame.locale import Text
from bowlgame.match.lineup import make_lineup
from bowlgame.match.stored import FIRST_LANE
from bowlgame.text import shortened
from bowlgame.tournament.draft import Draft
from bowlgame.tournament.play import Play
from bowlgame.tournament.prospects import lanes_in
from bowlgame.tournament.record import Record, Score, Spot

_FIELD = re.compile(
    rf"({'|'.join(Score._fields)})-([0-9]{{1,4}})-([0-9]{{1,2}})-([0-9]{{1,2}})-(.+)"
)


class EnterScores(Command[int | None], frozen=True):
    """With `to_play`, their next game then begins at the lane, and the answer is its match."""

    is_long = True
    tournament: int
    stage: int
    fields: dict[str, str]
    """Those of the grid that were changed."""
    was: Mapping[str, object]
    to_play: list[Spot]

    def run(self, book: Book) -> int | None:
        with changing_tournament(book, self.tournament) as (stored, play, draft):
            cells = self._cells(stored.record)
            _require_open(play, {spot for spot, _, _ in cells})
            for cell, typed in cells.items():
                self._write(stored.record, draft, cell, typed)
            running = {spot for spot, _, _ in stored.running_cells()}
            for spot in {spot for spot, _, _ in cells} - running:
                _keep_pairing(play, draft, spot)
        return _start(book, self.tournament, self.to_play) if self.to_play else None

    def doubts(self, book: Book) -> list[Text]:
        stored = load_tournament(book, self.tournament)
        running = stored.running_cells()
        typed = (cell for cell in self._cells(stored.record) if cell in running)
        names = [
            stored.record.name(spot.entrant)
            for spot, game, member in typed
            if (game, member) in stored.record.sheets.get(spot, ())
        ]
        return [Text("tournament.typed-over", names=names)] if names else []

    def _cells(self, record: Record) -> dict[Cell, dict[str, str]]:
        cells = defaultdict[Cell, dict[str, str]](dict)
        for name, text in self.fields.items():
            found = _FIELD.fullmatch(name)
            if not (found and found[5] in record.entrants and record.event.stages[self.stage :]):
                raise BowlStaleRevision(Text("web.changed-meanwhile"))
            round_, game, member = map(int, found.group(2, 3, 4))
            if (
                game >= record.event.stages[self.stage].games_in(round_)
                or member >= record.event.size
            ):
                raise BowlStaleRevision(Text("web.changed-meanwhile"))
            cells[Spot(found[5], self.stage, round_), game, member][found[1]] = text
        return cells

    def _write(self, record: Record, draft: Draft, cell: Cell, typed: dict[str, str]) -> None:
        spot, game, member = cell
        shown = score_fields(record.sheets.get(spot, {}).get((game, member)))
        was = {
            part: self.was[name] for part in typed if (name := field_name(part, *cell)) in self.was
        }
        try:
            require_as_shown(was, shown, typed)
            is_cleared = typed.get("pins") == ""
            score = None if is_cleared else score_of_fields(record.event, shown | typed)
        except BowlError as error:
            name = record.entrants[spot.entrant].members[member].person.name
            place = Text("tournament.game-of", name=name, game=game + 1)
            raise type(error)(Text("league.about", what=place, cause=error)) from None
        draft.write(spot, {(game, member): score})


def _require_open(play: Play, spots: set[Spot]) -> None:
    """A score must not settle a tie, or put somebody into a round, by the way."""
    record, known = play.record, {spot for outcome in play.outcomes for spot in outcome.spots}
    for spot in sorted(spots - record.sheets.keys()):
        if spot not in known:
            about = {"name": record.name(spot.entrant), "where": record.where(spot)}
            raise BowlStaleRevision(Text("tournament.not-in", **about))
        for tie in play.ties:
            if tie.is_open and tie.stage < spot.stage and spot.entrant in tie.entrants:
                raise BowlMatchError(play.about(tie))


def _keep_pairing(play: Play, draft: Draft, spot: Spot) -> None:
    twin = spot._replace(entrant=play.opponents.get(spot, ""))
    if spot in draft.sheets or twin in draft.sheets:
        draft.hold(play, spot)
    else:
        draft.unpair(spot)


def _start(book: Book, number: int, spots: list[Spot]) -> int:
    with changing_tournament(book, number) as (stored, play, draft):
        keys = {spot.entrant for spot in spots}
        for link, playing in stored.running:
            if link.stage == spots[0].stage and not keys.isdisjoint(playing):
                return link.match
        due = {spot for outcome in play.outcomes for spot in outcome.due}.intersection(spots)
        _require_open(play, due)
        cells = _next_game(stored.record, [spot for spot in spots if spot in due])
        first, game, _ = cells[0]
        lanes = {s: n for own in play.outcomes for s, n in lanes_in(stored.record, own).items()}
        match = _match_of(book, stored, cells, str(lanes.get(first, FIRST_LANE)))
        link = StageLink(match, number, first.stage, first.round, game)
        book.insert("tournament_matches", link._asdict())
        for cell in cells:
            follow_lane(book, stored, cell)
            draft.hold(play, cell[0])
    return match


def _next_game(record: Record, spots: list[Spot]) -> list[Cell]:
    """The earliest game that any of them lacks, with all who lack it."""
    lacking = [
        (spot, game, member)
        for spot in spots
        for game in range(record.event.stages[spot.stage].games_in(spot.round))
        for member in range(record.event.size)
        if (game, member) not in record.sheets.get(spot, {})
    ]
    if not lacking:
        raise BowlMatchError(Text("tournament.nothing-to-play"))
    earliest = min((spot.round, game) for spot, game, _ in lacking)
    return [cell for cell in lacking if (cell[0].round, cell[1]) == earliest]


def _match_of(book: Book, stored: Tournament, cells: list[Cell], lane: str) -> int:
    record, sides, handicaps = stored.record, defaultdict(list), {}
    for spot, _, member in cells:
        entrant = record.entrants[spot.entrant]
        name = entrant.members[member].person.name
        sides[shortened(entrant.name, MOST_NAME_LENGTH)].append(name)
        handicaps[name] = record.handicaps(spot.entrant)[member]
    game, teams = record.event.game, sides if record.event.size > 1 else None
    return start_match(
        book, game, *make_lineup(game.rules, list(sides), teams, False, handicaps), lane
    ).id


class RollOff(Command[None], frozen=True):
    is_long = True
    tournament: int
    stage: int
    round: int
    counts: dict[str, str]
    """By entrant, those that were changed."""
    was: Mapping[str, object]

    def run(self, book: Book) -> None:
        with changing_tournament(book, self.tournament) as (_, play, draft):
            own = (tie for tie in play.ties if tie[1:3] == (self.stage, self.round))
            if not self.counts.keys() <= {key for tie in own for key in tie.entrants}:
                raise BowlStaleRevision(Text("web.changed-meanwhile"))
            for key, text in self.counts.items():
                spot = Spot(key, self.stage, self.round)
                shown = " ".join(map(str, draft.roll_offs.pop(spot, ())))
                require_as_shown(self.was, {key: shown}, self.counts)
                if counts := read_roll_off(draft.event.game, text):
                    draft.roll_offs[spot] = counts


class SetAside(Command[None], frozen=True):
    """An entrant's scores from that round on, which frees their place. They can be put back."""

    is_long = True
    tournament: int
    entrant: str
    stage: int
    round: int

    def run(self, book: Book) -> None:
        with changing_tournament(book, self.tournament) as (stored, play, draft):
            first = Spot(self.entrant, self.stage, self.round)
            if first not in (misfit.spot for misfit in play.misfits):
                raise BowlStaleRevision(Text("web.changed-meanwhile"))
            draft.set_aside(spot for spot in stored.record.begun[self.entrant] if spot >= first)
