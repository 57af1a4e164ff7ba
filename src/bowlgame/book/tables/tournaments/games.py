"""A tournament's games as results like any other, each once, however many ways it came in."""

import json
from collections import defaultdict

from bowlgame.book.storage.store import Book
from bowlgame.book.tables.seasons.twins import Night, OtherGames
from bowlgame.book.tables.tournaments.links import all_tournaments
from bowlgame.book.tables.tournaments.loading import Cell, Tournament, load_tournament
from bowlgame.model.result import LeagueResults, Result, ResultRow
from bowlgame.rules.stored import stored_options
from bowlgame.text import name_key
from bowlgame.tournament.record import Spot


def add_tournament_results(book: Book, found: LeagueResults) -> None:
    with book.reading():
        kept = [each.id for each in reversed(all_tournaments(book)) if not each.is_removed]
    for stored in (load_tournament(book, number) for number in kept):
        nights = _nights(stored)
        others = OtherGames(book, list(nights.values()))
        for (spot, member), night in nights.items():
            twins = others.take(night)
            for game, pins in night.scores.items():
                lane = stored.at_lane.get((spot, game, member))
                if lane and lane.score.pins == pins:
                    continue
                if lane:
                    found.replaced.add((lane.result.item, lane.result.row.number))
                if game not in twins:
                    found.typed.append(_result(stored, (spot, game, member), night))


def _nights(stored: Tournament) -> dict[tuple[Spot, int], Night]:
    """Each member's series."""
    record, scores = stored.record, defaultdict[tuple[Spot, int], dict[int, int]](dict)
    for spot in sorted(record.sheets, key=lambda spot: spot[1:]):
        for (game, member), score in sorted(record.sheets[spot].items()):
            scores[spot, member][game] = score.pins
    return {
        (spot, member): Night(
            person,
            {name_key(entrant.name), name_key(person.name)},
            spot.round + 1,
            record.event.date,
            record.event.game.id,
            own,
        )
        for (spot, member), own in scores.items()
        for entrant in [record.entrants[spot.entrant]]
        for person, _ in entrant.members[member : member + 1]
    }


def _result(stored: Tournament, cell: Cell, night: Night) -> Result:
    (spot, game, _), event = cell, stored.record.event
    row = ResultRow(
        number=game,
        player=night.person.id,
        team=stored.record.entrants[spot.entrant].team,
        handicap=0,
        kind="bowled",
        date=event.date,
        game=event.game.id,
        options=stored_options(event.game),
        rules_version=event.game.rules.version,
        entries="",
        total=night.scores[game],
        file=event.name,
        place=f"{spot.stage + 1}.{spot.round + 1}",
        columns=json.dumps({"Tournament": event.name, "Stage": event.where(spot.stage)}),
    )
    identity = f"tournament-{stored.id}.{row.place}.{night.person.id}.{game + 1}"
    return Result(0, row, night.person.name, [], identity)
