"""The formats of team matches, and the options that a season may change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from bowlgame.bowlexception import BowlBadOption
from bowlgame.league.checks import read_word, read_words
from bowlgame.limits import MOST_GAMES_A_NIGHT, MOST_HANDICAP, MOST_PLAYERS, MOST_ROUNDS, MOST_WEEKS
from bowlgame.locale import Text
from bowlgame.match.points import ONE, ZERO, Scoring
from bowlgame.rules.catalogue import CATALOGUE
from bowlgame.rules.specified import TENPIN
from bowlgame.rules.variant import Variant, suggestion
from bowlgame.stats.handicap import ROUNDINGS, handicap
from bowlgame.values.numbers import shown, whole_number
from bowlgame.values.points import plain_number, read_fraction

TWO = Fraction(2)
USUAL_PLAYERS, _USUAL_GAMES = 6, 3
TIE_BREAKS = (
    *("fewer-lost", "head-to-head", "pins", "scratch"),
    *("team-points", "set-points", "ranking-points"),
)


@dataclass(frozen=True)
class Format:
    id: str
    scoring: Scoring
    game: Variant | None = TENPIN
    """None takes the totals of any game."""
    games: int | None = None
    """Without it, as many as the results have."""
    players: int | None = None
    """Where it is set, a shorter line-up is filled up with vacancies."""
    win_points: Fraction = ZERO
    """For the table, half of it for a draw. Without them, it adds up the fixtures' points."""
    basis: int = 220
    percent: Fraction = Fraction(90)
    most_handicap: int | None = None
    negative_handicap: bool = False
    establish: int = 3
    blind_penalty: int = 10
    vacancy: int = 120
    forfeit_margin: int | None = 10
    """Without it, the opponent of a team that forfeits gets every point."""
    second_half: int | None = None
    legal_lineup: int = 1
    """With fewer bowlers present, a team forfeits that game."""
    rounding: str = "down"
    ties: tuple[str, ...] = ("pins",)
    rounds: int = 1
    """How many fixtures a generated schedule gives a team on one day."""
    least_games: int | None = None
    """For the season's awards. Without it, two thirds of the games that a team has had."""
    old_rules: bool = False
    """Whether it is scored as release 1.1 did, which a season of that time keeps."""

    @property
    def sheets(self) -> int | None:
        """How many of a roster play. The others are reserves."""
        return self.players or (USUAL_PLAYERS if self.lanes else None)

    @property
    def tie_breaks(self) -> tuple[str, ...]:
        is_as_released = self.old_rules and self.ties == FORMATS[self.id].ties
        return self.ties[-1:] if is_as_released else self.ties

    @property
    def lanes(self) -> int:
        """How many a game has, in Sport Kegeln."""
        rules = self.game and self.game.rules
        return len(rules.frame_sizes) if rules and rules.sheet_style == "halves" else 0

    @property
    def columns(self) -> int:
        """How many scores a player has in a week of a season in the book."""
        return self.lanes or self.games or _USUAL_GAMES

    @property
    def lowest_wins(self) -> bool:
        return bool(self.game and self.game.rules.lowest_wins)

    def handicap(self, average: int | Fraction) -> int:
        earned = handicap(average, self.basis, self.percent, self.lowest_wins, self.rounding)
        if self.negative_handicap and not earned:
            return -handicap(average, self.basis, self.percent, not self.lowest_wins, self.rounding)
        return earned if self.most_handicap is None else min(earned, self.most_handicap)


def _scratch(name: str, scoring: Scoring, game: str | None, win_points: Fraction = ZERO) -> Format:
    variant = CATALOGUE[game] if game else None
    second = (
        "team-points" if scoring.set_points else "ranking-points" if scoring.rank_points else "pins"
    )
    usual = Format(name, scoring, variant, win_points=win_points, ties=("fewer-lost", second))
    return replace(usual, percent=ZERO, vacancy=0, forfeit_margin=None)


_RANKED = Scoring(series_points=TWO, rank_points=ONE, guests_need=Fraction(31))
FORMATS = {
    each.id: each
    for each in (
        Format("four-point", Scoring(ONE, ONE)),
        Format("match-point", Scoring(ONE, ONE, ONE)),
        _scratch("classic-120", Scoring(ZERO, TWO, ONE, ONE), "classic", TWO),
        _scratch("pins", Scoring(series_points=TWO), None, TWO),
        _scratch("schere", _RANKED, "schere"),
        _scratch("bohle", _RANKED._replace(guests_need=Fraction(32)), "bohle"),
    )
}
_RANGES = {
    "games": (1, MOST_GAMES_A_NIGHT),
    "players": (1, MOST_PLAYERS // 2),
    **dict.fromkeys(("game_points", "series_points", "duel_points", "win_points"), (0, 100)),
    "basis": (0, MOST_HANDICAP),
    "percent": (0, 200),
    "most_handicap": (0, MOST_HANDICAP),
    "negative_handicap": (0, 1),
    "establish": (0, 999),
    **dict.fromkeys(("blind_penalty", "vacancy", "forfeit_margin"), (0, MOST_HANDICAP)),
    "legal_lineup": (1, MOST_PLAYERS // 2),
    "second_half": (2, MOST_WEEKS),
    "rounds": (1, MOST_ROUNDS),
    "least_games": (0, MOST_WEEKS * MOST_GAMES_A_NIGHT),
    "old_rules": (0, 1),
}
OPTIONS = (*_RANGES, "rounding", "ties")


def find_format(name: object) -> Format:
    if found := FORMATS.get(shown(name).strip().lower()):
        return found
    hint = suggestion(shown(name), tuple(FORMATS))
    raise BowlBadOption(Text("league.no-format", name=shown(name), known=[*FORMATS], hint=hint))


def with_options(base: Format, options: Mapping[str, object]) -> Format:
    values: dict[str, Any] = {name: read_option(name, value) for name, value in options.items()}
    if "basis" in values and not base.percent:
        values.setdefault("percent", Format.percent)
    points = {name: values.pop(name) for name in Scoring._fields if name in values}
    return replace(base, scoring=base.scoring._replace(**points), **values)


def option_of(form: Format, name: str) -> Any:
    return getattr(form.scoring if name in Scoring._fields else form, name)


def spelled_option(form: Format, name: str) -> object:
    """As a season's file has it."""
    value = option_of(form, name)
    if name in _RANGES:
        return plain_number(Fraction(value))
    return list(value) if name == "ties" else value


def read_option(name: str, value: object) -> object:
    if name == "rounding":
        return read_word(name, value, ROUNDINGS)
    if name == "ties":
        return read_words(name, value, TIE_BREAKS)
    lowest, highest = _RANGES[name]
    is_part = name == "percent" or name.endswith("_points")
    number = read_fraction(value) if is_part else whole_number(value)
    if number is None or not lowest <= number <= highest:
        raise BowlBadOption(
            Text("league.out-of-range", name=name, text=shown(value), low=lowest, high=highest)
        )
    return number
