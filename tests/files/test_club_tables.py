"""Tables whose titles alone do not say what they hold."""

import pytest

from tests.files.sheets import FRAMES, PLACES, SHOTS, as_text, by_place, marks

GAME = " ".join(map(marks, FRAMES[0]))
COUNTS = ",".join(map(str, SHOTS[0]))
RUNNING = "20,39,48,66,74,84,90,120,148,167"
FRAME_TITLES = ",".join(f"Frame {n}" for n in range(1, 11))
THREES = [(frame, ball, 6 * frame + 3 * ball - 6) for frame in range(1, 11) for ball in (1, 2)]


def games(cli, text, flags=""):
    outcome = cli(f"check --json {flags}", stdin=text.replace("⏎", "\n"))
    assert outcome.code == 0, outcome
    return " ".join(f"{row['player']}:{row['total']}" for row in outcome.lines), outcome.err


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        ("Name,Game,Score⏎Ann,1,150⏎,2,160⏎,3,170⏎,,480", "Ann:150 Ann:160 Ann:170", "above it"),
        (
            "Team,Name,Score⏎Reds,Ann,150⏎Reds,,160⏎Reds,Ben,99",
            "Ann:150 Ann:160 Ben:99",
            "above it",
        ),
        ("Name,Pins,Points⏎Ann,150,2", "Ann:150", "not read: Points"),
        ("Name,Spiel,Holz,Gesamt⏎Ann,1,100,100⏎Ann,2,120,220", "Ann:100 Ann:120", "Spiel,Gesamt"),
        ("Name,Result,Pins⏎Ann,W,150", "Ann:150", ""),
        ("Name,Game,Game,Total⏎Ann,90,95,185", "Ann:90 Ann:95", "score="),
        ("Name,Spiel I,Spiel II,Total⏎Ann,90,95,185", "Ann:90 Ann:95", "score="),
        ("Name,Week 1,Week 2⏎Ann,90,95", "Ann:90 Ann:95", "score="),
        ("Name,Score,Score⏎Ann,150,160", "Ann:150 Ann:160", "score="),
        ("Name;1. Durchgang;2. Durchgang;Gesamt⏎Ann;90;95;185", "Ann:90 Ann:95", ""),
        ("Name,Games,,Total⏎,1,2,⏎Ann,90,95,185", "Ann:90 Ann:95", ""),
        ("Date,Ann,Ben⏎2025-03-07,150,160", "Ann:150 Ben:160", "name="),
        ("Mannschaft;Kegelbruder;Spiel 1⏎Rot;Ann;150", "Ann:150", "Kegelbruder"),
        ("Spiel;Ann;Ben⏎1;150;160", "Ann:150 Ben:160", "name="),
        ("Spieler,Name,Spiel 1⏎1,Ann,150", "Ann:150", ""),
        (f"Ann F {GAME}⏎Ann G {GAME}", "Ann F:167 Ann G:167", ""),
        ("Last,First,Score⏎Lee,Ann,150", "Ann Lee:150", ""),
        ("Name,Ball,Frames,Score⏎Ann,Storm Phaze II,10,180", "Ann:180", ""),
        (
            "Name,G1⏎Max,140⏎Max Total,140⏎Tagesschnitt,140⏎Sum Yung,99",
            "Max:140 Sum Yung:99",
            "2 sum",
        ),
        ("Name  Game 1  Game 2⏎Ann Lee  150  160", "Ann Lee:150 Ann Lee:160", ""),
        ("Name Game 1 Game 2⏎Ann 150 160", "Ann:150 Ann:160", ""),
        (f"Name,Shots,Handicap,Total⏎Ann,{GAME},30,197", "Ann:167", ""),
        (f"Name,Shots,Score,Total⏎Ann,{GAME},2,167", "Ann:167", ""),
        (f"Name,{FRAME_TITLES}⏎Ann,{RUNNING}", "Ann:167", ""),
        (f"Name,{FRAME_TITLES}⏎Ann,{GAME.replace(' ', ',')}⏎,{RUNNING}", "Ann:167", "1 sum row"),
        ("Week 12⏎Ann,150,160⏎Lane 14⏎Ben,88,92", "Ann:150 Ann:160 Ben:88 Ben:92", "2 rows"),
        ("Ann,80,90,95,265", "Ann:80 Ann:90 Ann:95", ""),
        (f"Ann - {GAME}", "Ann:167", ""),
        (f"Ann: {GAME} = 167", "Ann:167", ""),
        (f"Ann {GAME} (167)⏎Ben {GAME}", "Ann:167 Ben:167", ""),
        (f"1,Ann,{COUNTS}", "Ann:167", ""),
        (f"Ann,1,{COUNTS}⏎Ann,2,{COUNTS}", "Ann:167 Ann:167", ""),
        (f"Ann,167,{COUNTS}", "Ann:167", ""),
        (f"Lee, Ann {GAME}", "Lee, Ann:167", ""),
        (f"Ann,Lee,{COUNTS}", "Ann:167", '"Lee" is not read'),
        (as_text([["Ann", *by_place(FRAMES[0], 0)]]), "Ann:167", ""),
    ],
)
def test_what_the_values_show(cli, text, expected, note):
    found, warnings = games(cli, text)
    assert found == expected and note in warnings and (note or warnings.count("\n") == 1)


