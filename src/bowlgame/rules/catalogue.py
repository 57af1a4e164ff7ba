"""Every game. Its name, rules in words and options are in `locale/games.toml`."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

from bowlgame.bowlexception import BowlUnknownGame
from bowlgame.locale import Text
from bowlgame.rules.base import Rules
from bowlgame.rules.bowling.fivepin import PIN_VALUES, FivePin
from bowlgame.rules.bowling.frames import Bowling, Candlepin, GivenStrikes, LowBall, NoTap
from bowlgame.rules.kegeln.bilder import Racks
from bowlgame.rules.kegeln.bingo import Bingo
from bowlgame.rules.kegeln.compare import Compare
from bowlgame.rules.kegeln.formula import Formula, Zwillinge
from bowlgame.rules.kegeln.fuchsjagd import Fuchsjagd
from bowlgame.rules.kegeln.fussball import Fussball
from bowlgame.rules.kegeln.race import Differences, Race, RaceOfTwo
from bowlgame.rules.kegeln.sargkegeln import Sargkegeln
from bowlgame.rules.kegeln.series import Abraeumen, BergUndTalfahrt, Sechstagerennen, Volle
from bowlgame.rules.kegeln.slots import Hausnummer, Slots
from bowlgame.rules.kegeln.sport import Bohle, Classic, Schere
from bowlgame.rules.kegeln.tannenbaum import Tannenbaum
from bowlgame.rules.kegeln.target import SiebzehnUndVier
from bowlgame.rules.kegeln.vier_gewinnt import VierGewinnt
from bowlgame.rules.specified import DREI_UND_WENIGER, SIMPLE_BOWLING, TENPIN
from bowlgame.rules.variant import Variant, suggestion
from bowlgame.values.numbers import shown

_RACK = TENPIN.option_names
_LANES = ("lanes", "shots_per_half", "kranz")


def _family(options: str) -> Callable[[str, Rules[Any], str], Variant]:
    """Its games share their options."""
    return lambda name, rules, example: Variant(name, rules, (*options.split(), "kranz"), example)


_formula = _family("steps least wipes lowest_wins")
_slots = _family("factors strict miss gutter lowest_wins")
_race = _family("origin target past_target values gutter again sends_back")
_compare = _family("against shots_per_turn over under level per_pin over_to_mark rounds out_at")
_racks = _family("racks shots_per_rack by_number")

FAMILIES = {
    variant.id: variant
    for variant in (
        _formula("formula", Formula(), "7 6 5 8 4"),
        _slots("slots", Slots(factors=(1, 2, 3)), "7 x3 4 x1 6"),
        _race("race", Race(), "5 6 3 4"),
        _compare("compare", Compare(), "5 7 6 2"),
        _racks("racks", Racks(racks="all,4-6"), "7 1 1 1"),
    )
}
"""What a club's own game starts from."""

