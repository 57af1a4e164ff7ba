"""The reports of a club: an evening, and the year."""

from bowlgame.app.evenings import Overview
from bowlgame.app.reports import YearReport
from bowlgame.files.formats.xlsx_writer import Cell, Heading
from bowlgame.locale import day_text, language_of, say
from bowlgame.views.club import titles_of, year_table
from bowlgame.views.evening import (
    bill_lines,
    imported_table,
    match_line,
    thrown_table,
    winners_text,
)
from bowlgame.views.report import Report
from bowlgame.views.reports.match import ranking_table
from bowlgame.views.tables import titled


def evening_report(overview: Overview, lang: str) -> Report:
    """With what that evening costs, and not what anybody has paid."""
    evening, matches, imported = overview
    played = [match for match in matches if match.id in evening.matches and match.is_over]
    rows: list[list[Cell]] = [
        [bill.name, bill.owes, " + ".join(bill_lines(bill, lang))]
        for bill in evening.bills
        if bill.owes
    ]
    total = Heading([say("sheet.total", lang), evening.total, None])
    bills, thrown = (
        titled("web.bills", lang, [*rows, total] if rows else []),
        thrown_table(evening, lang),
    )
    day = say("web.evening-of", lang, day=day_text(evening.date, language_of(lang)))
    rankings = (ranking_table(match, lang) for match in played if match.typed != "losers")
    return Report(
        f"evening-{evening.date}",
        " · ".join(filter(None, [evening.terms.name, day])),
        list(
            filter(None, [winners_text(evening, lang), *(match_line(own, lang) for own in played)])
        ),
        [bills.only([0, 1]) if rows else thrown.only([0, 1, 2])],
        {say("web.evening", lang): [thrown, bills, *rankings, imported_table(imported, lang)]},
    )


def table_report(found: YearReport, lang: str) -> Report:
    year, table = found.year, year_table(found.year, lang)
    title = " · ".join(filter(None, [found.terms.name, f"{table.caption} {year.number}"]))
    gist = table.only([0, 1, 2, 3])._replace(caption="")
    return Report(
        f"table-{year.number}", title, [*titles_of(year, lang)], [gist], {table.caption: [table]}
    )
