import pytest

from bowlgame import Game, Match, score
from bowlgame.bowlexception import BowlBadOption, BowlError, BowlUnknownGame

OURS = 'name = "Kurzes Abräumen"\ngame = "Abräumen"\n\n[options]\nshots = 2\nkranz_resets = true\n'


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("Abräumen", "abraeumen"),
        ("abra\u0308umen", "abraeumen"),
        ("große hausnummer", "grosse-hausnummer"),
        ("ten-pin", "tenpin"),
        ("Bowling", "tenpin"),
        ("Kegeln", "drei-und-weniger"),
        ("Drei & weniger", "drei-und-weniger"),
        ("17+4", "17-und-4"),
        ("Berg- und Talfahrt", "berg-und-talfahrt"),
    ],
)
def test_names_as_people_type_them(typed, game):
    assert Game(typed).get_sheet().game == game


def test_the_nearest_game_or_option_is_suggested():
    with pytest.raises(BowlUnknownGame, match='mean "candlepin"'):
        Game("candelpin")
    with pytest.raises(BowlBadOption, match='mean "threshold"'):
        Game("no-tap", treshold=8)
    with pytest.raises(BowlUnknownGame, match="Match"):
        Game("tannenbaum")


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("no-tap", {"threshold": 11}, "more than pins"),
        ("tenpin", {"frames": 0}, "from 1 to 1000"),
        ("tenpin", {"frames": True}, "from 1 to 1000"),
        ("tenpin", {"frames": 2.5}, "whole numbers"),
        ("kegeln", {"most": 0}, "from 1"),
        ("no-tap", {"spares": "perhaps"}, "true or false"),
        ("berg-und-talfahrt", {"weights": []}, "list of 1-100"),
        ("tannenbaum", {"tree": "1,2"}, "list of 9"),
        ("tannenbaum", {"tree": [0] * 9}, "only zeros"),
    ],
)
def test_nonsense_is_refused_with_the_reason(game, options, reason):
    with pytest.raises(BowlBadOption, match=reason):
        Match(["A", "B"], game, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_house_rule_file(tmp_path, cli, encoding):
    path = tmp_path / "ours.toml"
    path.write_text(OURS, encoding=encoding, newline="\r\n")
    assert score("K 9", rules=path) == 17
    assert score([9, 9, 9], rules=path, shots=3) == 27
    assert cli("score", "--sheet", "--rules", path, "K 9").out.startswith("Kurzes Abräumen\n")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "no such file"),
        ("", "need a line"),
        ("game = ", "line 1|end of document"),
        ("game = 3", "no game"),
        ('game = "volle"\nshot = 3', 'mean "shots"'),
        ('game = "volle"\nshots = 3\n[options]\nshots = 4', "twice"),
        ('game = "volle"\nname = 3', "is a text"),
        ("a = " + "[" * 5000, "TOML"),
        ("a = " + "9" * 5000, "TOML"),
        ("#" * 70_000, "at most"),
    ],
    ids=range(10),
)
def test_a_faulty_file_is_named(tmp_path, content, reason):
    path = tmp_path / "ours.toml"
    if content is not None:
        path.write_text(content)
    with pytest.raises(BowlError, match=f"ours.toml: .*({reason})"):
        Game(rules=path)
