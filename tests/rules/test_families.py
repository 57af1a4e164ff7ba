"""The families: worked examples, a club's own games, and random ones against second scorers."""

import random

import pytest

from bowlgame import Game, Match, score
from bowlgame.bowlexception import BowlBadOption, BowlError
from tests.support import naive_tenpin, play_randomly, random_tenpin

TWELVE_RACKS = ["all", "2 3 4 6 7 8", "all", [4, 5, 6]] * 3


def totals(players, shots, game=None, **more):
    match = Match(list(players), game, **more)
    for entry in shots.split():
        match.enter(entry)
    return [sheet.total for sheet in match.get_sheets().values()]


@pytest.mark.parametrize(
    ("game", "shots", "total"),
    [
        ("plus-minus-mal-geteilt", "7 6 3 8 2", 40),
        ("plus-minus-mal-geteilt", "G 5 G 7 0", 7),
        ("plus-minus-mal-geteilt", "9 9 1 G 2", 8),
        ("tag-und-nacht", "6 7 5 8 4 9", 63),
        ("multiplikation", "6 7 G", 42),
        ("multiplikation", "G G G", 0),
        ("multiplikation", "6 0 7", 0),
        ("zwillingskegeln", "6 6 5 7 4 4 8 3", 50),
        ("Königskegeln", "7 x5 4 x1 6 ×3 8 X4 5", 99),
        ("sieben-ist-pflicht", "3 x1 4 x2 5 x3 5 x4 6 x5 6 x6 7 x7 7 x8 8 x9 9", 379),
        ("sieben-ist-pflicht", "3 x1 4 x2 5 x3 5 x4 6 x5 6 x6 8 x7 7 x8 8 x9 9", 330),
        ("bilderkegeln", "7 1 4 1 3 2 2 0 1 1", 22),
        ("bilderkegeln", "9 6 5 4 2", 26),
        ("bingo", "3 7 4 2 5", 240),
        ("bingo", "K 9 6", 0),
        ("bohle", "7 " * 120, 840),
        ("3-6-9", "9- " * 7, 120),
        ("17-und-4", "7 6 stop Dame", 16),
    ],
)
def test_solo_examples(game, shots, total):
    assert score(shots, game) == total


@pytest.mark.parametrize(
    ("game", "players", "shots", "scores"),
    [
        ("mensch-aergere-dich-nicht", "AB", "5 6 3 4", [9, 0]),
        ("100-runter", "AB", "7 G 2 9 1 6", [100, 90]),
        ("25-abwaerts", "AB", "7 0 5 0 8 0 9 0 7", [6, 25]),
        ("201", "AB", "6 0 7 0 9 0 K", [61, 0]),
        ("21er-partie", "AB", "7 5", [19, 21]),
        ("lattenzaun", "ABCD", "5 7 5 2", [2, 0, 0, 3]),
        ("galgen", "ABCD", "6 6 7 5 7 7 4 5", [0, 1, 0, 1]),
        ("vier-gewinnt", "AB", "5 5 6 6 7 7 8", [1, 0]),
        ("vier-gewinnt", "AB", "4 3 3 2 0 2 2 1 0 1 0 1 1", [1, 0]),
        ("fussball", "AB", "3 2 4 2 2 0 5", [2, 0]),
    ],
)
def test_table_examples(game, players, shots, scores):
    assert totals(players, shots, game) == scores


