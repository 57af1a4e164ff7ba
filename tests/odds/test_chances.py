"""Forecasts against brute force, simulation and a published figure."""

import copy
import random
from collections import Counter
from itertools import product

import pytest

from bowlgame import Game, Match, Skill, score
from bowlgame.bowlexception import BowlBadOption, BowlError
from bowlgame.match import chances
from bowlgame.odds.simulation import Dice
from bowlgame.rules.base import Rack, Shot
from bowlgame.views.chances import percent
from tests.support import ALL_GAMES, SOLO_GAMES, play_randomly

TINY = {"pins": 3, "frames": 2}


def mean(forecast):
    return sum(total * chance for total, chance in forecast.items())


def every_ending(game, skill):
    """Each way to finish, by entering it."""
    if game.is_over():
        yield game.get_score(), 1.0
        return
    for shot, chance in skill._model.at_rack(game._record.rack).items():
        (twin := copy.copy(game)).shot(shot.pins)
        yield from ((total, chance * rest) for total, rest in every_ending(twin, skill))


def test_a_small_match_with_a_team_handicaps_and_ties_agrees_with_brute_force():
    skills = {
        name: Skill.from_average(average, **TINY)
        for name, average in zip("ABCD", (5, 7, 9, 13), strict=True)
    }
    match = Match(list("ABCD"), teams={"T": ["A", "B"]}, handicaps={"C": 4, "D": 1}, **TINY)
    match.enter("2")
    finals = []
    for name, skill in skills.items():
        game, own = Game.from_text("2" * (name == "A"), **TINY), Counter()
        for total, chance in every_ending(game, skill):
            own[total] += chance
        assert game.get_forecast(skill) == pytest.approx(dict(own))
        finals.append(own.items())
    wins = Counter()
    for (a, p), (b, q), (c, r), (d, s) in product(*finals):
        totals = {"T": a + b, "C": c + 4, "D": d + 1}
        winners = [side for side in totals if totals[side] == max(totals.values())]
        wins.update(dict.fromkeys(winners, p * q * r * s / len(winners)))
    assert match.get_chances(skills) == pytest.approx(dict(wins))


@pytest.mark.parametrize("game", ["tenpin", "kleine-hausnummer", "17-und-4", "five-pin"])
def test_the_exact_chances_agree_with_simulation(game):
    match = Match(list("ABC"), game, handicaps={"B": 3})
    list(play_randomly(match, random.Random(1), 5))
    position, dice = match._log.position, Dice()
    models = [Skill.fit([], game)._model] * 3
    runs = dice.runs(chances._on_sheets(position, models, dice))
    simulated = [
        sum((r[at] == min(r)) / r.count(min(r)) for r in runs) / len(runs) for at in range(3)
    ]
    assert list(match.get_chances({}).values()) == pytest.approx(
        simulated, abs=1.5 / len(runs) ** 0.5
    )


def test_best_play_in_hausnummer_with_even_digits():
    skill = Skill.fit([], "volle")
    skill._model.at_rack = lambda rack: {Shot(pins): 0.1 for pins in range(10)}
    game = Game("grosse-hausnummer")
    assert mean(game.get_forecast(skill)) == pytest.approx(692.55) and game.get_advice(skill) == {}
    game.shot(9)
    assert game.get_advice(skill) == pytest.approx({"H": 960.75, "T": 668.25, "U": 616.5})
    assert [
        next(iter(Game.from_text(digit, "kleine-hausnummer").get_advice(skill))) for digit in "149"
    ] == list("HTU")
    assert [
        list(Game.from_text(text, "17-und-4").get_advice(skill)) for text in ("2", "9 4", "9 stop")
    ] == [["shot", "stop"], ["stop", "shot"], []]


def test_a_skill_follows_its_shots_and_leans_on_the_prior_while_they_are_few():
    def strikes(games):
        return Skill.fit(["X " * 12] * games)._model.at_rack(Rack(10, True))[Shot(10)]

    assert 0.2 < strikes(0) < strikes(1) < strikes(30) < 1 and strikes(1) < 0.7 < strikes(30)
    assert mean(Game().get_forecast(Skill.fit([[9, 0] * 10] * 200))) == pytest.approx(90, abs=2)


@pytest.mark.parametrize(
    ("game", "average"),
    [("tenpin", 60), ("tenpin", 230), ("classic", 530), ("kleine-hausnummer", 400)],
)
def test_a_skill_from_an_average_has_that_average(game, average):
    assert mean(Game(game).get_forecast(Skill.from_average(average, game))) == pytest.approx(
        average, abs=0.3
    )


