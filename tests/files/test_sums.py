import pytest


def read(cli, text, *flags):
    return [
        (row["player"], row["total"]) for row in cli("check", "--json", *flags, stdin=text).lines
    ]


@pytest.mark.parametrize("name", ["Kim Sum", "Anna Total", "Jo Summe", "Uwe Gesamt"])
@pytest.mark.parametrize("titles", ["Name,Score\n", ""])
def test_a_name_that_ends_like_a_sum_is_a_player(cli, name, titles):
    assert read(cli, f"{titles}{name},150") == [(name, 150)]
    rows = [("Ann", 120), ("Ben", 110), (name, 150), ("Cy", 80), (name, 160)]
    assert read(cli, titles + "\n".join(f"{who},{total}" for who, total in rows)) == rows


@pytest.mark.parametrize("titles", ["Name,Shot\n", ""])
def test_such_a_name_beside_one_shot_a_row(cli, titles):
    assert read(cli, titles + "Kim Sum,X\n" * 12 + "Kim Sum Total,300") == [("Kim Sum", 300)]


@pytest.mark.parametrize(
    "row",
    [
        "Reds Total,147",
        "Reds Total,640",
        "Ben Total,79",
        "Season Total,75",
        "Reds Average,65",
        "Total,1",
    ],
)
@pytest.mark.parametrize("titles", ["Name,Score\n", ""])
def test_a_sum_is_still_a_sum(cli, titles, row):
    assert read(cli, f"{titles}Ann,68\nBen,79\n{row}") == [("Ann", 68), ("Ben", 79)]


def test_a_teams_sum_is_known_by_its_name(cli):
    text = "Team,Name,G1,G2\nReds,Ann,60,61\nReds,Kim Sum,70,71\n,Reds Total,140,142"
    assert [name for name, _ in read(cli, text)] == ["Ann", "Ann", "Kim Sum", "Kim Sum"]