_VARIANTS = (
    TENPIN,
    SIMPLE_BOWLING,
    Variant(
        "world",
        Bowling(bonus="current-frame"),
        _RACK,
        "X 5/ 9- -- X 5/ 9- -- -- X",
        ("world bowling",),
    ),
    Variant("no-tap", NoTap(), (*_RACK, "threshold", "spares"), "9 9 9 3 6 9 7 3 10 9 9 9 9 9"),
    Variant("low-ball", LowBall(lowest_wins=True), _RACK, "0 1 2 1 0 2 1" + " 1" * 12),
    Variant("duckpin", Bowling(shots_per_frame=3), _RACK, "X 7/ 621 811 X X 45- 9/ 333 X72"),
    Variant("candlepin", Candlepin(shots_per_frame=3), _RACK, "X 7/ 621 81X X X 45- 9/ 333 X72"),
    Variant(
        "five-pin",
        FivePin(pins=sum(PIN_VALUES), shots_per_frame=3),
        ("frames",),
        "X | HP 5 5 | L / | A - 2 | X | X | C 3 - | 5 / | R - 2 | X HS 7",
        ("5-pin",),
    ),
    Variant("3-6-9", GivenStrikes(), (*_RACK, "given"), "9- 9- 9- 9- 9- 9- 9-"),
    DREI_UND_WENIGER,
    Variant("volle", Volle(), ("shots", "kranz"), "7 9 G 5 6 K 4 0 7 8", ("in die vollen",)),
    Variant("abraeumen", Abraeumen(), ("shots", "kranz_resets", "kranz"), "7 1 1 6 G 3 K 1 5 2"),
    Variant(
        "classic",
        Classic(),
        _LANES,
        " | ".join(["6 7 5 8 9 6 4 7 6 5 8 7 6 5 7 7 2 6 2 0 1 9 5 3 1 8 0 1 7 1"] * 4),
        ("sportkegeln",),
    ),
    Variant("schere", Schere(), _LANES, " | ".join([" ".join(["7"] * 15 + ["7 K 9"] * 5)] * 4)),
    Variant("bohle", Bohle(), _LANES, " | ".join([" ".join(["7 8 6"] * 10)] * 4)),
    Variant("grosse-hausnummer", Hausnummer(), ("miss",), "4 T 2 H 6", ("hohe hausnummer",)),
    Variant(
        "kleine-hausnummer",
        Hausnummer(gutter=9, lowest_wins=True),
        ("miss",),
        "G U 1 H 3",
        ("niedrige hausnummer",),
    ),
    Variant("berg-und-talfahrt", BergUndTalfahrt(), ("weights", "kranz"), "7 3 G G 5 1 9 2"),
    Variant(
        "sechstagerennen",
        Sechstagerennen(),
        ("days", "shots_per_day", "kranz"),
        "7 2 9 0 | 5 3 1 6 | 8 G 1 7 | 6 2 0 1 | 9 7 1 1 | 4 4 1 K",
        ("6-tage-rennen",),
    ),
    Variant("17-und-4", SiebzehnUndVier(), ("kranz",), "7 6 stop 8", ("siebzehn und vier",)),
    _formula("plus-minus-mal-geteilt", Formula(steps="+,+,-,*,/", least=1), "7 6 3 8 2"),
    _formula("tag-und-nacht", Formula(steps="+,+2,+,+2,+,+2"), "6 7 5 8 4 9"),
    _formula("multiplikation", Formula(steps="*,*,*"), "6 7 G"),
    Variant("zwillingskegeln", Zwillinge(), ("turns", "unequal", "kranz"), "6 6 5 7 4 4 8 3"),
    _slots("koenigskegeln", Slots(), "7 x5 4 x1 6 x3 8 x4 5"),
    _slots(
        "sieben-ist-pflicht",
        Slots(factors=tuple(range(1, 11)), strict="7"),
        "3 x1 4 x2 5 x3 5 x4 6 x5 6 x6 7 x7 7 x8 8 x9 9",
    ),
    _racks("bilderkegeln", Racks(), "7 1 4 1 3 2 2 0 1 1"),
    Variant("bingo", Bingo(), ("card", "shots"), "3 7 4 2 5"),
    Variant("tannenbaum", Tannenbaum(), ("tree",), "5 7 1 5 1 G 6 9"),
    Variant("fuchsjagd", Fuchsjagd(), ("target", "head_start", "kranz"), "7 6 8 2 7 0 1"),
    Variant(
        "sargkegeln",
        Sargkegeln(lowest_wins=True),
        ("strokes",),
        "5 3 3 7 2 G",
        ("sarg", "totenkiste"),
    ),
    _race("mensch-aergere-dich-nicht", Race(again="6", sends_back=True), "5 6 3 4"),
    _race("100-runter", Race(origin=100, target=0, gutter=-5, sends_back=True), "7 G 2 9 1 6"),
    _race(
        "25-abwaerts", Race(origin=25, target=0, values=(1, 2, 3, 4, -5, 6, 7, 8, 9)), "7 9 5 9 8 9"
    ),
    _race(
        "201",
        RaceOfTwo(target=201, past_target="wins", values=(1, 2, 3, 4, 5, 6, 10, 15, 20), kranz=25),
        "6 9 7 K",
    ),
    Variant("21er-partie", Differences(), ("origin", "kranz"), "7 5"),
    _compare("lattenzaun", Compare(over_to_mark=True), "5 7 6 2"),
    _compare(
        "galgen",
        Compare(
            against="previous", shots_per_turn=2, over=0, level=1, per_pin=False, rounds=0, out_at=5
        ),
        "6 6 7 5 7 7 4 5",
    ),
    Variant("vier-gewinnt", VierGewinnt(), ("line", "rows"), "5 5 6 6 7 7 8"),
    Variant("fussball", Fussball(), ("goals", "ahead"), "3 2 4 2 2 0 5"),
)

CATALOGUE = {variant.id: variant for variant in _VARIANTS}


def look_up(name: object) -> Variant:
    """The game of this id or alias, however it is capitalised, hyphenated or accented."""
    name = str(name) if type(name) is int and abs(name) < 1000 else name  # as TOML has 201
    if isinstance(name, str) and (found := CATALOGUE.get(name) or _spellings().get(_plain(name))):
        return found
    aliases = tuple(alias for variant in _VARIANTS for alias in variant.aliases if " " not in alias)
    hint = suggestion(shown(name), (*CATALOGUE, *aliases))
    raise BowlUnknownGame(Text("errors.unknown-game", name=shown(name), hint=hint))


@cache
def _spellings() -> dict[str, Variant]:
    return {
        _plain(name): game
        for game in (*FAMILIES.values(), *_VARIANTS)
        for name in (game.id, *game.aliases)
    }


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name[:100].casefold())
    letters = re.sub("[^a-z0-9]", "", re.sub("[&+]", "und", letters))
    return letters.replace("ae", "a").replace("oe", "o")
