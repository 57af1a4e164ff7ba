"""A league's games as results like any other, each once, however many ways it came in."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.records import load_record
from bowlgame.book.tables.seasons.teams import keys_of_teams
from bowlgame.book.tables.seasons.twins import Night, OtherGames
from bowlgame.book.tables.seasons.versions import StoredSeason, all_seasons, versions
from bowlgame.league.fixture import Slot
from bowlgame.league.recap import Recap, RecapRow, games_of
from bowlgame.league.record import LaneGame
from bowlgame.model.person import Person
from bowlgame.model.result import LeagueResults, Result, ResultRow
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.stored import stored_options
from bowlgame.rules.variant import Variant


class _Place(NamedTuple):
    night: Night
    team: str
    at_lane: dict[int, LaneGame]
    """By game."""
    round: int


def league_results(book: Book) -> LeagueResults:
    """Nothing of this is stored, so no correction can leave it stale."""
    with book.reading():
        kept = [season for season in reversed(all_seasons(book)) if not season.is_removed]
    seasons, found = [_Season(book, season) for season in kept], LeagueResults([], set())
    places = [(season, place) for season in seasons for place in season.places()]
    others = OtherGames(book, [place.night for _, place in places])
    twins = [others.take(place.night) for _, place in places]
    for (season, place), own in zip(places, twins, strict=True):
        night = place.night
        # A score that was corrected since the import still stands for the imported game.
        earlier = season.earlier(place) if not own and others.has_more_of(night) else ()
        own = own or next(filter(None, map(others.take, earlier)), {})
        for game in sorted({*night.scores, *place.at_lane, *own}):
            pins, lane, twin = night.scores.get(game), place.at_lane.get(game), own.get(game)
            is_lane_game = lane is not None and lane.total == pins
            is_twin = not is_lane_game and twin is not None and twin.stands_for(night.person, pins)
            if lane and not is_lane_game:
                found.replaced.add((lane.match.id, lane.number))
            if twin and not is_twin:
                found.replaced.add((twin.item, twin.number))
            if pins is not None and not (is_lane_game or is_twin):
                found.typed.append(season.result(place, game))
    return found


class _Season:
    def __init__(self, book: Book, stored: StoredSeason) -> None:
        self.book, self.stored, self.record = book, stored, load_record(book, stored.id)
        with book.reading():
            self.team_keys = keys_of_teams(book, stored.id)
        form = self.record.format
        # Totals of a game that nobody has named would spoil any average.
        self.variant: Variant | None = form.game or (TENPIN if self.record.lane_matches else None)

    def places(self) -> Iterator[_Place]:
        for recap in sorted(self.record.recaps if self.variant else (), key=lambda r: r.week):
            days = (match.date for match in self.record.matches_of(recap))
            played = self.record.with_lane_scores(
                recap._replace(date=recap.date or next(days, None))
            )
            for team, row in played.rows():
                if row.kind == "bowler" and row.person:
                    own = reversed(self.record.lane_games(recap.slot, team))
                    at_lane = {
                        game.match.game: game
                        for game in own
                        if game.people[0] == row.person and game.is_whole
                    }
                    night = self._night(played, team, row, row.person)
                    for game, each in at_lane.items():
                        if not each.match.is_over and row.mark(game) is None:
                            night.scores.setdefault(game, each.total)
                    yield _Place(night, team, at_lane, recap.round)

    def earlier(self, place: _Place) -> list[Night]:
        return self._earlier_nights[
            Slot(place.night.week, place.round), place.team, place.night.person
        ][::-1]

    def result(self, place: _Place, game: int) -> Result:
        night, season, variant = place.night, self.stored, self.variant
        assert variant
        row = ResultRow(
            number=game,
            player=night.person.id,
            team=place.team,
            handicap=0,
            kind="bowled",
            date=night.date or self.record.season.date_of(night.week),
            game=variant.id,
            options=stored_options(variant),
            rules_version=variant.rules.version,
            entries="",
            total=night.scores[game],
            file=season.name,
            place=str(night.week),
            columns=json.dumps({"Season": season.name, "Week": str(night.week)}),
        )
        week = f"{night.week}-{place.round + 1}" if place.round else night.week
        identity = f"season-{season.id}.{week}.{place.team}.{night.person.id}.{game + 1}"
        return Result(0, row, night.person.name, [], identity)

    @cached_property
    def _earlier_nights(self) -> defaultdict[tuple[Slot, str, Person], list[Night]]:
        nights = defaultdict(list)
        for recap in (each.recap() for each in versions(self.book, self.stored.id) if each.week):
            for team, row in recap.rows():
                if row.kind == "bowler" and row.person:
                    nights[recap.slot, team, row.person].append(
                        self._night(recap, team, row, row.person)
                    )
        return nights

    def _night(self, recap: Recap, team: str, row: RecapRow, person: Person) -> Night:
        assert self.variant
        form = self.record.format
        entry = row.entry(team, games_of(form))
        # A lane of 0 is one that somebody else has played, unless the game is from the lane.
        at_lane = self.record.lane_games(recap.slot, team)
        is_from_lane = any(game.people[0] == person and game.is_whole for game in at_lane)
        lanes = entry.lanes if entry and not is_from_lane else ()
        is_whole = not lanes or sum(map(bool, lanes)) >= form.lanes
        scores = enumerate(entry.scores if entry and is_whole else ())
        bowled = {game: pins for game, pins in scores if isinstance(pins, int)}
        return Night(person, self.team_keys[team], recap.week, recap.date, self.variant.id, bowled)
