"""What the titles of a table's columns mean, in English and German."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from bowlgame.text import words_of

Place = tuple[int, int]
"""A frame and a shot, counted from 1."""

_FRAME = "(?:f|fr|frm|frame|d|dg|durchgang|feld|box|runde)"
_SHOT = "(?:t|b|r|w|s|ball|throw|roll|shot|wurf|kugel|try|bowl|delivery|versuch|attempt)"
_GAME = "(?:g|gm|games?|sp|spiele|spiel|partie|score|ergebnis|partida|juego|linea|ligne|manche)"
_NTH = "(?: (?:st|nd|rd|th))?"
_OF_PINS = "(?: (?:score|scratch|scr|pins|holz|kegel|ergebnis))?"
_OF_A_SHOT = {
    "throwers": "bowler|player|spieler|name",
    "splits": "split",
    "leaves": "pins|pins left|left|leave|standing|bild|rest",
}
_SHOT_TITLES = [
    rf"(?:{_FRAME} )?(?P<frame>\d+) (?:{_SHOT} )?(?P<shot>\d|[abc])(?: (?P<kind>[a-z ]+))?",
    rf"(?P<frame>\d+){_NTH} {_FRAME} (?P<shot>\d){_NTH} {_SHOT}(?P<kind>)",
    rf"{_FRAME} (?P<frame>\d+) (?P<shot>first|second|third)(?: {_SHOT})?(?P<kind>)",
    rf"{_SHOT} (?P<shot>\d) {_FRAME} (?P<frame>\d+)(?P<kind>)",
]
_TITLE = re.compile(r"[^\W\d_]{2}|\d[./-]\d|[A-Za-z]\d|[Ø⌀Σ∑#%]")
_FEWEST_BARE_FRAMES = 10
_SHOT_NUMBERS = {"a": 1, "b": 2, "c": 3, "first": 1, "second": 2, "third": 3}
_NUMBERED = {
    "running": rf"{_FRAME} (\d+) (?:score|total|running|sum|summe|stand|punkte)",
    "frames": rf"{_FRAME} (\d+)|(\d+){_NTH} {_FRAME}",
    "sequence": rf"{_SHOT} (\d+)|(\d+){_NTH} {_SHOT}",
    "games": rf"{_GAME} (\d+){_OF_PINS}|(\d+){_NTH} {_GAME}{_OF_PINS}",
    "numbers": rf"(\d\d?){_NTH}",
}
# The earlier word wins where a table has several, as with "Score" beside "Total".
_WORDS = {
    "player": "player playername bowler bowlername spieler spielerin spielername kegler keglerin "
    "name fullname namevorname teilnehmer mitglied member athlete person who wer nachname "
    "lastname surname last jugador jugadora joueur joueuse giocatore speler jogador hrac nombre "
    "nom nickname spitzname displayname username playerid bowlerid spielernr spielerid userid "
    "startnummer startnr startno startnumber bib",
    "first_name": "vorname firstname first prenom",
    "team": "team teamname mannschaft equipo equipe squadra",
    "date": "date datum gamedate spieldatum dateplayed played playedon datetime timestamp fecha "
    "day tag",
    "total": "recorded scratch scratchscore scratchseries seriesscratch scratchtotal "
    "finalscore gamescore score totalscore endergebnis "
    "ergebnis result resultat endstand final pinfall totalpins gesamtholz holz pins kegel total "
    "gesamt gesamtpins gesamtkegel gesamtpunkte gesamtergebnis summe sum punkte punktzahl "
    "points puntos puntuacion "
    "pinos quilles punteggio series serie",
    "sheet": "shots rolls throws wurfe wuerfe wurffolge sheet scoresheet notation frames balls "
    "marks linescore verlauf spielverlauf",
    "shot": "shot roll throw wurf ball",
    "frame": "frame durchgang",
    "game": "game spiel gameid gamenum gamenumber gameno spielnr spielnummer",
    "options": "options optionen",
    "throwers_cell": "throwers werfer",
    "absent": "absent absentee isabsent abwesend fehlt gefehlt entschuldigt blind isblind vacant",
    "present": "present ispresent anwesend attended attendance anwesenheit",
    "handicap": "handicap hdcp hcp hdc hdp handi",
    "week": "week wk weekno weeknr weeknumber spieltag spielwoche woche matchday jornada",
    "round": "round runde",
    "stage": "stage phase",
    "season": "season saison spielzeit",
    "opponent": "opponent opponents opp vs versus against opposingteam gegner",
    "lane": "lane lanes bahn bahnen pair startbahn",
    "average": "average avg ave schnitt durchschnitt",
    "sets": "sp satzpunkte setpoints sets",
    "bonus": "bonus bonusball fill fillball extra bonuswurf zusatzwurf",
    "summary": "games spiele gamesplayed beitrag strafe strafen betrag bezahlt fee fees dues paid",
}
_ORDINAL = r"\d+|[a-e]|i+|iv|vi*|one|two|three|four|five|six|eins|zwei|drei|vier|funf|sechs"
_ROLES = {
    word: (role, rank) for role, words in _WORDS.items() for rank, word in enumerate(words.split())
}
PLAYER_WORDS = frozenset(_WORDS["player"].split()) - {"last", "who", "wer"}


@dataclass
class Header:
    titles: list[str]
    roles: dict[str, int] = field(default_factory=dict)
    """The column of each role in `_WORDS` that the table has."""
    candidates: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    """For each role, the rank and the column of every title that fits it."""
    numbered: dict[str, dict[int, int]] = field(default_factory=dict)
    """For each kind in `_NUMBERED`, the column of each number."""
    by_shot: dict[str, dict[Place, int]] = field(default_factory=dict)
    """For `shots` and each kind in `_OF_A_SHOT`, the column of each place."""
    known: set[int] = field(default_factory=set)
    doubled: str = ""
    """A title that stands twice, where only one of its columns could be read."""
    told: Mapping[str, list[int]] = field(default_factory=dict)
    """The columns whose roles the user has named."""
    is_foreign: bool = False
    """Whether the row is taken for titles only because it is all words above numbers."""

    def assign(self, role: str, column: int) -> None:
        self.roles[role], self.candidates[role] = column, [(0, column)]
        self.known.add(column)

    def forget(self, *roles: str) -> None:
        for role in roles:
            self.roles.pop(role, None)
            self.candidates.pop(role, None)

    @property
    def size(self) -> int:
        return len(self.known)

    def fitting(self, role: str) -> list[int]:
        """The columns whose titles fit the role, the likeliest first."""
        return [column for _, column in sorted(self.candidates.get(role, []))]

    def word(self, column: int) -> str:
        return words_of(self.titles[column])

    def columns(self, kind: str) -> list[int]:
        return [column for _, column in sorted(self.numbered.get(kind, {}).items())]


def series_stem(title: str) -> str:
    """What `Week 1` and `Week 2`, or `Spiel I` and `Spiel II`, have in common."""
    stem = re.sub(rf"^(?:{_ORDINAL}) | (?:{_ORDINAL})$", "", words_of(title))
    return " ".join(word for word in stem.split() if not word.isdigit())


def read_header(cells: list[str]) -> Header | None:
    """The meaning of a row of titles; None if the row names nothing that could hold a game."""
    header = guess_header(cells)
    return header if _names_games(header) else None


def guess_header(cells: list[str]) -> Header:
    header = Header(cells)
    for column, title in enumerate(cells):
        kind, key = _meaning(title)
        if isinstance(key, tuple):
            first = header.by_shot.setdefault(kind, {}).setdefault(key, column)
        elif kind in _NUMBERED:
            first = header.numbered.setdefault(kind, {}).setdefault(key, column)
        elif kind:
            first = column
            header.candidates.setdefault(kind, []).append((key, column))
            header.roles[kind] = header.fitting(kind)[0]
        else:
            continue
        header.known.add(column)
        if first != column and kind != "numbers":
            header.doubled = title
    if "shots" not in header.by_shot and "leaves" in header.by_shot:
        header.by_shot["shots"] = header.by_shot.pop("leaves")  # "pins" are the counts here
    return header


def _names_games(header: Header) -> bool:
    # A game's own numbers and dates can look like titles, but they do not count up from 1.
    places = list(header.by_shot.get("shots", {}))
    if places[:2] != [(1, 1), (1, 2)] and not {(1, 1), (2, 1), (3, 1)} <= set(places):
        header.known -= set(header.by_shot.pop("shots", {}).values())
    numbers = [cell for cell in header.titles if _meaning(cell)[0] == "numbers"]
    counted = [_meaning(cell)[1] for cell in numbers] == list(range(1, len(numbers) + 1))
    if numbers and not (
        counted and len(numbers) > 1 and (header.roles or len(numbers) >= _FEWEST_BARE_FRAMES)
    ):
        return len(header.roles) > 1 + len(numbers) and bool(header.numbered.pop("numbers"))
    has_games = any(1 in columns or 0 in columns for columns in header.numbered.values())
    has_values = header.roles.keys() & {"total", "sheet", "shot", "game"}
    others = [t for at, t in enumerate(header.titles) if t.strip() and at not in header.known]
    if "shots" in header.by_shot or ((has_games or has_values) and header.size > 1):
        return True
    if (has_games or has_values) and len(others) < 2:
        return not re.search("[0-9]", "".join(others))
    # With only "Name" or "Date" known, the values below the other titles have to decide.
    are_words = all(map(_TITLE.search, others))
    return (
        bool(header.roles.keys() & {"player", "team", "date", "game"})
        and len(others) > 1
        and are_words
    )


@lru_cache(maxsize=4096)
def _meaning(title: str) -> tuple[str, int | Place]:
    words = words_of(title)
    for pattern in _SHOT_TITLES:
        if found := re.fullmatch(pattern, words):
            place = int(found["frame"]), _SHOT_NUMBERS.get(found["shot"]) or int(found["shot"])
            kinds = {"shots": "|score|count|holz", **_OF_A_SHOT}
            for kind, endings in kinds.items():
                if re.fullmatch(endings, found["kind"] or ""):
                    return kind, place
    for kind, pattern in _NUMBERED.items():
        if found := re.fullmatch(pattern, words):
            return kind, int(found[found.lastindex or 0])
    unadorned = words_of(re.sub(r"[(\[].*", "", title[:80]))
    return _ROLES.get(words.replace(" ", "")) or _ROLES.get(unadorned.replace(" ", ""), ("", 0))
