"""A player's card."""

from bowlgame.app.diagnosis import Profile
from bowlgame.locale import say
from bowlgame.views.describe import game_name
from bowlgame.views.diagnosis import bests_table, opponents_table
from bowlgame.views.figures import key_figures
from bowlgame.views.report import Report
from bowlgame.views.tables import Table

_LATEST_GAMES = 10


def player_report(profile: Profile, lang: str) -> Report:
    name, variant, _, own, figures, _, opponents = profile
    title = f"{name} · {game_name(variant, lang)}"
    card = Table("", ["", ""], key_figures(variant, figures, lang) if own else [])
    latest = " ".join(str(game.total) for game in own[-_LATEST_GAMES:])
    lead = say("share.latest", lang, totals=latest) if own else say("web.no-own-games", lang)
    tables = [card, bests_table(variant, own, figures, lang), opponents_table(opponents, lang)]
    return Report("player", title, [lead], [card], {say("stats.player", lang): tables})
