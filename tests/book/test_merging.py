"""A book and its copy go their own ways, and the copy's export is imported."""

import shutil

import pytest

DAY = "--date 2025-03-07"
WEEK = "Week,Team,Opponent,Name,Game 1,Game 2\n1,Reds,Blues,Ada,{},160\n1,Blues,Reds,Cy,199,170\n"


class Books:
    def __init__(self, cli, path):
        self.cli, self.path, self.copy = cli, path, path.with_name("copy.sqlite")

    def here(self, *lines, stdin=""):
        outcomes = [self.cli(line, stdin=stdin) for line in lines]
        assert [each.err for each in outcomes if each.code] == []
        return outcomes[-1]

    def there(self, *lines, stdin=""):
        return self.here(*(f"{line} --book {self.copy}" for line in lines), stdin=stdin)

    def part(self):
        shutil.copy(self.path, self.copy)

    def merge(self):
        """A trial says the same as the merge, and a second merge changes nothing."""
        export = self.there("book export --json").out
        trial = self.here("book import - --dry-run", stdin=export)
        outcome = self.here("book import -", stdin=export)
        assert trial.out == outcome.out and trial.err.startswith(outcome.err)
        merged = self.here("book export --json").out
        assert self.here("book import - --json", stdin=export).json["changes"] == []
        assert self.here("book export --json").out == merged
        return outcome

    def balances(self):
        cash = self.here("club cash --json").json
        return {"cash": cash["cash"]} | {each["name"]: each["balance"] for each in cash["people"]}

    def pins(self, season="four-point"):
        table = self.here(f"league table {season} --json").json["table"]
        return {row["team"]: row["scratch"] for row in table}


@pytest.fixture
def books(cli, book_path):
    books = Books(cli, book_path)
    books.here("club join Ann Ben --date 2025-01-01", "club price dues 5 --date 2025-01-01")
    books.part()
    return books


def test_what_only_the_copy_has_is_listed_with_its_effect(books):
    books.there(f"book add Ann=5 Gus=6 --game volle {DAY}", f"club pay Ann 7 {DAY}")
    assert books.merge().out.splitlines() == [
        "Added: the player Gus",
        "Added: match 1, 2025-03-07, Volle: Ann, Gus",
        "Added: 2025-03-07, Ann, Payment, 7.00",
        "The cash goes from 0.00 to 7.00.",
        "Ann's balance goes from 0.00 to 2.00.",
        "Ben's balance goes from 0.00 to -5.00.",
        "Added 2, unchanged 0, conflicting 0, skipped 0.",
    ]


@pytest.mark.parametrize(("amount", "conflicts"), [("100", 0), ("90", 2)])
def test_an_opening_cash_and_a_debt_typed_in_both_count_once(books, amount, conflicts):
    books.here(f"club opening 100 {DAY}", f"club debt Ann 100 {DAY}")
    books.there(f"club opening {amount} {DAY}", f"club debt Ann {amount} --date 2025-03-08")
    assert f"conflicting {conflicts}" in books.merge().out
    assert books.balances() == {"cash": 10000, "Ann": -10000, "Ben": 0}


def test_money_from_before_this_books_opening_cash_is_named_and_not_added(books):
    books.here(f"club opening 100 {DAY}")
    books.there("club earn 5 Raffle --date 2025-02-01")
    assert "Raffle" in books.merge().err and books.balances()["cash"] == 10000


def test_a_payment_typed_in_both_gets_a_warning(books):
    books.here(f"club pay Ann 7 {DAY}")
    books.there(f"club pay Ann 7 {DAY}")
    assert "looks like no. 1" in books.merge().err


def test_a_match_typed_in_both_gets_a_warning(books):
    books.here(f"book add Ann=5 Ben=6 --game volle {DAY}")
    books.there(*(f"book add Ben=6 Ann={pins} --game volle {DAY}" for pins in (5, 4)))
    assert books.merge().err.count("looks like match 1") == 1


def test_an_evening_with_other_prices_is_named_for_as_long_as_the_books_disagree(books):
    books.here(f"club attend Ann {DAY}")
    books.part()
    books.there("club price dues 9 --date 2025-01-01")
    assert ["2025-03-07" in books.merge().err for _ in range(2)] == [True, True]
    books.there(f"club price dues 5 {DAY}")
    assert "conflicting 0" in books.merge().out and books.balances()["Ann"] == -500


