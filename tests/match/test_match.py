import random
import re

import pytest

from bowlgame import Game, Match
from bowlgame import bowlexception as errors
from tests.support import ALL_GAMES, SOLO_GAMES, play_randomly


def played(match, entries):
    """Makes the entries, which commas separate, and returns who was up before each."""
    turns = []
    for entry in entries.split(","):
        turns.append(match.get_turn())
        match.enter(entry)
    return "".join(turn or "." for turn in turns)


def table(match):
    return [(side.name, side.score, side.place) for side in match.get_standings()]


def view(match):
    return match.get_standings(), match.get_turn(), match.get_choices()


@pytest.mark.parametrize(
    ("game", "options", "entries", "turns"),
    [
        ("tenpin", {"frames": 2}, "X,3,4,X,X,X,1,1", "ABBAAABB"),
        ("candlepin", {"frames": 3}, "X,X,X,X,1,1,1,1,1,1", "AABBAAABBB"),
        ("kegeln", {"target": 5}, "3,7,1,0,2", "AABBA"),
        ("volle", {"shots": 2}, "1,2,3,4", "ABAB"),
        ("grosse-hausnummer", {}, "1,H,2,T,3,T,4,U,5,6", "AABBAABBAB"),
        ("abraeumen", {"shots": 2}, "1,2,3,4", "AABB"),
        ("classic", {"lanes": 2, "shots_per_half": 1}, "1,1,1,1,1,1,1,1", "AABBAABB"),
        ("17-und-4", {}, "9,stop,11,9,9,9", "AAABBB"),
    ],
)
def test_turns(game, options, entries, turns):
    match = Match(["A", "B"], game, **options)
    assert played(match, entries) == turns and match.is_over()
    with pytest.raises(errors.BowlGameEnds):
        match.enter("1")


def test_handicaps_and_shared_places():
    match = Match(["A", "B", "C"], "volle", shots=1, handicaps={"b": 2})
    played(match, "7,5,6")
    assert table(match) == [("A", 7, 1), ("B", 5, 1), ("C", 6, 3)]


def test_where_lowest_wins_a_handicap_is_taken_off_and_stopping_wins_nothing():
    match = Match(["A", "B", "C"], "low-ball", frames=1, handicaps={"B": 2})
    played(match, "1,1,1,2,end")
    assert table(match) == [("B", 3, 1), ("A", 2, 2), ("C", 0, 3)]


def test_teams_add_up_their_games():
    match = Match(
        ["A", "C", "B", "D"], "volle", shots=1, teams={"Red": ["A", "B"], "Blue": ["C", "D"]}
    )
    assert played(match, "1,2,3,4") == "ACBD"
    assert table(match) == [("Blue", 6, 1), ("Red", 4, 2)]


def test_baker_rotates_by_frame_and_one_bowls_the_whole_tenth():
    match = Match(teams={"T": list("ABCD")}, shared_sheet=True)
    assert played(match, ",".join("X" * 12)) == "ABCDABCDABBB"
    assert table(match) == [("T", 300, 1)]


def test_a_pair_splits_each_day():
    match = Match(game="sechstagerennen", days=2, teams={"T": ["A", "B"]}, shared_sheet=True)
    assert played(match, "7,2,9,0,7,2,9,0") == "AABBAABB"


def test_a_latecomer_catches_up_and_a_leaver_ranks_last():
    match = Match(["A", "B"], frames=3)
    assert played(match, "X,X,X,1,join C,1,1,1,1,1,leave A,1,1,1,1") == "ABABBBCCCCABBCC"
    assert table(match) == [("B", 16, 1), ("C", 6, 2), ("A", 30, 3)] and match.is_over()


def test_whoever_comes_back_waits_for_the_turn_in_progress_and_keeps_their_team():
    match = Match(teams={"R": ["A"], "S": ["B"]})
    assert played(match, "3,leave A,X,4,join A,1,1") == "AABBBBA"
    match.enter("leave A")
    for entry in ("join S=A", "join Q=C"):
        with pytest.raises(errors.BowlMatchError):
            match.enter(entry)
    table_game = Match(["A", "B", "C"], "sargkegeln")
    assert played(table_game, "leave A,join A,5") == "ABA"


def test_a_fix_may_change_the_number_of_shots():
    match = Match(["Player 1", "Player"])
    played(match, "7,2,3,4,5,fix player 1 1 X")
    assert (table(match), match.get_turn()) == ([("Player 1", 20, 1), ("Player", 7, 2)], "Player 1")
    played(match, "fix Player 1 1 3/,fix Player 1 9-")
    assert table(match) == [("Player 1", 20, 1), ("Player", 9, 2)]
    played(match, "undo,undo,undo")
    assert table(match) == [("Player 1", 14, 1), ("Player", 7, 2)]


def test_a_fix_can_reopen_the_last_frame():
    match = Match(["A", "B"], frames=1)
    assert played(match, "7,2,1,1,fix A 1 7 /,5") == "AABB.A"
    assert table(match)[0] == ("A", 15, 1)


@pytest.mark.parametrize(
    "entry",
    [
        "fix A 1 7",
        "fix A 1 7 2 1",
        "fix A 1 7 7",
        "fix A 3 X",
        "fix Z 1 X",
        "fix A 1",
        "fix A 2 undo",
        "fix A 1 |",
        "join a",
        "join ",
        "leave Z",
        "11",
    ],
)
def test_a_refused_entry_changes_nothing(entry):
    match = Match(["A", "B"])
    played(match, "7,2,X,X")
    before = view(match)
    with pytest.raises(errors.BowlError):
        match.enter(entry)
    assert view(match) == before


