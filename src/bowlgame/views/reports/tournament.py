"""The report of a tournament."""

from bowlgame.locale import say
from bowlgame.tournament.play import Contest
from bowlgame.tournament.purse import Purse
from bowlgame.views import tournament
from bowlgame.views.report import Report
from bowlgame.views.tables import Table


def tournament_report(purse: Purse, lang: str) -> Report:
    record, contests = purse.record, purse.play.contests
    places = [tournament.places_table(purse, contest, lang) for contest in contests]
    parts = {say("tournament.places", lang): places}
    for contest in contests:
        for outcome in contest.stages:
            stage, about = record.event.stages[outcome.index], (record, contest, outcome, lang)
            own = parts.setdefault(stage.name, [])
            own += [] if stage.is_tree else [tournament.standings_table(*about)]
            own.append(tournament.matches_table(*about))
    if purse.side_winnings:
        parts[say("tournament.side-games", lang)] = list(tournament.side_tables(purse, lang))
    lead = [notice.explain(lang) for notice in tournament.notices(purse.play)]
    gist = [_gist(purse, contest, lang) for contest in contests]
    return Report("tournament", tournament.title_of(record.event, lang), lead, gist, parts)


def _gist(purse: Purse, contest: Contest, lang: str) -> Table:
    """The places, or until then the leaders."""
    outcome, has_one_stage = contest.stages[-1], len(contest.stages) == 1
    says_more = not has_one_stage or any(purse.prizes.values())
    if purse.event.stages[outcome.index].is_tree or (contest.is_over and says_more):
        return tournament.places_table(purse, contest, lang)
    table = tournament.leaderboard(purse.record, contest, outcome, lang)
    games = say("league.field-games", lang)
    return table.only([at for at, title in enumerate(table.titles) if title != games])
