"""The titles of columns that are understood, though they hold no result, name or absence."""

_BESIDE_RESULTS = """
handicap hdcp hcp hdc hdp avg ave average schnitt durchschnitt lane bahn id nr age alter edad
jahrgang opp opps opponent opponents gegner gegners against vs versus
"""
_ABOUT_THE_OCCASION = """
league liga event turnier tournament season saison source url link location center centre alley
house venue ort anlage lane lanes bahn ball pattern oil note notes comment comments remark remarks
bemerkung notiz kommentar type typ opp opponent gegner key uuid weekday wochentag status week
woche spieltag round runde stage match squad division class klasse gender sex geschlecht hand
rank rang place platz placement pos position result time zeit uhrzeit month monat year jahr
winner loser sieger verlierer
"""
_WORKED_OUT = """
total totals gesamt sum summe series serie high low best max min highest lowest point points pts
punkte pkt mp sp win wins won loss lost tie sieg bonus diff differenz team mannschaft pct percent
strike strikes spare spares split splits open opens clean foul fouls gutter gutters pudel kranz
neun neuner fehl fehlwurf fehlwurfe misses speed rpm weight
"""
_ABOUT_THE_PLAYER = """
paid bezahlt fee home heim away gast sub substitute ersatz female male captain practice training
"""
_OTHER_DATES = frozenset(
    ("dob", "birth", "birthday", "birthdate", "born", "joined", "eintritt", "since", "seit")
)
_NO_RESULTS = frozenset(_BESIDE_RESULTS.split())
OCCASIONS = frozenset(_ABOUT_THE_OCCASION.split())
_ASIDES = (_NO_RESULTS - {"id", "nr"}) | {*_WORKED_OUT.split(), *_ABOUT_THE_PLAYER.split()}


def names_no_result(words: str) -> bool:
    return not _NO_RESULTS.isdisjoint(words.split())


def is_aside(words: str) -> bool:
    """`Week` is one, but `Week 3` may hold a game."""
    own = set(words.split())
    is_occasion = own & OCCASIONS and not any(word.isdigit() for word in own)
    return bool(is_occasion or own & _ASIDES)


def names_no_day_of_play(words: str) -> bool:
    return words.startswith("geb") or not _OTHER_DATES.isdisjoint(words.split())
