"""Seeded seasons, scored by the product and by the naive model."""

import json
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from tests.league.naive import BOWLING, FORMATS, Model

SEEDS = range(59, 79)  # The last test says whether they have every case.
START = date(2026, 1, 8)
TEAMS = ("Reds", "Blues", "Greens", "Golds", "Whites")
# No two of these are close enough to be taken for a misspelling.
NAMES = """Ada Bruno Cyril Dagmar Emil Fiona Gustav Hedwig Igor Jolanda Kurt Lucy Moritz Nadja Oskar
Petra Quentin Ruth Sven Thea Ulrich Vera Walter Xenia Yusuf Zoe Albrecht Bianca Conrad Dieter Esther
Falk Gisela Horst Imke Jens Klaus Leopold Mia Norbert Olga Pascal Rainer Silke Tobias Ute Volker
Wiebke Yvonne Zacharias""".split()  # noqa: SIM905


class Maker:
    """Makes up one season, and counts the cases that it puts in."""

    def __init__(self, seed):
        self.random, self.seen = Random(seed), Counter()
        self.format = list(FORMATS)[seed % len(FORMATS)]
        self.lanes = self.format in ("classic-120", "schere")
        self.dated, self.weeks = self.chance(0.75), self.random.randint(3, 4)
        self.rules = self.make_rules()
        self.games = 4 if self.lanes else self.rules["games"]
        self.names = self.random.sample(NAMES, len(NAMES))
        self.spares = [self.names.pop() for _ in range(3)]
        self.entering, self.fielded = {}, {}
        self.rosters = self.make_rosters()
        self.fixtures = [f for week in range(1, self.weeks + 1) for f in self.make_week(week)]
        for fixture in self.fixtures:
            sides = [side for side in fixture["sides"] if self.chance(0.5 if self.lanes else 0.15)]
            replaced = sum(self.replace_one(side, fixture["day"]) for side in sides)
            self.seen[f"{self.format} with {replaced} replaced"] += 1
        self.season = {key: vars(self)[key] for key in ("rules", "rosters", "entering", "fixtures")}

    def chance(self, odds, case=None):
        happens = self.random.random() < odds
        self.seen[case] += happens
        return happens

    def make_rules(self):
        pick = self.random.choice
        sizes = {"schere": (4, 6), "classic-120": (2, 4, 6)}.get(self.format, (2, 3))
        rules = {"format": self.format, "players": pick(sizes)}
        ties = ["fewer-lost", "head-to-head", "pins", "scratch"]
        ties += {"classic-120": ["team-points", "set-points"], "schere": ["ranking-points"]}.get(
            self.format, []
        )
        choices = {
            "second_half": (2, 3),
            "ties": (["head-to-head"], ["head-to-head", "scratch"], self.random.sample(ties, 2)),
        }
        if not self.lanes:
            rules["games"] = pick((2, 3))
            choices |= {"establish": (1, 4, 6), "blind_penalty": (0, 2), "vacancy": (148, 150)}
            choices |= {"legal_lineup": (2,)}
        if self.format in BOWLING:
            rules["rounding"] = pick(("down", "nearest", "up"))
            choices |= {"basis": (150, 155, 200), "percent": (50, 50, 75), "most_handicap": (2, 34)}
            choices |= {"negative_handicap": (True,), "forfeit_margin": (0, 0, 1)}
            choices |= {"game_points": (2,), "series_points": (0, 3), "win_points": (0, 2)}
        if self.format == "pins":
            rules["vacancy"] = 120
        if self.dated:
            rules["start"] = START
        return rules | {key: pick(values) for key, values in choices.items() if self.chance(0.5)}

    def score(self):
        return self.random.choice((149, 150, 150, 151) if self.lanes else (144, 150, 150, 156))

    def newcomer(self):
        name = self.names.pop()
        if not self.lanes and self.chance(0.5):
            self.entering[name] = self.random.randint(147, 153)
        return {"name": name}

    def make_rosters(self):
        teams = TEAMS[: self.random.randint(3, 5)]
        size = self.rules["players"] + 1
        rosters = {team: [self.newcomer() for _ in range(size)] for team in teams}
        for team in teams if self.dated else ():
            day = START + timedelta(self.random.choice((7, 8, 10, 14)))
            leaver, last = rosters[team][0], day - timedelta(1)
            if self.chance(0.25, "quits"):
                leaver["until"] = last
            elif self.chance(0.3, "moves"):
                leaver["until"] = last
                other = self.random.choice([other for other in teams if other != team])
                rosters[other].append({"name": leaver["name"], "from": day})
            if self.chance(0.3, "joins"):
                rosters[team].append(self.newcomer() | {"from": day})
        return rosters

    def make_week(self, week):
        rounds = 1 + self.chance(0.25, "second fixture of a day")
        for turn in range(1, rounds + 1):
            teams = self.random.sample(list(self.rosters), len(self.rosters))
            for at in range(0, len(teams), 2):
                day, pair = START + timedelta(7 * (week - 1)), teams[at : at + 2]
                # A fixture that is missing leaves two teams with fewer minus points.
                if at and turn == rounds and self.chance(0.2):
                    continue
                if self.dated and self.chance(0.15, "postponed"):
                    day += timedelta(self.random.choice((2, 7, 9, 16)))
                elif self.dated and self.chance(0.15, "early"):
                    day -= timedelta(self.random.choice((2, 9)))
                self.seen["bye"] += len(pair) == 1
                both = len(pair) == 2 and self.chance(0.06, "double forfeit")
                sides = [self.make_side(team, day, pair, both) for team in pair]
                yield {"week": week, "round": turn, "day": day, "sides": sides}

    def members(self, team, day):
        own = self.rosters[team]
        return [p["name"] for p in own if p.get("from", day) <= day <= p.get("until", day)]

    def substitute(self, team, day, pair, rows):
        """Somebody whom no other team fields on that day, or None."""
        others = [n for t in self.rosters if t not in pair for n in self.members(t, day)[-1:]]
        name = self.random.choice(others + self.spares)
        if name in dict(rows) or self.fielded.get((name, day), team) != team:
            return None
        self.fielded[name, day] = team
        self.seen["unlisted substitute" if name in self.spares else "rostered substitute"] += 1
        return name

    def make_side(self, team, day, pair, forfeits):
        size, games = self.rules["players"], self.games
        if forfeits or (len(pair) == 2 and self.chance(0.07, "forfeit of a night")):
            return {"team": team, "rows": [], "forfeits": set(range(games))}
        free = self.members(team, day)
        self.random.shuffle(free)
        rows = []
        for at in range(size):
            name = (self.chance(0.12) and self.substitute(team, day, pair, rows)) or free.pop()
            cells = [self.score() for _ in range(games)]
            # The first bowler is always there, so that the fixture is decided.
            if at and self.chance(0.06, "vacancy"):
                name, cells = "Vacant", ["blind"] * games
            elif at and not self.lanes:
                if self.chance(0.12, "blind"):
                    cells = ["blind"] * games
                elif self.chance(0.1, "given score"):
                    cells = [f"a{self.score()}"] * games
                elif self.chance(0.1, "blind for one game"):
                    cells[self.random.randrange(games)] = "blind"
            rows.append((name, cells))
        lost = set()
        if not self.lanes and self.chance(0.06, "short line-up"):
            rows.pop()
        elif not self.lanes and len(pair) == 2 and self.chance(0.1, "forfeit of a game"):
            lost = {self.random.randrange(games)}
            rows = [(n, [None if g in lost else c for g, c in enumerate(own)]) for n, own in rows]
        return {"team": team, "rows": rows, "forfeits": lost}

    def replace_one(self, side, day):
        """Lets a reserve finish for a starter, and says whether one did."""
        rows = side["rows"]
        free = [name for name in self.members(side["team"], day) if name not in dict(rows)]
        if side["forfeits"] or not free or len(rows) < self.rules["players"]:
            return False
        at = self.random.randrange(len(rows))
        name, cells = rows[at]
        if not all(isinstance(cell, int) for cell in cells):
            return False
        if self.lanes and self.chance(0.3, "two names on one sheet"):
            rows[at] = (f"{name} / {free[0]}", cells)
            return True
        cut = self.random.randrange(1, self.games)
        rows[at] = (name, cells[:cut] + [None] * (self.games - cut))
        rows.append((free[0], [None] * cut + cells[cut:]))
        return True

    def toml(self):
        def pairs(values):
            return [
                f"{k} = {v if isinstance(v, date) else json.dumps(v)}" for k, v in values.items()
            ]

        lines = ['name = "Random"', *pairs(self.rules)]
        for team, roster in self.rosters.items():
            lines += ["[[teams]]", f'name = "{team}"', "players = ["]
            for own in roster:
                average = self.entering.get(own["name"])
                lines.append(
                    "{" + ", ".join(pairs(own | ({"average": average} if average else {}))) + "},"
                )
            lines.append("]")
        return "\n".join(lines)

    def csv(self):
        titles = [f"{'Bahn' if self.lanes else 'Game'} {n + 1}" for n in range(self.games)]
        lines = [["Week", "Round", "Team", "Opponent", "Name", *titles] + ["Date"] * self.dated]
        for fixture in self.fixtures:
            teams = [side["team"] for side in fixture["sides"]] + ["Bye"]
            for at, side in enumerate(fixture["sides"]):
                # A team that did not come has one row, under its own name.
                nobody = [(side["team"], [None] * self.games)]
                for row, (name, cells) in enumerate(side["rows"] or nobody):
                    shown = ["" if cell is None or name == "Vacant" else cell for cell in cells]
                    for game in side["forfeits"] if row == 0 else ():
                        shown[game] = "forfeit"
                    start = [fixture["week"], fixture["round"], teams[at], teams[1 - at], name]
                    lines.append(start + shown + [fixture["day"]] * self.dated)
        return [",".join(map(str, line)) for line in lines]