def test_four_games_that_are_not_in_the_catalogue():
    assert score("7 6 5 8 4", rules={"family": "formula", "wipes": [5, "G"]}) == 12
    racks = {"family": "racks", "racks": TWELVE_RACKS, "shots_per_rack": 1, "by_number": True}
    assert score("7 5 6 3", rules=racks, partial=True) == 47
    down = {"origin": 41, "target": 0, "again": 6, "sends_back": True, "past_target": "restart"}
    assert totals("AB", "9 1 9 1 9 1 9 1 7", rules={"family": "race", **down}) == [41, 37]
    assert totals("ABCD", "5 5 7 3", rules={"family": "compare", "under": 3}) == [0, 0, 2, 6]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"family": "race", "values": [2] * 9, "kranz": 2}, "from 50, no shots"),
        ({"family": "race", "values": [-1] * 9, "kranz": 0}, "never end"),
        ({"family": "race", "target": 0}, "the same"),
        ({"family": "compare", "rounds": 0}, "never end"),
        ({"family": "compare", "over": 0, "under": 0}, "no shot"),
        ({"family": "formula", "steps": ["*"] * 12}, "could pass"),
        ({"family": "formula", "steps": "+,^"}, "steps cannot be"),
        ({"family": "slots", "factors": [2, 2]}, "all different"),
        ({"family": "slots", "strict": [9]}, "among the factors"),
        ({"family": "race", "again": list(range(10))}, "throw again"),
        ({"game": "bingo", "card": [1] * 9}, "from 1 to 9 once"),
        ({"family": "racks", "racks": ["4 4"]}, "racks cannot be"),
        ({"game": "3-6-9", "given": [10]}, "before the last"),
    ],
)
def test_a_senseless_definition_is_refused(rules, cause):
    with pytest.raises(BowlBadOption, match=cause):
        Match(["A", "B"], rules=rules)


def pins(entry):
    return {"G": 0, "K": 8}.get(entry) if entry in "GK" else int(entry)


def random_formula(rng):
    steps, wipes = (
        rng.choices(["+", "+3", "-", "-2", "*", "/"], k=rng.randint(1, 5)),
        rng.choice(["none", "5"]),
    )
    steps = ["+", *steps]

    def naive(entries, sides):
        value = None
        for step, entry in zip(steps, entries, strict=True):
            count = pins(entry) * int(step[1:] or 1)
            if entry == wipes:
                value = None
            elif step[0] in "+-":
                value = (value or 0) + (
                    count if step[0] == "+" else -9 * int(step[1:] or 1) if entry == "G" else -count
                )
            elif entry != "G" and step == "*":
                value = count if value is None else value * count
            elif value and count:
                value = int(value / count)
        return [value or 0]

    return {"steps": steps, "wipes": wipes}, naive


def random_slots(rng):
    factors = rng.sample(range(1, 12), rng.randint(1, 4))

    def naive(entries, sides):
        chosen = [int(entry[1:]) for entry in entries[1::2]]
        pairs = zip(map(pins, entries[::2]), [*chosen, *set(factors) - set(chosen)], strict=True)
        return [sum(count * factor for count, factor in pairs if factor != 7 or count == 7)]

    return {"factors": factors, "strict": list({7} & set(factors))}, naive


def random_racks(rng):
    racks, most = [rng.sample(range(1, 10), rng.randint(1, 9)) for _ in range(4)], rng.randint(1, 3)

    def naive(entries, sides):
        counts, total = list(map(pins, entries)), 0
        for number, rack in enumerate(racks, 1):
            fallen = []
            while len(fallen) < most and sum(fallen) < len(rack):
                fallen.append(counts.pop(0))
            total += number * sum(fallen)
        return [total, *counts]

    return {"racks": racks, "shots_per_rack": most, "by_number": True}, naive


def random_race(rng):
    origin, target = rng.sample(range(0, 40, 7), 2)
    past, sends, sign = (
        rng.choice(["nothing", "wins", "restart"]),
        rng.random() < 0.5,
        1 if target > origin else -1,
    )

    def naive(entries, sides):
        counters, side = [origin] * sides, 0
        for entry in entries:
            assert target not in counters
            before, after = (
                counters[side],
                counters[side] + sign * (-3 if entry == "G" else pins(entry)),
            )
            if sign * after > sign * target and past != "wins":
                after = before if past == "nothing" else origin
            elif sends and after != before and sign * after > sign * origin:
                counters = [origin if counter == after else counter for counter in counters]
            counters[side], side = after, (side + (entry != "6")) % sides
        assert max(sign * counter for counter in counters) >= sign * target
        return counters

    return {
        "origin": origin,
        "target": target,
        "past_target": past,
        "sends_back": sends,
        "gutter": -3,
        "again": 6,
    }, naive


