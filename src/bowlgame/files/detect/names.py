"""Finding the players and the dates where no title that we know names them."""

import re

from bowlgame.files.cells import is_date, is_shots
from bowlgame.files.detect.asides import OCCASIONS, is_aside, names_no_day_of_play, names_no_result
from bowlgame.files.detect.header import PLAYER_WORDS
from bowlgame.files.detect.sample import Sample
from bowlgame.files.detect.sampling import mostly
from bowlgame.files.detect.told import GAME_ROLES
from bowlgame.text import words_of
from bowlgame.values.dates import MONTH_NUMBERS

_NAMES_OF_SHEETS = """
sheet tabelle blatt hoja feuil feuille foglio blad list liste history cards scores score results
result ergebnisse ergebnis games game spiele spiel data daten bowling kegeln training practice
log export stats statistics statistik summary table total gesamt week woche spieltag round runde
spring summer autumn fall winter fruhling sommer herbst hinrunde ruckrunde men women damen
herren home away heim team teams mannschaft old new alt neu archive archiv copy kopie main all
alle monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch
donnerstag freitag samstag sonntag
"""
_NO_OWNERS = OCCASIONS | set(_NAMES_OF_SHEETS.split())
_OPPONENTS = frozenset(("opp", "opponent", "gegner"))
_SIDES = ("home", "away", "heim", "gast")
_NO_NAME = re.compile(r"[a-z]+://|www\.|(true|false|yes|no|ja|nein|wahr|falsch)$", re.IGNORECASE)
_KEY = re.compile(r"[\w-]*\d[\w-]*")


def find_names_and_dates(sample: Sample) -> None:
    header, roles = sample.header, sample.header.roles
    for column in reversed(header.fitting("player")):  # "Player" may be a number beside "Name"
        if not mostly(value.isdigit() for value in sample.values(column)):
            roles["player"] = column
    is_vague = "date" in roles and header.word(roles["date"]) in ("day", "tag", "played")
    if is_vague and "date" not in header.told:
        header.known.discard(roles.pop("date"))  # it may be a weekday or a number
    free = sorted(set(range(len(header.titles))) - header.known)
    for column in sorted(free + header.fitting("week")):
        is_other = "date" in roles or names_no_day_of_play(header.word(column))
        if not is_other and mostly(map(is_date, sample.values(column))):
            roles["date"] = column
    has_names = roles.keys() & {"player", "first_name"} or "throwers" in header.by_shot
    if not has_names and (names := _only_names(sample, free)) is not None:
        roles["player"] = names


def _only_names(sample: Sample, free: list[int]) -> int | None:
    """Where there is a choice, the reader asks."""
    header, roles = sample.header, sample.header.roles
    if texts := [at for at in free if holds_names(sample, at) and not is_aside(header.word(at))]:
        # Beside a team, other text may be a place or a remark.
        is_near = abs(roles.get("team", texts[0]) - texts[0]) <= 1
        return texts[0] if is_near and len(texts) == 1 else None
    # An id is the row's own if each row is one game, and no id comes twice.
    is_series = len(header.columns("games")) > 1 and "date" not in roles
    ids = {at: sample.values(at) for at in free if header.word(at) == "id"}
    return next((at for at, own in ids.items() if is_series or len(set(own)) < len(own)), None)


def holds_names(sample: Sample, column: int) -> bool:
    values = sample.values(column)
    are_keys = len(set(values)) == len(values) > 2 and all(
        _KEY.fullmatch(v) and len(v) > 5 for v in values
    )
    return not are_keys and mostly(
        not (is_shots(sample.rules, value) or is_date(value) or _NO_NAME.match(value))
        for value in values
    )


def owners_of_columns(sample: Sample) -> dict[int, int]:
    """Where several players stand in one row: for each column of results, that of its player."""
    header = sample.header
    words = [header.word(column).split() for column in range(len(header.titles))]
    marks = {
        column: next(iter(player_marks(own)), "")
        for column, own in enumerate(words)
        if (PLAYER_WORDS.intersection(own) or own[:1] == ["p"] or " ".join(own) in _SIDES)
        and holds_names(sample, column)
        and _OPPONENTS.isdisjoint(own)
    }
    players = {mark: column for column, mark in marks.items() if mark}
    if header.told.keys() & {"name", *GAME_ROLES}:
        names = header.told.get("name") or list(players.values())
        scores = (at for at in header.told.get("score", ()) if at > min(names, default=at))
        told = {column: max(at for at in names if at < column) for column in scores}
        return told if len(set(told.values())) == len(names) > 1 else {}
    if header.by_shot or len(players) < 2:
        return {}
    are_grouped = all(column + 1 not in marks for column in players.values())
    owners = {}
    for column, own in enumerate(words):
        if column in marks or not sample.holds_totals(column) or names_no_result(" ".join(own)):
            continue
        before = max((at for at in players.values() if at < column), default=None)
        owner = (
            before
            if are_grouped and player_marks(own)
            else next(map(players.get, player_marks(own)), None)
        )
        if are_grouped and before == column - 1:
            owner = before
        if owner is not None:
            owners[column] = owner
    has_all = set(owners.values()) == set(players.values()) and {*header.columns("games")} <= {
        *owners
    }
    return _without_sums(sample, owners) if has_all else {}


def player_marks(words: list[str]) -> list[str]:
    """What tells one player's columns from another's."""
    return [word for word in words if word.isdigit() or word in (*"abcd", *_SIDES)]


def _without_sums(sample: Sample, owners: dict[int, int]) -> dict[int, int]:
    for player in set(owners.values()):
        *games, last = (column for column, owner in owners.items() if owner == player)
        if games[1:] and sample.sum_column(games) == last:
            del owners[last]
    return owners


def owner_of_sheet(sheet: str | None, sheets: int) -> str | None:
    """The sheet's name, if it is likely a person's: one of several, or a first and a last name."""
    words = words_of(sheet or "").split()
    is_common = any(
        word.isdigit() or word in _NO_OWNERS or (len(word) > 3 and word in MONTH_NUMBERS)
        for word in words
    )
    return sheet if words and not is_common and (sheets > 1 or len(words) == 2) else None
