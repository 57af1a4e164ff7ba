"""Random years with corrections, statements, merges and closed years, against a second ledger."""

import random
import re

import pytest

from bowlgame.book.storage import opening
from tests.club.naive import Ledger

NAMES = ["Anna", "Ben", "Cleo", "Dirk", "Eva", "Gus"]
DAYS = ["2023-01-01", "2023-06-09", "2023-12-31", "2024-01-01", "2024-02-29", "2025-07-04"]
PRICES = ["pudel", "last", "nine", "dues", "guest", "absent", "unexcused", "Klingel", "Runde"]
SETTINGS = {
    "absentees": ["flat", "average"],
    "losers": ["last", "half", "all-but-first"],
    "points": ["beaten", "25,18,15"],
    "round": [0, 10, 50],
}


class Club:
    """Does each thing twice: with the command, and in the second ledger."""

    def __init__(self, cli, seed, folder):
        self.cli, self.rng, self.naive = cli, random.Random(seed), Ledger()
        self.folder, self.where, self.on_statements = folder, "", []

    def run(self, line, stdin=""):
        outcome = self.cli(f"{line} --json {self.where}", stdin=stdin)
        assert outcome.code == 0, (line, outcome)
        return outcome.json

    def price(self, day, key=None):
        key, cents = key or self.rng.choice(PRICES), self.rng.randint(1, 333)
        self.run(
            f"club price {key} {cents / 100:.2f} --date {day}" + " --others" * (key == "Runde")
        )
        self.naive.terms[day, key] = cents

    def setting(self, day):
        key = self.rng.choice(list(SETTINGS))
        value = self.naive.terms[day, key] = self.rng.choice(SETTINGS[key])
        self.run(f"club set {key}={value} --date {day}")

    def membership(self, day, name=None):
        name = name or self.rng.choice(NAMES)
        joins = self.naive.terms[day, ("member", name)] = name not in self.naive.members(day)
        self.run(f"club {'join' if joins else 'leave'} {name} --date {day}")

    def match(self, day):
        names = self.rng.sample(NAMES, self.rng.randint(1, 6))
        shots = {name: self.rng.choices(["G", 4, 5, 9], k=2) for name in names}
        game, is_live = f"--game volle --set shots=2 --date {day}", self.rng.random() < 0.5
        if is_live:
            typed = "\n".join(str(shots[name][turn]) for turn in (0, 1) for name in names)
            stored = self.run(f"play {' '.join(names)} {game}", typed)
        else:
            stored = self.run(
                f"book add {' '.join(f'{n}={a},{b}' for n, (a, b) in shots.items())} {game}"
            )
        self.naive.matches.append(
            {"id": stored["id"], "day": day, "shots": shots, "void": False, "live": is_live}
        )

    def correct(self, day):
        if live := [match for match in self.naive.matches if match["live"]]:
            match = self.rng.choice(live)
            name = self.rng.choice(list(match["shots"]))
            shot = match["shots"][name][0] = self.rng.choice(["G", 1, 9])
            self.run(f"play --match {match['id']}", f"fix {name} 1 {shot}")

    def void(self, day):
        verb, things = self.rng.choice(
            [("book void", self.naive.matches), ("club cancel", self.naive.lines)]
        )
        for thing in self.rng.sample(things, min(len(things), 1)):
            self.run(f"{verb} {thing['id']}" + " --undo" * thing["void"])
            thing["void"] = not thing["void"]

    def line(self, day):
        kind, name = (
            self.rng.choice(["fine", "fine", "pay", "pay", "spend", "earn", "charge", "transfer"]),
            self.rng.choice(NAMES),
        )
        cents, text = (
            self.rng.randint(1, 3 if kind == "fine" else 5000),
            self.rng.choice(PRICES[-2:]),
        )
        amount = f"{cents / 100:.2f}"
        words = {"fine": f"{name} {text} --times {cents}", "pay": f"{name} {amount}"}
        words |= {"charge": f"{name} {amount} {text}", "transfer": amount}
        flags = {"fine": [""], "charge": ["", "--credit"], "transfer": ["--to bank", "--to box"]}
        flag = self.rng.choice(flags.get(kind, ["", "--bank"]))
        stored = self.run(f"club {kind} {words.get(kind, f'{amount} {text}')} {flag} --date {day}")
        cents *= -1 if flag in ("--credit", "--to box") else 1
        facts = {"day": day, "kind": kind, "name": name, "text": text, "cents": cents}
        facts["bank"] = flag == "--bank"
        facts["away"] = self.naive.is_away(day, name)
        self.naive.lines.append({"id": stored["id"], "void": False, **facts})

    def attend(self, day):
        name = self.rng.choice(NAMES)
        flags = ["", "--absent", "--unexcused"] if name in self.naive.members(day) else [""]
        mark = self.naive.marks[day, name] = self.rng.choice(flags)
        if mark and name not in self.naive.played(day):
            for line in self.naive.lines:
                line["away"] |= (line["day"], line["name"]) == (day, name)
        if mark == "--absent" and name not in self.naive.seen(day):
            del self.naive.marks[day, name]
        self.run(f"club attend {name} {mark} --date {day}")

    def statement(self, day):
        """It repeats some lines of earlier ones. No amount is one that is typed by hand."""
        cents, name = 5001 + len(self.naive.lines), self.rng.choice(NAMES)
        self.on_statements.append(f"{day};{name.upper()};Beitrag;{cents / 100:.2f}")
        rows = [
            *self.rng.sample(self.on_statements[:-1], len(self.on_statements) // 2),
            self.on_statements[-1],
        ]
        assert self.run("club bank -", "\n".join(rows))["booked"] == 1
        (line,) = (x for x in self.run(f"club cash {name}")["lines"] if x["amount"] == cents)
        facts = {"day": day, "kind": "pay", "name": name, "cents": cents, "bank": True}
        self.naive.lines.append({"id": line["id"], "void": False, "away": False, **facts})

    def in_a_copy(self, day):
        """Money is booked on another device, whose book is merged back twice."""
        copy, known = self.folder / f"{self.rng.random()}.sqlite", len(self.naive.lines)
        self.run(f"book backup {copy}")
        self.where = f"--book {copy}"
        self.line(day)
        self.statement(day)
        self.cli(f"book export {copy}.json {self.where}")
        self.where = ""
        for added in (len(self.naive.lines) - known, 0):
            assert self.run(f"book import {copy}.json")["added"] == added

    def audit(self, day):
        self.run(f"club close {day[:4]}")
        for line in ("charge Anna 1 Los", "transfer 1 --to box", "pay Anna 1 --bank"):
            assert self.cli(f"club {line} --date {day}").code
        assert not self.run("club bank -", f"{day};Anna;spät;99,99")["booked"]
        self.compare_cash()
        self.run(f"club close {day[:4]} --undo")

    def compare_cash(self):
        cash = self.run("club cash")
        balances = {row["name"]: row["balance"] for row in cash["people"]}
        assert (cash["cash"], cash["bank"]) == (self.naive.cash(), self.naive.bank())
        assert cash["box"] + cash["bank"] == cash["cash"]
        assert [balances.get(name, 0) for name in NAMES] == list(map(self.naive.balance, NAMES))

    def compare_year(self, year):
        report, naive = self.run(f"club year {year}"), self.naive
        assert report["opening"] + report["income"] - report["spent"] == report["closing"]
        assert (report["opening"], report["closing"]) == (
            naive.cash(f"{year}"),
            naive.cash(f"{year}-z"),
        )
        assert report.get("bank", 0) == naive.bank(f"{year}-z")
        assert report["spent"] == naive.total("spend", f"{year}", f"{year}-z")
        scored = [naive.evening(day)[1] for day in naive.evenings() if day[:4] == str(year)]
        assert {row["name"] for row in report["table"]} >= set().union(*scored)
        for row in report["table"]:
            sums = [sum(each.get(row["name"], (0, 0, 0))[at] for each in scored) for at in range(3)]
            assert [row["points"], row["evenings"], row["pudel"]] == sums
            assert row["place"] == 1 + sum(r["points"] > row["points"] for r in report["table"])


@pytest.mark.parametrize("seed", range(3))
def test_the_books_agree_after_every_change(cli, seed, monkeypatch, tmp_path):
    monkeypatch.setattr(opening, "keep_daily_backup", lambda *_: None)  # most of the time
    club = Club(cli, seed, tmp_path)
    for key in PRICES:
        club.price(DAYS[0], key)
    for name in NAMES:
        club.membership(DAYS[0], name)
    club.membership(DAYS[0], "Gus")
    steps = [club.price, club.setting, club.membership, club.correct, club.void, club.attend]
    steps += [club.statement, club.in_a_copy, club.audit]
    for _ in range(70):
        club.rng.choice(steps + [club.match, club.line] * 2)(club.rng.choice(DAYS))
        club.compare_cash()
    for year in (2023, 2024, 2025):
        club.compare_year(year)
    owing = {name: -own for name in NAMES if (own := club.naive.balance(name)) < 0}
    for reminder in club.run("club remind"):
        items = re.findall(r"(\d+)\.(\d\d)(?: still open)?$", reminder["text"], re.M)
        assert sum(int(a + b) for a, b in items) == reminder["owes"] == owing.pop(reminder["name"])
    assert not owing
    for day in club.naive.evenings():
        shown = club.run(f"book evening {day}")
        owes = {row["name"]: row["owes"] for row in shown["players"] + shown["absent"]}
        assert (owes, shown["total"]) == (club.naive.evening(day)[0], sum(owes.values()))
