"""Every field from 2 to 64, against what must hold and against a second model."""

import random
from itertools import product

import pytest

from bowlgame.tournament.play import Play
from bowlgame.tournament.prospects import needs_in
from bowlgame.tournament.purse import Purse
from bowlgame.tournament.record import Spot
from bowlgame.tournament.side_games import drawn_seats
from tests.tournament import naive
from tests.tournament.tools import bowled, entered, played_out

FIELDS = range(2, 65)


def field_of(size, rng):
    return {f"P{at}": rng.choice([None, "199.5", "201", "203.25", "230"]) for at in range(size)}


def random_event(size, rng, last):
    middle = rng.choice(
        [[], [{"kind": "total", "games": 2}], [{"kind": "round-robin", "bonus": [30, 15]}]]
    )
    middle = [own | {"carry": rng.random() < 0.5, "advance": rng.randint(2, 6)} for own in middle]
    first = {"kind": "total", "games": 3, "advance": rng.randint(2, min(size, 9 if middle else 64))}
    stages = [first, *middle, {"kind": last, "games": rng.randint(1, 2)}]
    return {
        "stages": [own | {"name": f"stage {at}"} for at, own in enumerate(stages)],
        "basis": 205,
        "percent": rng.choice([0, 80, 90]),
        "rounding": rng.choice(["down", "nearest", "up"]),
        "ties": rng.sample(["high-game", "last-game"], rng.randint(0, 2)),
        "prizes": [100, 50, 25, 10, 5, 1],
    }


@pytest.mark.parametrize("last", ["total", "knockout", "stepladder"])
def test_places_and_prizes_are_those_of_a_naive_model(last):
    for size in FIELDS:
        rng = random.Random(size)
        event, averages = random_event(size, rng, last), field_of(size, rng)
        play = played_out(entered(event, averages), rng)
        record, (contest,) = play.record, play.contests
        places, prizes = naive.run(
            event,
            averages,
            lambda *spot, own=record: [
                own.sheets[spot[:3]][game, 0].pins for game in range(spot[3])
            ],
            lambda *spot, own=record: own.roll_offs.get(spot, (0,))[0],
            lambda *spot, own=record: own.opponents.get(spot),
        )
        assert (contest.places(), play.misfits) == (places, []), size
        paid = Purse(play).prizes
        assert all(abs(paid[name] - exact) < 1 for name, exact in prizes.items())
        assert sum(paid.values()) == 100 * sum(event["prizes"][:size])


def test_byes_go_to_the_top_seeds_and_a_knockout_has_one_match_fewer_than_entrants():
    for size in FIELDS:
        averages = {f"P{at}": 200 - at for at in random.Random(size).sample(range(size), size)}
        play = played_out(entered({"stages": [{"kind": "knockout"}]}, averages), random.Random(1))
        matches, full = play.outcomes[0].matches, 1 << (size - 1).bit_length()
        assert {m.sides[0] for m in matches if m.is_bye} == {f"P{at}" for at in range(full - size)}
        assert sum(not match.is_bye for match in matches) == size - 1
        first = [match for match in matches if not (match.round or match.is_bye)]
        assert {sum(int(side[1:]) for side in match.sides) for match in first} == {full - 1}


@pytest.mark.parametrize("last", ["total", "round-robin", "knockout", "stepladder"])
def test_with_withdrawals_and_corrections_all_are_placed_once_and_the_fund_is_paid_out(last):
    for size in FIELDS:
        rng = random.Random(size)
        money = {
            "fee": "12.35",
            "expenses": "0.01",
            "prizes": [7],
            "shares": ["33.33", "33.33", "33.34"],
        }
        event = random_event(size, rng, last) | money
        if last == "round-robin":
            event["stages"][-2]["advance"] = min(size, 5)
            event["stages"][-1] |= {"position_round": True, "games": 1}
        draft = entered(event, field_of(size, rng))
        for entrant in rng.sample(list(draft.entrants.values()), size // 4):
            draft.keep(entrant._replace(last_stage=rng.randrange(len(event["stages"]))))
        played_out(draft, rng)
        for spot in rng.sample(sorted(draft.sheets), 2):
            bowled(draft, spot, [rng.choice([0, 300])])
        scores, play = dict(draft.sheets), played_out(draft, rng)
        places = play.contests[0].places()
        assert places.keys() == draft.entrants.keys()
        assert all(
            own == 1 + sum(other < own for other in places.values()) for own in places.values()
        )
        assert sum(Purse(play).prizes.values()) == 1234 * size
        counted = {spot for outcome in play.outcomes for spot in outcome.spots}
        assert scores.keys() <= counted, size


def test_a_score_that_is_needed_passes_the_cut_and_one_pin_less_does_not():
    seen = 0
    for size in FIELDS[1:]:
        rng = random.Random(size)
        stages = [{"games": 2, "advance": rng.randint(1, size - 1), "name": "a"}, {"name": "b"}]
        draft = entered({"stages": stages, "percent": 90}, field_of(size, rng))
        for name in draft.entrants:
            bowled(draft, Spot(name, 0), rng.choices(range(120, 220), k=1 if name == "P0" else 2))
        need = needs_in(draft.record(), Play(draft.record()).outcomes[0])["P0"]
        for pins, passes in ((need.pins, True), (need.pins - 1, False)):
            bowled(draft, Spot("P0", 0), [draft.sheets[Spot("P0", 0)][0, 0].pins, pins])
            outcome = Play(draft.record()).outcomes[0]
            is_tied = any("P0" in tie.entrants for tie in outcome.ties)
            assert ("P0" in outcome.advancing and not is_tied) == passes
            seen += 1
    assert seen == 124


def test_side_brackets_are_as_many_as_can_be_filled_and_pay_out_what_they_take():
    for size in FIELDS:
        rng = random.Random(size)
        event = {"stages": [{"games": 3}], "bracket_fee": "5.01", "pot_fee": "1.01"}
        draft = entered(event, field_of(size, rng))
        wishes = {name: rng.randint(0, 6) for name in draft.entrants}
        for name, count in wishes.items():
            draft.keep(draft.entrants[name]._replace(brackets=count, in_pot=True))
        for key, seat in list(drawn_seats(draft.record(), rng)):
            draft.keep(draft.entrants[key]._replace(seats=(*draft.entrants[key].seats, seat)))
        purse = Purse(played_out(draft, rng, range(150, 154)))
        most = max(n for n in range(60) if sum(min(own, n) for own in wishes.values()) >= 8 * n)
        assert len(purse.brackets) == most
        for bracket in purse.brackets:
            assert len({side for match in bracket.matches[:4] for side in match.sides}) == 8
        charged = sum(sum(purse.charges(each)) for each in draft.entrants.values())
        assert purse.side_winnings.total() == charged == 8 * 501 * most + 101 * size


def test_everybody_in_a_round_robin_has_as_many_games():
    for size, games in product(range(2, 9), range(1, 10)):
        stage = {"kind": "round-robin", "games": games, "position_round": True}
        draft = entered({"stages": [stage]}, field_of(size, rng := random.Random(size)))
        (outcome,) = played_out(draft, rng).outcomes
        assert len({len(own.games) for own in outcome.series.values()}) == 1