def standings(rows):
    keys = ("place", "played", "points", "pins", "scratch")
    return {row["team"]: tuple(row[key] for key in keys) for row in rows}


def tables(made, model):
    """The current table, and the parts of a season that has two halves."""
    weeks, half = range(1, made.weeks + 1), made.rules.get("second_half")
    if not half:
        return model.table(weeks), None
    parts = {"first": weeks[: half - 1], "second": weeks[half - 1 :], "whole": weeks}
    parts = {name: model.table(own) for name, own in parts.items()}
    return parts["second"], parts


def compare(found, made):
    model = Model(made.season)
    listed = {(f["week"], f.get("round", 1), f["sides"][0]["team"]): f for f in found["fixtures"]}
    assert len(found["fixtures"]) == len(made.fixtures)
    for fixture, sides in zip(made.fixtures, model.results, strict=True):
        key = fixture["week"], fixture["round"], sides[0]["team"]
        assert listed[key].get("date") == (str(fixture["day"]) if made.dated else None), key
        for side, expected in zip(listed[key]["sides"], sides, strict=True):
            players = {p["name"]: (p["average"], p["handicap"]) for p in side["players"]}
            for own in expected["players"]:
                # In Kegeln, a shared sheet and an empty place have no average.
                if not made.lanes or (all(own["present"]) and "/" not in own["name"]):
                    assert players[own["name"]] == (own["average"], own["handicap"]), (key, own)
            for figure in ("team", "pins", "points"):
                assert side[figure] == expected[figure], (key, side["team"], figure)
    current, parts = tables(made, model)
    assert standings(found["table"]) == current
    if parts:
        assert {name: standings(rows) for name, rows in found["parts"].items()} == parts


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_season_is_scored_as_the_naive_model_does(seed, table, cli, tmp_path):
    made = Maker(seed)
    compare(table(made.toml(), made.csv(), "--final"), made)
    imported = cli("league", "import", tmp_path / "season.toml", tmp_path / "results.csv")
    assert imported.code == 0, imported.err
    compare(cli("league table Random --json --final").json, made)


CASES = """quits, joins, moves, postponed, early, bye, second fixture of a day, rostered substitute,
unlisted substitute, blind, blind for one game, given score, vacancy, short line-up,
illegal line-up, forfeit of a game, forfeit of a night, double forfeit, averages reached,
averages missed, entering average holds, entering average gives way, rounding down,
rounding nearest, rounding up, level game, level duel, duel goes by pins,
guests just take the third point, guests just miss the third point, two names on one sheet,
classic-120 with 1 replaced, classic-120 with 2 replaced, schere with 1 replaced,
match-point with 1 replaced, shared place, parted by head-to-head, parted by fewer-lost,
parted by pins, parted by scratch, parted by team-points, parted by ranking-points, two halves,
no dates"""


def test_the_seeds_have_every_case():
    seen = Counter()
    for seed in SEEDS:
        made = Maker(seed)
        model = Model(made.season)
        _, parts = tables(made, model)
        seen += made.seen + model.seen + Counter({"two halves": bool(parts)})
        seen["no dates"] += not made.dated
    assert [case for case in map(str.strip, CASES.split(",")) if seen[case] == 0] == []
