"""Every game. Its name, rules in words and options are in `locale/games.toml`."""

import re
import unicodedata
from functools import cache

from bowlgame.bowlexception import BowlUnknownGame
from bowlgame.locale import Text
from bowlgame.rules.bowling.fivepin import PIN_VALUES, FivePin
from bowlgame.rules.bowling.frames import Bowling, Candlepin, LowBall, NoTap
from bowlgame.rules.kegeln.fuchsjagd import Fuchsjagd
from bowlgame.rules.kegeln.hausnummer import Hausnummer
from bowlgame.rules.kegeln.sargkegeln import Sargkegeln
from bowlgame.rules.kegeln.series import Abraeumen, BergUndTalfahrt, Sechstagerennen, Volle
from bowlgame.rules.kegeln.sport import Bohle, Classic, Schere
from bowlgame.rules.kegeln.tannenbaum import Tannenbaum
from bowlgame.rules.kegeln.target import DreiUndWeniger, SiebzehnUndVier
from bowlgame.rules.variant import Variant, suggestion
from bowlgame.values.numbers import shown

_RACK = ("pins", "frames")
_LANES = ("lanes", "shots_per_half", "kranz")

TENPIN = Variant("tenpin", Bowling(), _RACK, "X 7/ 9- X -8 8/ -6 X X X81", ("bowling", "10-pin"))
SIMPLE_BOWLING = Variant(
    "simple-bowling",
    Bowling(bonus="none"),
    (*_RACK, "shots_per_frame"),
    "X 7/ 9- X -8 8/ -6 X X 81",
    ("einfaches bowling",),
)
DREI_UND_WENIGER = Variant(
    "drei-und-weniger",
    DreiUndWeniger(),
    ("pins", "target", "most"),
    "3 3 2 7 | 1 3 G | 4 | 3 2 3 3 3",
    ("kegeln", "3 und weniger"),
)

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
    Variant("tannenbaum", Tannenbaum(), ("tree",), "5 7 1 5 1 G 6 9"),
    Variant("fuchsjagd", Fuchsjagd(), ("target", "head_start", "kranz"), "7 6 8 2 7 0 1"),
    Variant(
        "sargkegeln",
        Sargkegeln(lowest_wins=True),
        ("strokes",),
        "5 3 3 7 2 G",
        ("sarg", "totenkiste"),
    ),
)

CATALOGUE = {variant.id: variant for variant in _VARIANTS}


OTHER_GAME = Variant("other", CATALOGUE["volle"].rules, (), "")
"""Stands for a game that is known only by its title. Its rules are never asked."""


def find_game(name: object) -> Variant:
    """The game of this id or alias, however it is capitalised, hyphenated or accented."""
    if isinstance(name, str) and (found := CATALOGUE.get(name) or _spellings().get(_plain(name))):
        return found
    aliases = tuple(alias for variant in _VARIANTS for alias in variant.aliases if " " not in alias)
    hint = suggestion(shown(name), (*CATALOGUE, *aliases))
    raise BowlUnknownGame(Text("errors.unknown-game", name=shown(name), hint=hint))


@cache
def _spellings() -> dict[str, Variant]:
    return {_plain(name): game for game in _VARIANTS for name in (game.id, *game.aliases)}


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name[:100].casefold())
    letters = re.sub("[^a-z0-9]", "", re.sub("[&+]", "und", letters))
    return letters.replace("ae", "a")
