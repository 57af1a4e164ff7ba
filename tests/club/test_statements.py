"""Bank statements: the banks' layouts, who paid, and that each line is booked once."""

import pytest

from tests.club.tools import balances

PEOPLE = ["Anna Roth", "Jörg Weiß", "Ben Bauer", "Cleo"]
JOERG = ("03.03.2025", "WEISS, JOERG", "Beitrag März", "12,50")
LAYOUTS = {
    "sparkasse": (
        '"Auftragskonto";"Buchungstag";"Valutadatum";"Buchungstext";"Verwendungszweck";'
        '"Lastschrift Ursprungsbetrag";"Beguenstigter/Zahlungspflichtiger";"Betrag";"Info"\n'
        '"DE1";"06.03.25";"06.03.25";"GUTSCHR.";"";"";"Cleo";"1,00";"Umsatz vorgemerkt"\n'
        '"DE1";"05.03.25";"06.03.25";"LASTSCHRIFT";"Miete";"";"Bahn GmbH";"-1.000,00";""\n'
        '"DE1";"04.03.25";"04.03.25";"ABSCHLUSS";"Abrechnung";"";"";"0,00";""\n'
        '"DE1";"03.03.25";"01.03.25";"GUTSCHR.";"Beitrag März";"";"WEISS, JOERG";"12,50";""'
    ),
    "volksbank": (
        "Bankname Auftragskonto;Buchungstag;Valutadatum;Name Zahlungsbeteiligter;Buchungstext;"
        "Verwendungszweck;Betrag;Waehrung;Saldo nach Buchung\n"
        "VR;05.03.2025;05.03.2025;Bahn GmbH;Lastschrift;Miete;-1000,00;EUR;-987,50\n"
        "VR;03.03.2025;03.03.2025;Jörg Weiß;Gutschrift;Beitrag März;12,50;EUR;12,50"
    ),
    "volksbank before 2022": (
        '"Umsatzanzeige"\n\n"BLZ:";"1";;"Datum:";"07.03.2025"\n\n'
        '"Buchungstag";"Valuta";"Auftraggeber/Zahlungsempfänger";"Empfänger/Zahlungspflichtiger";'
        '"Vorgang/Verwendungszweck";"Kundenreferenz";"Währung";"Umsatz";" "\n'
        '"05.03.2025";"05.03.2025";"KC";"Bahn GmbH";"Miete";;"EUR";"1.000,00";"S"\n'
        '"03.03.2025";"03.03.2025";"KC";"Joerg Weiss";"Beitrag\nMärz";;"EUR";"12,50";"H"\n\n'
        '"01.03.2025";;;;;"Anfangssaldo";"EUR";"7,00";"H"'
    ),
    "dkb": (
        '"Girokonto";"DE1"\n""\n"Kontostand vom 07.03.2025:";"1,00 €"\n'
        '"Buchungsdatum";"Wertstellung";"Status";"Zahlungspflichtige*r";"Zahlungsempfänger*in";'
        '"Verwendungszweck";"Umsatztyp";"Betrag (€)"\n'
        '"05.03.25";"05.03.25";"Gebucht";"Anna Roth";"Bahn GmbH";"Miete";"Ausgang";"-1.000"\n'
        '"03.03.25";"03.03.25";"Gebucht";"Dr. Jorg Weiß";"KC";"Beitrag März";"Eingang";"12,5"'
    ),
    "ing": (
        "Umsatzanzeige;Datei erstellt am: 07.03.2025 10:00\n\nSaldo;1,00;EUR\n\n"
        "Buchung;Wertstellungsdatum;Auftraggeber/Empfänger;Buchungstext;Verwendungszweck;Saldo;"
        "Währung;Betrag;Währung\n"
        "05.03.2025;05.03.2025;Bahn GmbH;Lastschrift;Miete;-987,50;EUR;-1.000,00;EUR\n"
        "03.03.2025;03.03.2025;Jörg Weiß;Gutschrift;Beitrag März;12,50;EUR;12,50;EUR"
    ),
    "debit and credit": (
        "Buchungstag;Wert;Umsatzart;Begünstigter / Auftraggeber;Verwendungszweck;"
        "Soll;Haben;Währung\n"
        "5.3.2025;5.3.2025;Lastschrift;Bahn GmbH;Miete;-1.000,00;;EUR\n"
        "3.3.2025;3.3.2025;Überweisung;Jörg Weiß;Beitrag März;;12,50;EUR\n"
        "Kontostand;7.3.2025;;;;;1,00;EUR"
    ),
    "plain": "Date,Name,Text,Amount\n2025-03-05,Bahn GmbH,Miete,-1000\n"
    "2025-03-03 01:30,weiß jörg,Beitrag März,+12.50",
    "untitled": "05.03.2025;Bahn GmbH;Miete;1.000,00-\n03.03.2025;Jörg Weiß;Beitrag März;12,50 EUR",
}


