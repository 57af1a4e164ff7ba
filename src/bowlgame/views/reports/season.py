"""The reports of a season: a week with all before it, and the season's end."""

from collections import defaultdict

from bowlgame.league.standings import Standings
from bowlgame.locale import say
from bowlgame.views import league
from bowlgame.views.report import Report
from bowlgame.views.season_end import final_tables
from bowlgame.views.tables import Table

_MOST_FIXTURES_NAMED = 12


def week_report(standings: Standings, lang: str) -> Report:
    season, week, earlier = standings.season, standings.week, defaultdict[str, list[Table]](list)
    played = [each for each in standings.outcomes if each.fixture.has_results or each.points]
    for outcome in sorted(played, key=lambda each: -each.fixture.week):
        if outcome.fixture.week != week:
            title = league.week_title(season, outcome.fixture.week, lang)
            earlier[title].append(league.fixture_table(outcome, lang))
    latest = [each for each in played if each.fixture.week == week]
    upcoming = league.pairings_table(season, standings.next_pairings(), week + 1, lang)
    lanes = [[say("share.lanes", lang, lanes=at), f"{a} – {b}"] for at, a, b in upcoming.rows]
    gist = [_short(standings, lang), Table(upcoming.caption, ["", ""], lanes)]
    if season.is_one_match:
        sheets = (league.fixture_table(each, lang)._replace(caption="") for each in latest)
        gist = [
            own.only([0, *(at for at, t in enumerate(own.titles) if at > 1 and not t.isdigit())])
            for own in sheets
        ]
    return Report(
        f"league-{week}",
        league.sheet_title(standings, lang),
        [league.fixture_title(each, lang) for each in latest[:_MOST_FIXTURES_NAMED]],
        gist,
        league.weekly_tables(standings, lang),
        earlier,
    )


def final_report(standings: Standings, lang: str) -> Report:
    title, parts = league.sheet_title(standings, lang), final_tables(standings, lang)
    return Report("season", title, [], [_short(standings, lang)], parts)


def _short(standings: Standings, lang: str) -> Table:
    """The place, the team, its points and its pins."""
    return league.short_table(standings, lang).only([0, 1, 3, -1])
