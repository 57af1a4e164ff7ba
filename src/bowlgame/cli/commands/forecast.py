"""`bowlgame odds --player` and `--average`: what is likely to happen."""

from textwrap import fill

from bowlgame.api.skill import Skill, model_for
from bowlgame.app.diagnosis import games_of_player, samples
from bowlgame.app.forecasting import GAMES_OF_A_PLAYER, is_alike, models_from_book
from bowlgame.app.scorebook import open_book
from bowlgame.bowlexception import BowlNotFound
from bowlgame.cli.draw.histogram import histogram
from bowlgame.cli.draw.sheet import WIDTH
from bowlgame.cli.options import Invocation
from bowlgame.cli.output import print_json
from bowlgame.engine.record import Record
from bowlgame.files.findings import Finding, Reading
from bowlgame.files.read import read_each, read_file
from bowlgame.locale import Text, decimal
from bowlgame.odds.fitting import fit
from bowlgame.odds.forecast import advice, quantile
from bowlgame.odds.graph import graph_within_budget
from bowlgame.odds.simulation import forecast
from bowlgame.odds.skill import Model
from bowlgame.rules.variant import Variant
from bowlgame.views.chances import FEWEST_GAMES, advice_lines

_MILLION, _RARE = 10**6, 0.001


def show_forecast(
    call: Invocation,
    variant: Variant,
    record: Record,
    player: str | None,
    average: float | None,
    files: list[str],
) -> None:
    if average is None:
        model = _fitted(call, variant, player or "", files)
    else:
        model = model_for(
            variant.rules,
            Skill.from_average(average, rules={"game": variant.id, **variant.options}),
        )
    chances = forecast(record, model)
    best = advice(record, model) if graph_within_budget(variant.rules) else {}
    mean = sum(score * chance for score, chance in chances.items())
    low, middle, high = (quantile(chances, share) for share in (0.1, 0.5, 0.9))
    if call.json:
        print_json(
            {
                "mean": round(mean, 2),
                "median": middle,
                "range": [low, high],
                "forecast": chances,
                "advice": best,
            }
        )
        return
    likely = range(quantile(chances, _RARE), quantile(chances, 1 - _RARE) + 1)
    bars = {score: round(chance * _MILLION) for score, chance in chances.items() if score in likely}
    print(
        *histogram(bars, lambda count: f"{decimal(100 * count / _MILLION, call.lang)} %"),
        sep="\n",
        end="\n\n",
    )
    print(fill(call.say("odds.forecast", mean=decimal(mean, call.lang), low=low, high=high), WIDTH))
    for line in advice_lines(record, best, call.lang):
        print(line)


def _fitted(call: Invocation, variant: Variant, name: str, files: list[str]) -> Model:
    if files:
        reading = Reading(variant, details=True, is_game_named=call.names_a_game)
        found: list[Finding] = []
        read_each(files, lambda file: found.extend(read_file(file, reading, call.tell)), call.tell)
        games = [each.game for each in found if each.game and is_alike(each.game.variant, variant)]
        field = fit(variant.rules, samples(games))
        model = fit(
            variant.rules, samples(games_of_player(games, name)[-GAMES_OF_A_PLAYER:]), field
        )
    else:
        with open_book(call.book) as book:
            (model,), field = models_from_book(book, variant, [name])
    if not field.games:
        raise BowlNotFound(Text("odds.nothing-known", game=variant.name()))
    key = (
        "odds.newcomer"
        if model is field
        else "odds.few-games"
        if model.games < FEWEST_GAMES
        else "odds.fitted"
    )
    call.tell(Text(key, name=name, games=model.games))
    return model
