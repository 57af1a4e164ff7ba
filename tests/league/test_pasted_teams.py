import pytest

from bowlgame.files.league.team_form import pasted_teams

EXPECTED = [("Team 38", [("Sue Brown", 184), ("Bo", None)]), ("Blues", [("Cy 2", 150)])]


@pytest.mark.parametrize(
    "text",
    [
        "Team 38\nSue Brown 184\nBo\n\nBlues\nCy 2 = 150",
        "Team 38\nSue Brown, 184\nBo\n \nBlues\nCy 2 (150)",
        "Team 38\tSue Brown\t184\nTeam 38\tBo\t\nBlues\tCy 2\t150,6",
        "Team 38\t\nSue Brown\t184\nBo\t\n\t\nBlues\t\nCy 2\t150",
        "Vorname;Nachname;Schnitt;Mannschaft\nSue;Brown;184;Team 38\nBo;;;\nCy;2;150;Blues",
    ],
)
def test_the_ways_to_paste_teams(text):
    found = [(t.name, [(m.name, m.average) for m in t.members]) for t in pasted_teams(text)]
    assert found == EXPECTED


def test_without_empty_lines_the_averages_tell_teams_from_bowlers():
    teams = pasted_teams("Reds\nAl 150\nBo 99\nBlues\nCy 120")
    assert [(team.name, len(team.members)) for team in teams] == [("Reds", 2), ("Blues", 1)]
