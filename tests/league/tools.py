TITLES = "Week,Team,Opponent,Name,Game 1,Game 2,Game 3"
SCRATCH = 'format = "four-point"\npercent = 0\n'


def points(found):
    return [[side["points"] for side in fixture["sides"]] for fixture in found["fixtures"]]


def player(found, fixture, name):
    sides = found["fixtures"][fixture]["sides"]
    (own,) = (p for side in sides for p in side["players"] if p["name"] == name)
    return own["average"], own["handicap"], own["scores"]


def standing(found):
    return [(row["place"], row["team"], row["points"]) for row in found["table"]]


def lanes(home, guests):
    rows = [
        f"1;{team};{other};{team}{at};{';'.join(map(str, own))}"
        for team, other, side in (("H", "G", home), ("G", "H", guests))
        for at, own in enumerate(side)
    ]
    return ["Spieltag;Mannschaft;Gegner;Name;Bahn 1;Bahn 2;Bahn 3;Bahn 4", *rows]
