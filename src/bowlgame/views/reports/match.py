"""The report of a match."""

from collections.abc import Iterator

from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import day_text, language_of, say
from bowlgame.match.log import MatchLog
from bowlgame.match.standings import with_handicap
from bowlgame.match.stored import StoredMatch
from bowlgame.values.numbers import whole_number
from bowlgame.views import board, duels
from bowlgame.views.describe import game_name
from bowlgame.views.report import Report
from bowlgame.views.tables import Table, titled

_BOXES_ACROSS = 10


def match_report(match: StoredMatch, lang: str) -> Report:
    title = f"{game_name(match.variant, lang)} · {day_text(match.date, language_of(lang))}"
    lead = [board.outcome_of(match, lang) if match.is_over else say("share.still-running", lang)]
    lead += [say("share.is-void", lang)] if match.is_void else []
    sides = (side for side in match.results if side.team)
    lead += (f"{own.team}: {', '.join(match.names[at] for at in own.members)}" for own in sides)
    ranking = [] if match.typed == "losers" else [ranking_table(match, lang)._replace(caption="")]
    sheets = list(_sheets(match.log, lang)) if match.log else []
    if teams := duels.team_sheets(match.log) if match.log else []:
        lead.append(f"{' – '.join(team.name for team in teams)} {duels.score_line(teams, lang)}")
        sheets = duels.duel_tables(teams, lang, with_lanes=True)
    return Report(
        f"match-{match.id}", title, lead, ranking, {say("web.game", lang): [*ranking, *sheets]}
    )


def ranking_table(match: StoredMatch, lang: str) -> Table:
    rules, has_handicaps = match.variant.rules, any(side.handicap for side in match.results)
    rows = [
        [side.place, name, side.score, with_handicap(rules, side.score, side.handicap)]
        for name, side in board.labelled_ranking(match.variant, match.results, match.names, lang)
    ]
    table = titled("share.ranking", lang, rows)._replace(caption=game_name(match.variant, lang))
    return table if has_handicaps else table.only([0, 1, 2])


def _sheets(log: MatchLog, lang: str) -> Iterator[Table]:
    """Each player's marks, above their running totals."""
    seats = board.rows_of(log, lang)
    if labels := next((box.labels for box in seats[0].boxes), ()):  # sums, as of a lane of Classic
        for seat in seats:
            sums = [[box.heading, *map(whole_number, box.marks)] for box in seat.boxes if box.marks]
            yield Table(seat.name, ["", *labels], sums)
        return
    for first in range(0, len(seats[0].boxes), _BOXES_ACROSS):
        span, rows = slice(first, first + _BOXES_ACROSS), list[list[Cell] | Heading]()
        for seat in seats:
            rows.append([seat.name, *(" ".join(box.marks).strip() for box in seat.boxes[span])])
            if seat.has_totals:
                rows.append(Heading([None, *(box.total for box in seat.boxes[span])]))
        yield Table("", ["", *(box.heading for box in seats[0].boxes[span])], rows)