@pytest.mark.parametrize(("title", "cell"), [("Lane", 3), ("f1b1 split", 0), ("Game", "tenpin")])
def test_a_total_may_include_the_handicap_whatever_else_the_table_has(cli, title, cell):
    titles = ["Name", "Hdcp", title, *(f"f{frame}b{shot}" for frame, shot in PLACES), "Total"]
    rows = [["Ann", 30, cell, *by_place(FRAMES[0]), total] for total in (197, 167, 196)]
    found = cli("check --json", stdin=as_text([titles, *rows])).lines
    assert [(row["recorded"], row["status"]) for row in found] == [
        (167, "ok"),
        (167, "ok"),
        (196, "mismatch"),
    ]


def test_dates_as_titles(cli):
    rows = cli("check --json", stdin="Name,3/7/2025,3/14/2025\nAnn,150,160").lines
    assert [(row["date"], row["total"]) for row in rows] == [
        ("2025-03-07", 150),
        ("2025-03-14", 160),
    ]


@pytest.mark.parametrize("title", ["R{}W{}", "Wurf {}.{}", "roll_{}_{}", "Round {} Throw {}"])
def test_shots_under_unknown_titles_are_still_checked(cli, title):
    rows = [
        ["Name", *(title.format(*place) for place in PLACES), "Total"],
        ["Ann", *by_place(FRAMES[0]), 160],
    ]
    (row,) = cli("check --json", stdin=as_text(rows)).lines
    assert (row["total"], row["status"]) == (167, "mismatch")


@pytest.mark.parametrize(
    ("titles", "row"),
    [
        ("Name,Ball,Pins,Total", "Ann,{1},3,{2}"),
        ("Player,Frame,Roll,Pins knocked down", "Ann,{0},{1},3"),
        ("Spieler,Wurf,Anzahl", "Ann,{1},3"),
        ("Name,Pins,Score", "Ann,3,{2}"),
    ],
)
def test_a_shot_a_row_beside_other_numbers(cli, titles, row):
    assert games(cli, "\n".join([titles, *(row.format(*shot) for shot in THREES)]))[0] == "Ann:60"


def test_two_rows_of_shots_are_no_header(cli):
    assert games(cli, "Ann\tF\t\nAnn\t1\t\n" * 10)[0] == "Ann:10"


def test_a_frame_a_row(cli):
    rows = [["Ann", number, *frame] for number, frame in enumerate(FRAMES[0], 1)]
    assert (
        games(cli, as_text([["Name", "Frame", "Ball 1", "Ball 2", "Ball 3"], *rows]))[0]
        == "Ann:167"
    )


def test_a_frame_column_tells_fillers_from_misses(cli):
    rows = [
        ["Ann", frame, pins]
        for (frame, _), pins in zip(PLACES, by_place(FRAMES[2], 0), strict=True)
    ]
    assert games(cli, as_text([["Name", "Frame", "Pins"], *rows, *rows]))[0] == "Ann:97 Ann:97"


@pytest.mark.parametrize(
    "text",
    [
        "Name;Holz;Punkte⏎Ann;55;2",
        "Name;Würfe;Holz⏎Ann;10;55",
        "Ann;55",
        "Name;Volle;Abräumen;Gesamt⏎Ann;30;25;55",
    ],
)
def test_kegeln_totals(cli, text):
    assert games(cli, text, "--game volle")[0] == "Ann:55"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rank,Name,Games,Average,Points\n1,Ann,12,150,31", "no games found"),
        ("Name,Beitrag,Strafen,Summe\nAnn,20,13,33", "no games found"),
        ("Name,Score,Name,Score\nAnn,150,Ben,170", "two columns"),
        ("Ann,1500,160\nBen,120,130\nCy,120,130", "1500 is not possible"),
        (f"Ann,1,{COUNTS}", "illegal"),
    ],
)
def test_what_is_not_guessed(cli, text, cause):
    code, out, err = cli("check", stdin=text)
    assert code == 1 and cause in out + err


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("Datum;Ute;Kai;Kasse⏎7.3.2025;54;44;12", "--column score=Ute,Kai", "Ute:54 Kai:44"),
        ("Date,Home,Home Score,Away,Away Score⏎2025-03-07,Ann,167,Ben,145", "", "Ann:167 Ben:145"),
        ("Nom;Prénom;Score⏎Roy;Éric;150⏎Roy;Zoé;120", "", "Éric Roy:150 Zoé Roy:120"),
        (
            "Name;Volle;Abr⏎Ute;361;170⏎Kai;0;0⏎Eva;300;100⏎Mannschaft;661;270",
            "--game classic",
            "Ute:531 Eva:400",
        ),
    ],
)
def test_everybody_gets_their_own_games(cli, text, flags, expected):
    assert games(cli, text, flags)[0] == expected


@pytest.mark.parametrize(
    ("text", "game", "advice"),
    [
        ("Name;Bahn;Volle;Abr\nUte;1;90;44\nUte;2;88;35", "classic", "one lane"),
        ("Name;Volle;Abräumen\nUte;54;31", "volle", "--column score=Volle"),
    ],
)
def test_halves_that_may_be_no_one_game_are_refused(cli, text, game, advice):
    outcome = cli(f"check --game {game}", stdin=text)
    assert outcome.code == 1 and advice in outcome.err
