"""Where money is to be paid, as a PayPal.Me link and as a GiroCode. Nothing is ever contacted."""

import re
from typing import NamedTuple

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text
from bowlgame.text import printable, tidy
from bowlgame.values.money import Money
from bowlgame.values.numbers import shown

_IBAN_LENGTHS = {"AT": 20, "BE": 16, "CH": 21, "DE": 22, "FR": 27, "IT": 27, "LU": 20, "NL": 18}
_PAYPAL = re.compile(
    r"(?:(?:https?://)?(?:www\.)?paypal\.(?:me|com/paypalme)/|@)?(\w{1,20})/?", re.A | re.I
)
# The limits of EPC069-12, the standard of the GiroCode.
_LONGEST_HOLDER, _LONGEST_PURPOSE, _MOST_BYTES = 70, 140, 331


class Payee(NamedTuple):
    currency: str = ""
    iban: str = ""
    holder: str = ""
    paypal: str = ""

    @property
    def spaced_iban(self) -> str:
        return " ".join(re.findall(".{1,4}", self.iban))

    def paypal_link(self, amount: Money) -> str | None:
        if not self.paypal:
            return None
        return f"https://paypal.me/{self.paypal}/{amount.explain('en')}{self.currency}"

    def girocode(self, amount: Money, purpose: str) -> str | None:
        """The text of its QR code: version 002, which needs no BIC, in UTF-8."""
        if not (self.iban and self.holder and self.currency == "EUR"):
            return None
        head = ("BCD", "002", "1", "SCT", "", self.holder[:_LONGEST_HOLDER], self.iban)
        text = "\n".join([*head, f"EUR{amount.explain('en')}", "", "", purpose[:_LONGEST_PURPOSE]])
        return text.encode()[:_MOST_BYTES].decode(errors="ignore")


def read_payee_field(key: str, text: str) -> str:
    """As it is stored. An empty one is not set."""
    if not (text := tidy(text)):
        return ""
    if key == "iban":
        return _read_iban(text)
    if key == "currency" and re.fullmatch("[A-Za-z]{3}", text):
        return text.upper()
    if key == "holder" and len(text) <= _LONGEST_HOLDER and text == printable(text):
        return text
    if key == "paypal" and (found := _PAYPAL.fullmatch(text)):
        return found[1]
    known = Text(f"club.{key}-values")
    raise BowlBadOption(Text("club.bad-setting", name=key, text=shown(text), known=known))


def _read_iban(text: str) -> str:
    iban = text.upper().replace(" ", "").removeprefix("IBAN").lstrip(":")
    is_shaped = re.fullmatch("[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}", iban)
    if not is_shaped or len(iban) != _IBAN_LENGTHS.get(iban[:2], len(iban)):
        raise BowlBadOption(Text("club.no-iban", text=shown(text)))
    if int("".join(str(int(each, 36)) for each in iban[4:] + iban[:4])) % 97 != 1:
        raise BowlBadOption(Text("club.wrong-iban", text=shown(text)))
    return iban
