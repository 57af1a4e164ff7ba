"""A season's standings as JSON, and as the tables of the weekly sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.league.averages import Rated
from bowlgame.league.fixture import Blind
from bowlgame.league.schedule import Pairing, lanes_at
from bowlgame.league.standings import Outcome, Row, Standings
from bowlgame.locale import say
from bowlgame.text import name_key
from bowlgame.values.points import plain_number
from bowlgame.views.tables import Table, as_workbook, cell_text, titled

_HIGHS_SHOWN = 3


def standings_json(standings: Standings) -> dict[str, Any]:
    table = [
        {"place": r.place, "team": r.team, "played": r.played, "points": plain_number(r.points)}
        | {"pins": r.pins, "scratch": r.scratch}
        for r in standings.table
    ]
    return {"table": table, "fixtures": list(map(_fixture_json, standings.outcomes))}


def _fixture_json(outcome: Outcome) -> dict[str, Any]:
    sides = [
        {
            "team": side.team,
            "points": plain_number(outcome.points[at]) if outcome.points else None,
            "pins": outcome.pins[at],
            "players": [
                {"name": p.entry.name or "Vacant", "average": p.average, "handicap": p.handicap}
                | {"scores": list(p.entry.lanes) or p.scores}
                for p in side.players
            ],
        }
        for at, side in enumerate(outcome.sides)
    ]
    return {"week": outcome.fixture.week, "sides": sides}


def sheet_title(standings: Standings, lang: str) -> str:
    week = [say("league.week", lang, week=standings.week)] * bool(standings.week)
    return " · ".join([standings.season.name, *week])


def short_table(standings: Standings, lang: str) -> Table:
    form = standings.season.format
    key = (
        "league.team-points"
        if form.scoring.set_points
        else "league.rank-points" * bool(form.scoring.rank_points)
    )
    rows = [
        [r.place, r.team, r.played, r.points, r.lost, *[r.second] * bool(key), r.pins]
        for r in standings.table
    ]
    table = titled("league.standings", lang, rows)
    *first, pins = table.titles
    return table._replace(titles=[*first, *([say(key, lang)] if key else []), pins])


def weekly_tables(standings: Standings, lang: str) -> dict[str, list[Table]]:
    """By the part of the sheet."""
    teams = [_team_figures(standings, row) for row in standings.table]
    latest = (each for each in standings.outcomes if each.fixture.week == standings.week)
    upcoming = pairings_table(standings.next_pairings(), standings.week + 1, lang)
    parts = {
        "league.standings": [
            short_table(standings, lang),
            titled("league.team-figures", lang, teams),
        ],
        "league.fixtures": [*(fixture_table(each, lang) for each in latest), upcoming],
        "league.highs": [titled("league.highs", lang, list(_highs(standings, lang)))],
        "league.rosters": [roster_table(standings, row.team, lang) for row in standings.table],
    }
    return {say(key, lang): tables for key, tables in parts.items()}


def sheet_workbook(standings: Standings, lang: str) -> bytes:
    return as_workbook(sheet_title(standings, lang), weekly_tables(standings, lang))


def _team_figures(standings: Standings, row: Row) -> list[Cell]:
    """The average and the handicap are those of its latest line-up, as they stand now."""
    form, games = standings.season.format, [night.games(0) for night in row.nights]
    latest = [p for night in row.nights[-1:] for p in night.players if p.scores[-1] is not None]
    averages = [
        standings.bowlers.find(row.team, p.entry).average(form) or p.average for p in latest
    ]
    known = [average for average in averages if average is not None]
    best = min if form.lowest_wins else max
    return [
        row.team,
        sum(known) if known else None,
        sum(map(form.handicap, known)) if known else None,
        row.pins,
        row.scratch,
        best((game for night in games for game in night if game), default=None),
        best(map(sum, games), default=None),
    ]


def fixture_title(outcome: Outcome, lang: str) -> str:
    names = " – ".join(side.team for side in outcome.sides)
    points = " : ".join(cell_text(points, lang) for points in outcome.points or ())
    remarks = [say("league.bye", lang) * outcome.fixture.is_bye, outcome.note]
    remarks += [say("league.forfeits", lang, name=s.team) for s in outcome.sides if s.forfeits]
    return " · ".join(filter(None, [names, points or say("league.undecided", lang), *remarks]))


def fixture_table(outcome: Outcome, lang: str) -> Table:
    players = [player for side in outcome.sides for player in side.players]
    lanes = max((len(p.entry.lanes) for p in players), default=0)
    count = lanes or max((len(p.scores) for p in players), default=0)
    duels = outcome.award.duels if outcome.award else []
    has_handicaps = any(player.handicap for player in players)
    rows: list[Sequence[Cell]] = []
    for at, side in enumerate(outcome.sides):
        for place, p in enumerate(side.players):
            scores = _padded(p.entry.lanes if lanes else _marked_scores(p), count)
            won = [duels[place].sets[at], duels[place].points[at]] if duels else []
            name = p.entry.name or say("league.vacant", lang)
            rows.append([name, p.average, *[p.handicap] * has_handicaps, *scores, p.scratch, *won])
        games = _padded([] if lanes else side.games(1), count)
        handicap = [
            sum(p.handicap for p in side.players if p.scores[0] is not None)
        ] * has_handicaps
        totals = [
            sum(duel.sets[at] for duel in duels),
            outcome.points[at] if outcome.points else None,
        ]
        rows.append(
            Heading(
                [side.team, None, *handicap, *games, outcome.pins[at], *(totals if duels else [])]
            )
        )
    name, average, handicap_title, total, *points = say("league.fixture-titles", lang).split("|")
    numbers = map(str, range(1, count + 1))
    titles = [
        name,
        average,
        *[handicap_title] * has_handicaps,
        *numbers,
        total,
        *points * bool(duels),
    ]
    return Table(fixture_title(outcome, lang), titles, rows)


def _marked_scores(player: Rated) -> list[Cell]:
    pairs = zip(player.entry.scores, player.scores, strict=True)
    return [f"a{pins}" if isinstance(given, Blind) else pins for given, pins in pairs]


def _padded(cells: Sequence[Cell], count: int) -> list[Cell]:
    return [*cells, *[None] * (count - len(cells))]


def pairings_table(pairings: Iterable[Pairing], week: int, lang: str) -> Table:
    rows = [["–".join(map(str, lanes_at(at))), *pair] for at, pair in enumerate(pairings)]
    return titled("league.pairings", lang, rows, week=week)


def _highs(standings: Standings, lang: str) -> Iterator[list[Cell]]:
    form = standings.season.format
    sign = -1 if form.lowest_wins else 1
    for counted in (0, sign) if form.percent else (0,):
        nights = {
            "league.of-teams": [
                (r.team, n.games(counted)) for r in standings.table for n in r.nights
            ],
            "league.of-bowlers": [
                (f"{bowler.name} ({bowler.team})", [game + counted * handicap for game in games])
                for bowler in standings.bowlers.all.values()
                for games, handicap in bowler.nights
            ],
        }
        for whose, own in nights.items():
            kinds = {
                "league.high-game": [(game, name) for name, games in own for game in games if game]
            }
            if (longest := max((len(games) for _, games in own), default=0)) > 1:
                kinds["league.high-series"] = [
                    (sum(g), name) for name, g in own if len(g) == longest
                ]
            for kind, results in kinds.items():
                best = {name: pins for pins, name in sorted(results, key=lambda r: sign * r[0])}
                label = say(kind, lang, whose=say(whose, lang)) + say(
                    "league.with-handicap", lang
                ) * bool(counted)
                for at, name in enumerate(
                    sorted(best, key=lambda n: -sign * best[n])[:_HIGHS_SHOWN]
                ):
                    yield [None if at else label, name, best[name]]


def roster_table(standings: Standings, team: str, lang: str) -> Table:
    form, rows = standings.season.format, []
    own = (bowler for bowler in standings.bowlers.all.values() if bowler.team == team)
    for bowler in sorted(own, key=lambda bowler: name_key(bowler.name)):
        average, nights = bowler.average(form), [games for games, _ in bowler.nights if games]
        handicap = None if average is None else form.handicap(average)
        best = min if form.lowest_wins else max
        highs = best(map(best, nights), default=None), max(map(sum, nights), default=None)
        rows.append([bowler.name, average, handicap, bowler.pins, bowler.games, *highs])
    return titled("league.rosters", lang, rows)._replace(caption=team)
