import pytest

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import day_text, decimal, grouped, say
from bowlgame.locale.region import date_order, page_tag
from bowlgame.values.clock import tonight
from bowlgame.values.dates import read_date
from bowlgame.values.money import Money, read_money

US, GERMANY = "en-US-u-cu-usd", "de-DE-u-cu-eur"


@pytest.mark.parametrize(
    ("language", "accepted", "currency", "tag"),
    [
        ("en", "en-US,en;q=0.9", "", US),
        ("en", "", "", US),
        ("de", "de", "", GERMANY),
        ("de", "de-CH,de;q=0.8", "", "de-CH-u-cu-chf"),
        ("de", "de-CH", "EUR", "de-CH-u-cu-eur"),
        ("en", "de-DE,de;q=0.9", "", "en-DE-u-cu-eur"),
        ("en", "de,en-GB;q=0.5", "", "en-GB-u-cu-eur"),
        ("de", "en-US", "", "de-DE-u-cu-usd"),
        ("en", "zh-Hant-TW", "", "en-US-u-cu-twd"),
        ("en", "*, ../-.., en-??;q=x,-", "", US),
    ],
)
def test_the_region_and_currency_of_a_browser(language, accepted, currency, tag):
    assert page_tag(language, accepted, currency) == tag


def test_money_and_numbers():
    assert Money(123450).explain(GERMANY) == "1.234,50\xa0€"
    assert Money(123450).explain(US) == "$1,234.50"
    assert Money(123450).explain("de") == "1234,50"
    assert Money(150).explain("en-US-u-cu-jpy") == "¥1.50"
    assert (decimal(1.25, "de-CH-u-cu-chf", 2), grouped(1234, GERMANY)) == ("1.25", "1.234")


@pytest.mark.parametrize("tag", [US, GERMANY, "en-GB-u-cu-gbp", "de-AT-u-cu-eur"])
@pytest.mark.parametrize("cents", [5, 1100, 123450])
def test_an_amount_copied_from_a_page_is_read_back(tag, cents):
    assert read_money(Money(cents).explain(tag)) == Money(cents)


def test_a_day_has_its_year_unless_it_is_this_one():
    assert day_text("2020-12-27", US) == "Sun, Dec 27, 2020"
    assert day_text("2020-12-27", GERMANY) == "So., 27. Dez. 2020"
    assert tonight()[:4] not in day_text(tonight(), US)
    assert day_text("2020-12-27", "en") == "2020-12-27"


def test_a_message_writes_a_date_for_its_reader():
    assert "Sun, Dec 27, 2020" in say("club.no-member", US, name="Ute", date="2020-12-27")
    assert "27.12.2020" in say("club.no-member", "de", name="Ute", date="2020-12-27")


def test_the_region_settles_an_unclear_date():
    assert str(read_date("12/1/2026", date_order(US))) == "2026-12-01"
    assert str(read_date("12/1/2026", date_order("en-GB-u-cu-gbp"))) == "2026-01-12"
    assert str(read_date("13/1/2026", date_order(US))) == "2026-01-13"
    assert str(read_date("12.1.2026", date_order(US))) == "2026-01-12"
    with pytest.raises(BowlBadOption):
        read_date("12/1/2026", date_order("en-CA-u-cu-cad"))