def random_compare(rng):
    over, under, is_led = rng.randint(0, 2), rng.randint(1, 3), rng.random() < 0.5

    def led(entries, sides):
        counts, strokes = list(map(pins, entries)), [0] * sides
        for leader in range(sides):
            mark = counts.pop(0)
            for side in [*range(leader + 1, sides), *range(leader)]:
                count = counts.pop(0)
                strokes[leader] += over * max(count - mark, 0)
                strokes[side] += under * max(mark - count, 0)
        return strokes + counts

    def in_turn(entries, sides):
        strokes, order, mark = [0] * sides, list(range(sides)), None
        for count in map(pins, entries):
            side = order.pop(0)
            strokes[side] += 0 if mark is None or count == mark else over if count > mark else under
            order, mark = (order, None) if strokes[side] >= 4 else ([*order, side], count)
        assert len(order) == 1
        return strokes

    if is_led:
        return {"over": over, "under": under, "over_to_mark": True}, led
    return {
        "over": over,
        "under": under,
        "against": "previous",
        "per_pin": False,
        "rounds": 0,
        "out_at": 4,
    }, in_turn


FAMILIES = {
    "formula": random_formula,
    "slots": random_slots,
    "racks": random_racks,
    "race": random_race,
    "compare": random_compare,
}


@pytest.mark.parametrize("family", FAMILIES)
def test_random_definitions_agree_with_a_second_scorer_and_can_be_undone(family):
    for rng in map(random.Random, range(60)):
        options, naive = FAMILIES[family](rng)
        sides, rules = (
            rng.randint(2, 4) if family in ("race", "compare") else 1,
            {"family": family, **options},
        )
        match = Match(list("ABCD"[:sides]), rules=rules)
        entries = list(play_randomly(match, rng))
        sheets = match.get_sheets()
        assert [sheet.total for sheet in sheets.values()] == naive(entries, sides), (rules, entries)
        match.enter("undo")
        with pytest.raises(BowlError):
            match.enter("10")
        match.enter(entries[-1])
        assert match.get_sheets() == sheets
        if sides == 1:
            low, high = Game(rules=rules).get_bounds()
            assert low <= score(entries, rules=rules) == sheets["A"].total <= high


def test_given_strikes_score_as_thrown_ones():
    for rng in map(random.Random, range(100)):
        frames = [
            list(frame.shots)
            for frame in Game.from_text(str(random_tenpin(rng))).get_sheet().frames
        ]
        frames[2] = frames[5] = frames[8] = [10]
        every, thrown = (
            [pins for at, frame in enumerate(frames) if at not in skipped for pins in frame]
            for skipped in ((), (2, 5, 8))
        )
        sheets = [
            Game.from_text(str(shots), game).get_sheet()
            for shots, game in ((every, None), (thrown, "3-6-9"))
        ]
        assert [frame.total for frame in sheets[0].frames] == [
            frame.total for frame in sheets[1].frames
        ]
        assert score(thrown, "3-6-9") == naive_tenpin(every)


def test_scotch_partners_change_after_every_shot():
    match, throwers = Match(teams={"T": ["A", "B"]}, scotch=True), ""
    for entry in ("X", "7", "2", "X", "3", "/"):
        throwers += match.get_turn()
        match.enter(entry)
    assert throwers == "ABABAB" and match.get_standings()[0].score == 58


@pytest.mark.parametrize(
    ("entries", "fix", "throwers"), [("X 7 2", "9 /", "ABAB"), ("9 / 7 2", "X", "ABA")]
)
def test_scotch_partners_still_alternate_after_a_correction(entries, fix, throwers):
    match = Match(teams={"T": ["A", "B"]}, scotch=True)
    for entry in (*entries.split(), f"fix A 1 {fix}"):
        match.enter(entry)
    log = match._log
    assert "".join(log.names[each.player] for each in log.position.seats[0].played) == throwers
    assert match.get_turn() != throwers[-1]


def test_whoever_has_left_gets_no_more_strokes(cli):
    played = cli(
        "play", "A", "B", "C", "--game", "lattenzaun", "--json", stdin="5\n7\nleave A\n6\n"
    )
    assert {side["name"]: side["score"] for side in played.json["standings"]}["A"] == 2