@pytest.mark.parametrize(
    ("game", "options", "entries", "fix", "falling", "after"),
    [
        ("fuchsjagd", {}, "5,5,4,3,2", "B 1 9", None, [("A", 13, 1), ("B", 11, 2)]),
        (
            "fuchsjagd",
            {},
            "3,3,4,3,2",
            "B 1 9",
            "A 3 (turn 2), B 2 (turn 2)",
            [("B", 9, 1), ("A", 6, 2)],
        ),
        (
            "kegeln",
            {"target": 6},
            "1,0,2,0,1",
            "A 1 3 3",
            "B 2 (turn 1), B 0 (turn 1), A 1 (turn 2)",
            [("A", 6, 1), ("B", 0, 2)],
        ),
        (
            "grosse-hausnummer",
            {},
            "4,T,1,H,2,H",
            "A 1 4 H",
            "A H (turn 2)",
            [("A", 400, 1), ("B", 100, 2)],
        ),
    ],
)
def test_a_fix_that_drops_later_play_asks_first(game, options, entries, fix, falling, after):
    match = Match(["A", "B"], game, **options)
    played(match, entries)
    before = view(match)
    if falling:
        with pytest.raises(errors.BowlFixDropsEntries, match=f"would fall: {re.escape(falling)}$"):
            match.enter(f"fix {fix}")
        assert view(match) == before
    match.enter(f"fix{'!' if falling else ''} {fix}")
    assert table(match) == after
    match.enter("undo")
    assert view(match) == before


def test_tannenbaum():
    match = Match(["A", "B"], "tannenbaum", tree=[1, 1, 1, 0, 0, 0, 0, 0, 0])
    played(match, "1,2,1,3")
    assert table(match) == [("B", 3, 1), ("A", 1, 2)] and match.is_over()


def test_fuchsjagd():
    match = Match(["F", "A", "B"], "fuchsjagd")
    assert played(match, "7,6,8,2,7,0,1") == "FFAFBFA"
    assert table(match) == [("A, B", 16, 1), ("F", 15, 2)] and match.is_over()


def test_hunters_come_and_go():
    match = Match(["F", "A", "B"], "fuchsjagd")
    assert played(match, "9,9,1,join C,1,leave B,1,1,1") == "FFAFFBCFA"


def test_sargkegeln():
    match = Match(["A", "B", "C"], "sargkegeln", strokes=2)
    assert played(match, "5,3,3,7,2,1,4") == "ABCABCA"
    assert table(match) == [("A", 0, 1), ("C", 2, 2), ("B", 2, 3)] and match.is_over()


def test_a_gutter_costs_a_stroke_and_is_compared_with_nothing():
    match = Match(["A", "B", "C"], "sargkegeln")
    played(match, "5,G,1")
    assert table(match) == [("A", 0, 1), ("C", 0, 1), ("B", 1, 3)]


def test_a_table_game_goes_on_without_a_leaver_and_takes_no_new_side():
    match = Match(["A", "B"], "sargkegeln", strokes=1)
    played(match, "join C,join D,5,3,leave B")
    with pytest.raises(errors.BowlMatchError, match="no new side"):
        match.enter("join E")
    assert played(match, "leave C,9,1") == "CDA"
    assert [side.name for side in match.get_standings()] == ["D", "A", "B", "C"]


@pytest.mark.parametrize(
    "setup",
    [
        {"players": []},
        {"players": "AB"},
        {"players": ["Jörg", "JO\u0308RG"]},
        {"players": ["A\x1b"]},
        {"players": ["x" * 61]},
        {"players": map(str, range(49))},
        {"players": ["A"], "handicaps": {"B": 1}},
        {"players": ["A"], "handicaps": {"A": 1.5}},
        {"teams": {"T": ["A"], "U": ["a"]}},
        {"teams": {"T": []}},
        {"players": ["A"], "game": "sargkegeln"},
        {"players": ["A", "B", "C"], "game": "tannenbaum"},
    ],
)
def test_a_faulty_lineup_is_refused(setup):
    with pytest.raises((errors.BowlMatchError, errors.BowlLimitExceeded)):
        Match(**setup)


@pytest.mark.parametrize("name", SOLO_GAMES)
def test_each_side_scores_as_its_own_game(name):
    rng = random.Random(name)
    match, games = Match(list("ABC"), name), {player: Game(name) for player in "ABC"}
    while not match.is_over():
        entry = rng.choice(match.get_choices())
        games[match.get_turn()].enter(entry)
        match.enter(entry)
    scores = {side.name: side.score for side in match.get_standings()}
    assert scores == {player: game.get_score() for player, game in games.items()}


@pytest.mark.parametrize("name", ALL_GAMES)
@pytest.mark.parametrize("shared_sheet", [False, True])
def test_any_entries_can_be_undone_and_the_match_still_ends(name, shared_sheet):
    for seed in range(6):
        rng = random.Random(seed)
        match = Match(game=name, teams={"R": ["A", "B"], "S": ["C"]}, shared_sheet=shared_sheet)
        views = [view(match)]
        for _ in range(45):
            player, count = rng.choice("ABCDR"), rng.randrange(10)
            shots = rng.choice([f"{count}", f"{count} 0", f"{count} H", "X", "3 3 3 3 3 3 3 3 3"])
            other = [f"fix! {player} {rng.randint(1, 3)} {shots}"] * 6 + [
                f"join {player}",
                f"leave {player}",
            ]
            try:
                match.enter(rng.choice(rng.choice([other, match.get_choices() or other])))
                views.append(view(match))
            except errors.BowlError:
                assert view(match) == views[-1]
        for earlier in reversed(views[:-1]):
            match.enter("undo")
            assert view(match) == earlier
    list(play_randomly(match, rng))
    assert match.get_turn() is None and match.get_standings()[0].place == 1
