"""What the week's grid shows beside its cells."""

from collections.abc import Iterable
from itertools import zip_longest

from bowlgame.app.seasons.weeks import Figures
from bowlgame.league.averages import Rated
from bowlgame.league.format import Format
from bowlgame.locale import say
from bowlgame.views.league import fixture_title


def grid_figures(figures: Figures, lang: str) -> dict[str, str]:
    """What stands beside a grid's cells, by side and row or game."""
    form = figures.form
    outcome, texts = figures.outcome, {"title": fixture_title(figures.outcome, lang)}
    for at, (side, rows) in enumerate(zip(outcome.sides, figures.rows, strict=True)):
        for row, rated in enumerate(rows):
            texts[f"{at}-{row}"] = _row_figures(rated, form, lang) if rated else ""
            lanes = enumerate(rated.entry.lanes if rated else ())
            texts |= {f"{at}-{row}-{lane}": str(pins or "") for lane, pins in lanes}
        totals: Iterable[int] = side.games(-1 if form.lowest_wins else 1)
        if form.lanes:
            totals = map(sum, zip_longest(*(p.entry.lanes for p in side.players), fillvalue=0))
        texts |= {f"{at}-game{game}": str(pins or "") for game, pins in enumerate(totals)}
        key = "league.side-with-handicap" if form.percent else "league.side-total"
        texts[f"{at}-total"] = say(key, lang, pins=outcome.pins[at], scratch=side.scratch)
    return texts


def _row_figures(rated: Rated, form: Format, lang: str) -> str:
    has_average = form.percent and rated.average is not None
    parts = (
        [say("league.row-average", lang, average=rated.average, handicap=rated.handicap)]
        if has_average
        else []
    )
    return " · ".join(
        [*parts, *([say("league.row-total", lang, pins=rated.scratch)] if rated.scratch else [])]
    )