def test_names_that_were_changed_swapped_or_merged_in_the_copy_are_taken_over(books):
    books.here(f"club pay Ann 1 {DAY}", f"club attend Gus Gust {DAY}", f"club pay Gust 3 {DAY}")
    books.part()
    books.there(*(f"book rename {names}" for names in ("Ann X", "Ben Ann", "X Ben", "Gust Gus")))
    assert "conflicting 0" in books.merge().out
    assert books.balances() == {"cash": 400, "Ann": -500, "Ben": -400, "Gus": 300}


def test_a_name_changed_in_both_stays_and_a_new_namesake_stays_apart(books):
    books.here("book rename Ann Anne", "book rename Ben Bea")
    books.there("book rename Ann Anni", f"club join Bea {DAY}")
    assert all(name in books.merge().err for name in ("Anni", "Bea (2)"))
    assert list(books.balances()) == ["cash", "Anne", "Bea", "Bea (2)"]


def test_each_evening_keeps_its_prices_and_later_ones_get_the_new(books):
    books.here(f"club attend Ann {DAY}")
    books.there("club price dues 9 --date 2025-02-01", "club attend Ann --date 2025-04-04")
    books.there("club set round=500 --date 2025-02-01")
    assert "2025-03-07" in books.merge().err
    assert books.balances()["Ben"] == -500 - 1000
    books.here("club attend Ann --date 2025-03-14")
    assert books.balances()["Ben"] == -500 - 1000 - 1000


def test_what_was_taken_back_here_stays_so_and_there_is_taken_over(books):
    books.here(f"club attend Ann {DAY}", f"club pay Ben 3 {DAY}", "club close 2024")
    books.part()
    books.here(f"club attend Ann --undo {DAY}", "club close 2024 --undo")
    books.there("club cancel 1")
    assert "conflicting 0" in books.merge().out
    assert books.balances() == {"cash": 0, "Ann": 0, "Ben": 0}
    books.here("club earn 1 Raffle --date 2024-05-01")


def test_a_year_is_closed_only_with_the_figures_that_were_audited(books):
    books.here(f"club pay Ann 1 {DAY}")
    books.there("club close 2024", "club close 2025")
    assert "other figures" in books.merge().err
    books.here(f"club pay Ann 1 {DAY}")
    assert books.cli("club earn 1 Raffle --date 2024-05-01").code == 1


def test_money_for_a_year_that_is_closed_here_stops_the_merge(books):
    books.here("club close 2025")
    export = books.there(f"club pay Ann 1 {DAY}", "book export --json").out
    assert "closed" in books.cli("book import -", stdin=export).err
    assert books.balances()["cash"] == 0


def test_a_fixture_changed_in_both_stays_and_two_seasons_of_one_name_are_one(books):
    books.here("league import four-point -", stdin=WEEK.format(181))
    later = "2,Reds,Blues,Ada,1,2\n2,Blues,Reds,Cy,3,4\n"
    books.there("league import four-point -", stdin=WEEK.format(100) + later)
    assert "week 1: Reds – Blues" in books.merge().err
    assert books.pins() == {"Reds": 341 + 3, "Blues": 369 + 7}
    assert len(books.here("book export --json").json["tables"]["seasons"]) == 1


def test_a_fixture_changed_only_in_the_copy_is_taken_over(books):
    books.here("league import four-point -", stdin=WEEK.format(181))
    books.part()
    books.there("league import four-point -", stdin=WEEK.format(100))
    assert "conflicting 0" in books.merge().out and books.pins()["Reds"] == 260


def test_a_team_that_would_play_twice_keeps_its_own_fixture(books):
    books.here("league import four-point -", stdin=WEEK.format(181))
    other = WEEK.format(100).replace("Reds", "Golds")
    books.there("league import four-point -", stdin=other)
    assert "Blues stands twice" in books.merge().err
    assert books.pins() == {"Reds": 341, "Blues": 369}


@pytest.mark.parametrize("line", ["club attend Ann", "book add Ann=5 --game volle"])
def test_an_evening_of_a_past_year_reaches_the_sums_that_were_cached(books, line):
    books.there(f"{line} {DAY}")
    books.merge()
    assert books.balances() == {"cash": 0, "Ann": -500, "Ben": -500}
