"""A season's standings as JSON, and as the tables of the weekly sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.league.averages import Rated
from bowlgame.league.awards import Award, bowlers_highs, regulars_and_substitutes, teams_highs
from bowlgame.league.fixture import Blind
from bowlgame.league.outcome import Outcome, RatedSide
from bowlgame.league.roster import Team
from bowlgame.league.schedule import Pairing, in_rounds, lanes_at
from bowlgame.league.season import Season
from bowlgame.league.standings import Standings
from bowlgame.league.table import Row
from bowlgame.locale import day_text, say
from bowlgame.values.points import plain_number
from bowlgame.views.tables import Table, cell_text, titled


def standings_json(standings: Standings) -> dict[str, Any]:
    fixtures = list(map(_fixture_json, standings.outcomes))
    return {"table": table_json(standings.table), "fixtures": fixtures}


def table_json(rows: list[Row]) -> list[dict[str, Any]]:
    return [
        {"place": r.place, "team": r.team, "played": r.played, "points": plain_number(r.points)}
        | {"pins": r.pins, "scratch": r.scratch}
        for r in rows
    ]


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
    when = {"date": outcome.date, "round": outcome.fixture.round and outcome.fixture.round + 1}
    return {"week": outcome.fixture.week, "sides": sides} | {k: v for k, v in when.items() if v}


def sheet_title(standings: Standings, lang: str) -> str:
    has_week = standings.week and not standings.season.is_one_match
    week = [say("league.week", lang, week=standings.week)] if has_week else []
    return " · ".join([standings.season.name, *week])


def short_table(standings: Standings, lang: str, part: str = "") -> Table:
    """The table as it stands, or that of a part of the season."""
    scoring = standings.season.format.scoring
    second = (
        "team_points" if scoring.set_points else "ranking_points" if scoring.rank_points else ""
    )
    rows: list[list[Cell]] = [
        [
            r.place,
            r.team,
            r.played,
            r.points,
            r.lost,
            *([getattr(r, second)] if second else []),
            r.pins,
        ]
        for r in (standings.table_of(part) if part else standings.table)
    ]
    table = titled("league.standings", lang, rows)
    *first, pins = table.titles
    more = [say("league.team-points" if scoring.set_points else "league.rank-points", lang)]
    if not part and standings.season.format.second_half:
        part = "second" if standings.is_second_half else "first"
    caption = say(f"league.part-{part}", lang) if part else table.caption
    return Table(caption, [*first, *(more if second else []), pins], rows)


def weekly_tables(standings: Standings, lang: str) -> dict[str, list[Table]]:
    """By the part of the sheet."""
    nights = standings.nights()
    teams = [_team_figures(standings, row, nights[row.team]) for row in standings.table]
    latest = (each for each in standings.outcomes if each.fixture.week == standings.week)
    upcoming = pairings_table(standings.season, standings.next_pairings(), standings.week + 1, lang)
    parts = {
        "league.standings": [
            short_table(standings, lang),
            titled("league.team-figures", lang, teams),
        ],
        "league.fixtures": [*(fixture_table(each, lang) for each in latest), upcoming],
        "league.highs": [titled("league.highs", lang, _highs(standings, lang))],
        "league.rosters": [roster_table(standings, row.team, lang) for row in standings.table],
    }
    return {say(key, lang): tables for key, tables in parts.items()}


def _team_figures(standings: Standings, row: Row, nights: list[RatedSide]) -> list[Cell]:
    """The average and the handicap are those of its latest line-up, as they stand now."""
    form, games = (
        standings.season.format,
        [night.games(0) for night in nights if not night.forfeits],
    )
    latest = [p for night in nights[-1:] for p in night.players if p.scores[-1] is not None]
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
    remarks = [say("league.bye", lang) if outcome.fixture.is_bye else "", outcome.note]
    remarks += [say("league.forfeits", lang, name=s.team) for s in outcome.sides if s.forfeits]
    remarks += [
        say("league.forfeits-game", lang, name=side.team, game=game + 1)
        for side in outcome.sides
        for game in (() if side.forfeits else side.forfeited)
    ]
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
            own = [p.handicap] if has_handicaps else []
            rows.append([name, p.average, *own, *scores, p.scratch, *won])
        games = _padded([] if lanes else side.games(1), count)
        handicaps = sum(p.handicap for p in side.players if p.scores[0] is not None)
        handicap = [handicaps] if has_handicaps else []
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
        *([handicap_title] if has_handicaps else []),
        *numbers,
        total,
        *(points if duels else []),
    ]
    return Table(fixture_title(outcome, lang), titles, rows)


def _marked_scores(player: Rated) -> list[Cell]:
    pairs = zip(player.entry.scores, player.scores, strict=True)
    return [f"a{pins}" if isinstance(given, Blind) else pins for given, pins in pairs]


def _padded(cells: Sequence[Cell], count: int) -> list[Cell]:
    return [*cells, *[None] * (count - len(cells))]


def pairings_table(season: Season, pairings: Sequence[Pairing], week: int, lang: str) -> Table:
    """A team with a bye has the next lanes, where it bowls against its own averages."""
    rounds, rows, day = in_rounds(pairings), list[list[Cell]](), season.date_of(week)
    for number, pairs in enumerate(rounds if pairings else [], 1):
        busy = {team for pair in pairs for team in pair}
        idle = (t for t in season.teams.values() if t.name not in busy and t.is_there(day))
        byes = [(team.name, say("league.bye", lang)) for team in idle]
        for at, pair in enumerate([*pairs, *byes]):
            has_lanes = at < len(pairs) or season.format.forfeit_margin is not None
            lanes = "–".join(map(str, lanes_at(at))) if has_lanes else "–"
            in_round = say("league.round-lanes", lang, round=number, lanes=lanes)
            rows.append([in_round if rounds[1:] else lanes, *pair])
    table = titled("league.pairings", lang, rows, week=week)
    return table._replace(caption=week_title(season, week, lang))


def week_title(season: Season, week: int, lang: str, day: str | None = None) -> str:
    day = day or season.date_of(week)
    name = "" if season.is_one_match else say("league.week", lang, week=week)
    return " · ".join(filter(None, [name, day and day_text(day, lang)]))


def _highs(standings: Standings, lang: str) -> list[list[Cell]]:
    of_bowlers = bowlers_highs(standings.season.format, standings.bowlers.all.values())
    return [
        *award_rows(teams_highs(standings), lang, say("league.of-teams", lang)),
        *award_rows(of_bowlers, lang, say("league.of-bowlers", lang)),
    ]


def award_rows(awards: Iterable[Award], lang: str, whose: str = "") -> Iterator[list[Cell]]:
    for kind, placings in awards:
        label = ": ".join(filter(None, [whose, say(f"league.award-{kind}", lang)]))
        for at, (place, name, team, figure) in enumerate(placings):
            who = f"{name} ({team})" if team else name
            yield [None if at else label, f"{place}. {who}", figure]


def roster_table(standings: Standings, team: str, lang: str) -> Table:
    """With the average and the handicap for their next night."""
    form, rows = standings.season.format, []
    regulars, substitutes = regulars_and_substitutes(standings, team)
    for bowler in (*regulars, *substitutes):
        nights, best = (
            [games for games, _ in bowler.nights if games],
            min if form.lowest_wins else max,
        )
        highs = best(map(best, nights), default=None), max(map(sum, nights), default=None)
        key = (
            "league.as-substitute"
            if bowler in substitutes
            else "league.as-leaver"
            if bowler.has_left
            else ""
        )
        name = say(key, lang, name=bowler.name) if key else bowler.name
        rows.append(
            [name, bowler.average(form), bowler.handicap(form), bowler.pins, bowler.games, *highs]
        )
    return titled("league.rosters", lang, rows)._replace(caption=team)


def pasted_table(team: Team, lang: str) -> Table:
    rows = [[m.name, m.average, m.division or None, m.number or None] for m in team.members]
    table = titled("league.pasted", lang, rows or [["–", None, None, None]])
    return table.without_blank_columns()._replace(caption=team.name)