@pytest.fixture
def bank(cli, club, tmp_path):
    club("club join " + " ".join(map(repr, PEOPLE)) + " --date 2024-01-01")

    def run(rows, *flags, encoding="utf-8", fails=False):
        if not isinstance(rows, str):
            rows = "\n".join(map(";".join, [("Datum", "Name", "Text", "Betrag"), *rows]))
        (path := tmp_path / "umsaetze.csv").write_bytes(rows.encode(encoding))
        outcome = cli("club", "bank", path, "--json", *flags)
        assert bool(outcome.code) == fails, outcome.err
        return outcome.err if fails else outcome.json

    return run


def states(found):
    return [line["state"] for line in found["lines"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layouts_of_banks(bank, club, layout, encoding):
    lines = bank(LAYOUTS[layout], encoding=encoding)["lines"]
    keys = ("date", "text", "amount", "state", "name")
    assert [tuple(line[key] for key in keys) for line in lines if line["date"]] == [
        ("2025-03-05", "Miete", -100000, "unclear", None),
        ("2025-03-03", "Beitrag März", 1250, "new", "Jörg Weiß"),
    ]
    assert lines[-2]["payer"] == "Bahn GmbH"
    assert (club("club cash")["bank"], balances(club)["Jörg Weiß"]) == (1250, 1250)


@pytest.mark.parametrize(
    ("payer", "text", "amount"),
    [
        ("Ben Baur", "", "5"),
        ("Anna", "", "5"),
        ("Cleo Meier", "", "5"),
        ("Anna und Peter Roth", "", "5"),
        ("Anna Roth", "für Ben Bauer", "5"),
        ("Anna Roth", "Auslagen", "-5"),
        ("", "Anna Roth", "5"),
    ],
)
def test_what_is_unclear_is_never_booked(bank, club, payer, text, amount):
    assert states(bank([("03.03.2025", payer, text, amount)])) == ["unclear"]
    assert not any(balances(club).values())


def test_overlapping_statements_book_each_line_once_and_a_dry_run_none(bank, club):
    later = ("01.04.2025", *JOERG[1:])
    assert bank([JOERG, JOERG], "--dry-run")["booked"] == 2
    assert states(bank([JOERG])) == ["new"]
    assert states(bank([later, JOERG, JOERG])) == ["new", "known", "new"]
    assert states(bank([JOERG, JOERG, later])) == ["known"] * 3
    assert balances(club)["Jörg Weiß"] == 3750


def test_the_same_payment_in_other_words_or_typed_by_hand_is_asked_about(bank, club):
    bank([JOERG])
    club("club pay Cleo 7 --bank --date 2025-03-01")
    rows = [(*JOERG[:2], "SVWZ+Beitrag", JOERG[3]), ("04.03.2025", "CLEO", "", "7,00")]
    assert states(bank(rows)) == ["unclear"] * 2
    assert bank(rows, "--answer", "2=:skip", "--answer", "3=:skip")["left_out"] == 2
    assert (states(bank(rows)), club("club cash")["bank"]) == (["left-out"] * 2, 1950)


def test_answers_are_remembered_but_not_an_exception_for_a_member(bank, club):
    def month(number):
        rows = [("Cleo Meier", "5"), ("Bahn GmbH", "-60"), ("Anna Roth", "3"), ("Automat", "50")]
        return [(f"03.0{number}.2025", payer, "", amount) for payer, amount in rows]

    answers = ("2=cleo", "3=:club", "4=Ben Bauer", "5=:box")
    assert bank(month(1) + month(2), *(f"--answer={own}" for own in answers))["booked"] == 8
    club("book rename Cleo 'Cleo M.'")
    assert bank(month(3))["booked"] == 4
    assert balances(club) == {"Anna Roth": 600, "Ben Bauer": 300, "Cleo M.": 1500, "Jörg Weiß": 0}
    assert [club("club cash")[key] for key in ("box", "bank")] == [-15000, -600]
    assert club("club year 2025")["spent"] == 18000


def test_a_wrong_line_is_cancelled_and_answered_anew(bank, club):
    bank([JOERG])
    assert "no. 1" in bank([JOERG], "--answer", "2=Cleo", fails=True)
    club("club cancel 1")
    assert states(bank([JOERG])) == ["left-out"]
    bank([JOERG], "--answer", "2=Cleo")
    assert [balances(club)[name] for name in ("Jörg Weiß", "Cleo")] == [0, 1250]


def test_closed_years_the_opening_cash_and_other_currencies_keep_lines_out(bank, club):
    club("club opening 100 --bank --date 2025-02-01", "club set currency=EUR --date 2025-01-01")
    club("club close 2024")
    days = ("30.12.2024;1;EUR", "31.01.2025;1;EUR", "01.02.2025;1;CHF", "01.02.2025;2;EUR")
    found = bank("Name;Datum;Betrag;Währung\n" + "\n".join(f"Cleo;{day}" for day in days))
    assert (states(found), found["bank"]) == (["left-out"] * 3 + ["new"], 10200)


def test_the_book_is_compared_with_the_statement(bank, cli, tmp_path):
    bank(LAYOUTS["volksbank"])
    path = tmp_path / "umsaetze.csv"
    assert "The 1000.00 between them" in cli("club", "bank", path).out
    assert "agrees with the statement: -987.50" in cli("club", "bank", path, "--answer=2=:club").out


@pytest.mark.parametrize(
    ("row", "flags", "cause"),
    [
        (("04.03.2025", "Cleo", "", "fünf"), (), "line 3"),
        (("04.03.2025", "Cleo", "", ""), (), "line 3"),
        (("04.03.2025", "Cleo", "", "1,2345"), (), "line 3"),
        (("31.02.2025", "Cleo", "", "5"), (), "line 3"),
        (("", "Cleo", "", "5"), (), "line 3"),
        (("04/03/2025", "Cleo", "", "5"), (), "--dates"),
        (JOERG, ("--answer", "3=Nobody"), "Nobody"),
        (JOERG, ("--answer", "9=Cleo"), "line 9"),
    ],
)
def test_nothing_of_a_bad_file_is_booked(bank, club, row, flags, cause):
    assert cause in bank([JOERG, row], *flags, fails=True)
    assert club("club cash")["cash"] == 0


def test_two_copies_that_read_one_statement_merge_into_one_payment(
    bank, cli, club, tmp_path, monkeypatch
):
    club(f"book backup {tmp_path / 'copy.sqlite'}")
    rows = [JOERG, ("04.03.2025", "Cleo Meier", "", "5")]
    bank(rows, "--answer=3=Cleo")
    monkeypatch.setattr("bowlgame.book.tables.lines.timestamp", lambda: "2025-03-09T10:00:00+00:00")
    bank(rows, "--answer=3=Cleo", "--book", tmp_path / "copy.sqlite")
    cli(f"book export {tmp_path / 'copy.json'} --book {tmp_path / 'copy.sqlite'}")
    assert club(f"book import {tmp_path / 'copy.json'}")["conflicting"] == 0
    assert club("club cash")["bank"] == 1750


def test_what_could_put_money_on_the_wrong_person_is_asked_or_told(cli, tmp_path):
    def read(row, *flags):
        (path := tmp_path / "b.csv").write_text(f"Datum;Name;Text;Betrag\n{row}", encoding="utf-8")
        return cli("club", "bank", path, *flags).out

    cli("club", "join", *PEOPLE, "--date", "2025-01-01")
    assert "Unclear: 0" in read("03.03.2025;PayPal Europe;x;5", "--answer", "2=Cleo")
    assert "Unclear: 1" in read("04.04.2025;PayPal Europe;y;6")
    assert "Unclear: 1" in read("04.04.2025;Ben Bauer;Beitrag fuer Anna;7")
    assert "has booked the same" in cli("club pay Cleo 5 --bank --date 2025-03-05").err
    assert "in the cash box" in cli("club transfer 1 --to bank").err


def test_a_bill_that_was_passed_on_is_cancelled_whole(cli):
    cli("club join Al Gus")
    cli("club charge Gus 3.50 Beer")
    assert not cli("club charge Al 3.50 Guest --from Gus").err
    assert "leaves a credit of 3.50" in cli("club charge Al 3.50 Guest --from Gus").err
    assert "line 5 of Gus" in cli("club cancel 4").err
    assert [own["balance"] for own in cli("club cash --json").json["people"]] == [-350, 0]
    assert cli("club opening 0 --bank").code == 0