@pytest.mark.parametrize("name", ALL_GAMES)
def test_every_game_has_chances_that_add_up_and_end_with_the_winner(name):
    match, rng = Match(["A", "B"], name), random.Random(2)
    entries = list(play_randomly(match, rng))
    skill = Skill.fit([], name)
    firsts = [side.name for side in match.get_standings() if side.place == 1]
    assert match.get_chances({}) == {side: (side in firsts) / len(firsts) for side in "AB"}
    match.enter("undo")
    position = match._log.position
    assert sum(chances.prospect_of(position, [skill._model] * 2, runs=50).chances) == pytest.approx(
        1
    )
    if name in SOLO_GAMES:
        game = Game.from_text(entries[0], name)
        (low, high), forecast = game.get_bounds(), game.get_forecast(skill)
        assert (
            sum(forecast.values()) == pytest.approx(1)
            and low <= min(forecast) <= max(forecast) <= high
        )


def test_the_better_side_is_the_favourite_at_a_table_and_the_answer_is_steady():
    skills = {"A": Skill.from_average(45, "volle"), "B": Skill.from_average(65, "volle")}
    match = Match(["A", "B"], "21er-partie")
    assert (
        match.get_chances(skills) == match.get_chances(skills)
        and match.get_chances(skills)["B"] > 0.9
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: Skill.from_average(301),
        lambda: Skill.from_average("high"),
        lambda: Skill.from_average(25, "drei-und-weniger"),
        lambda: Skill.fit("X X"),
        lambda: Skill.fit(["X 66"]),
        lambda: Game("volle").get_forecast(Skill.fit([])),
        lambda: Match(["A"]).get_chances({"Z": Skill.fit([])}),
    ],
)
def test_nonsense_is_refused(call):
    with pytest.raises(BowlError):
        call()


def test_nothing_is_certain_before_the_end():
    assert [percent(p, False) for p in (0, 0.004, 0.5, 0.996, 1)] == [
        "<1%",
        "<1%",
        "50%",
        ">99%",
        ">99%",
    ]


def test_a_leave_costs_what_rescoring_says(cli):
    game = "X 9- X 72 X X X X X X X X"
    found = cli("stats - --costs --player ann --json", stdin=f"Ann {game}\nBen {'9/ ' * 10}9").json
    (ann,) = found["players"]
    lost = {leave["standing"]: leave["lost"] for leave in ann["costs"]["leaves"]}
    assert lost == {
        1: score(game.replace("9-", "9/")) - score(game),
        3: score(game.replace("72", "7/")) - score(game),
    }
    strikes = [score(game.replace(frame, "X")) - score(game) for frame in ("9-", "72")]
    assert ann["costs"]["one_more_strike"] == sum(strikes) / 2
    assert ann["costs"]["single_pins"] == round(lost[1] * 10 / 11, 2)


def test_statistics_by_a_column_as_csv(cli):
    text = "Name,Ball,Score\nAnn,red,100\nAnn,Red,120\nAnn,=blue,200"
    rows = [
        line.split(",")[:5] for line in cli("stats - --by ball --csv", stdin=text).out.splitlines()
    ]
    assert rows == [
        ["value", "player", "games", "pins", "average"],
        ["'=blue", "Ann", "1", "200", "200"],
        ["red", "Ann", "2", "220", "110"],
    ]
    assert "(columns: Ball)" in cli("stats - --by oil", stdin=text).err


def test_a_forecast_from_totals_and_a_newcomer_gets_the_fields(cli):
    cli("book import -", stdin="Name,Score\n" + "Ann,200\nBen,100\n" * 30)
    ann, new = (cli(f"odds --player {name} --json") for name in ("Ann", "Zoe"))
    assert ann.json["mean"] == pytest.approx(200, abs=3) and new.json["mean"] == pytest.approx(
        150, abs=3
    )
    assert "field's" in new.err


@pytest.mark.parametrize(("game", "average"), [("low-ball", 80), ("berg-und-talfahrt", 10)])
def test_an_average_that_no_ability_gives_is_refused(game, average):
    with pytest.raises(BowlBadOption, match="does not tell"):
        Skill.from_average(average, game)


def test_a_game_that_never_ends_gets_few_runs():
    rules = Game("tenpin")._record.rules
    dice, model = Dice(), Skill.from_average(150)._model

    def long_run():
        return sum(1 for _ in range(500) for _ in dice.play(rules, rules.start(), [model]))

    assert 1 < len(dice.runs(long_run)) < 30
