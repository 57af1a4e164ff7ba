"""A season's end: its winners, its awards and the final averages."""

from typing import Any

from bowlgame.files.formats.xlsx_writer import Cell
from bowlgame.league.averages import Bowler
from bowlgame.league.awards import by_division, least_games, regulars_and_substitutes, teams_highs
from bowlgame.league.standings import Standings
from bowlgame.locale import say
from bowlgame.views.league import award_rows, short_table, table_json
from bowlgame.views.tables import Table, titled


def final_tables(standings: Standings, lang: str) -> dict[str, list[Table]]:
    """By the part of the sheet."""
    tables = [short_table(standings, lang, part) for part in _parts(standings)]
    winners = [
        [table.caption, ", ".join(str(row[1]) for row in table.rows if row[0] == 1 and row[2])]
        for table in tables
    ]
    least, awards = least_games(standings), []
    for division, own in by_division(standings).items():
        caption = say(
            "league.of-division",
            lang,
            division=division or say("league.of-bowlers", lang),
            least=least,
        )
        awards.append(
            titled("league.highs", lang, [*award_rows(own, lang)])._replace(caption=caption)
        )
    of_teams = titled("league.highs", lang, [*award_rows(teams_highs(standings), lang)])
    parts = {
        "league.standings": [
            titled("league.winners", lang, [row for row in winners if row[1]]),
            *tables,
        ],
        "league.highs": [*awards, of_teams._replace(caption=say("league.team-figures", lang))],
        "league.final-averages": averages_tables(standings, lang, is_final=True),
    }
    return {say(key, lang): own for key, own in parts.items()}


def _parts(standings: Standings) -> list[str]:
    if not standings.season.format.second_half:
        return ["whole"]
    return ["first", "second", "whole"] if standings.is_second_half else ["first"]


def averages_tables(standings: Standings, lang: str, is_final: bool = False) -> list[Table]:
    """The final average is that of the games. The current one may still be the entering one."""
    form, groups = standings.season.format, regulars_and_substitutes(standings)

    def row(bowler: Bowler) -> list[Cell]:
        average = (
            bowler.final_average
            if is_final and bowler.games
            else None
            if is_final
            else bowler.average(form)
        )
        handicap = bowler.handicap(form) if form.percent and not is_final else None
        number = bowler.member.number or None if bowler.member and is_final else None
        return [bowler.name, average, handicap, bowler.games, bowler.pins, bowler.team, number]

    captions = ("league.final-averages" if is_final else "league.averages", "league.substitutes")
    return [
        titled("league.averages", lang, [*map(row, own)])
        .without_blank_columns()
        ._replace(caption=say(key, lang))
        for key, own in zip(captions, groups, strict=True)
    ]


def final_json(standings: Standings) -> dict[str, Any]:
    awards = [
        {"division": division, "award": kind, **placing._asdict()}
        for division, own in by_division(standings).items()
        for kind, placings in own
        for placing in placings
    ]
    averages = [
        {"name": b.name, "team": b.team, "number": b.member.number if b.member else ""}
        | {"games": b.games, "pins": b.pins, "average": b.final_average if b.games else None}
        | {"substitute": bool(at)}
        for at, group in enumerate(regulars_and_substitutes(standings))
        for b in group
    ]
    parts = {part: table_json(standings.table_of(part)) for part in _parts(standings)}
    return {"parts": parts, "awards": awards, "averages": averages}
