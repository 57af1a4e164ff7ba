"""What is public, for good. These lists may grow, and nothing may leave them."""

import asyncio
import inspect
import json
import re
import shutil
import signal
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import pytest
from hatchling.builders.wheel import WheelBuilder
from starlette.requests import Request

import bowlgame
from bowlgame import bowlexception
from bowlgame.app.bank import OTHER_ANSWERS
from bowlgame.app.runner import Runner
from bowlgame.book.storage.migrate import memory_book
from bowlgame.cli import main
from bowlgame.club.terms import SETTINGS
from bowlgame.engine.record import Record
from bowlgame.files.detect.told import ROLES
from bowlgame.league import format as league
from bowlgame.league.fees import AWARDS
from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.rules.choose import find_game
from bowlgame.stats.handicap import ROUNDINGS
from bowlgame.tournament import event
from bowlgame.web.app import create_app
from bowlgame.web.routes import api
from tests.book.tools import DATA

CHOOSING = "game= rules= **"
CALLS = {
    "score": "shots game= partial= rules= **",
    "score_many": f"games {CHOOSING}",
    "Game": CHOOSING,
    "Game.shot": "self pin_count standing=",
    "Game.enter": "self entry",
    **{
        f"Game.{name}": "self"
        for name in [
            "get_score",
            "is_frame",
            "get_frame",
            "undo",
            "is_over",
            "get_choices",
            "get_entries",
            "get_bounds",
            "get_sheet",
        ]
    },
    **dict.fromkeys(["BowlingGame", "KegelGame", "BowlingFrame", "KegelFrame"], "**"),
    "Game.get_forecast": "self skill",
    "Game.get_advice": "self skill",
    "Match.get_chances": "self skills",
    "Skill": "",
    "Skill.fit": f"games {CHOOSING}",
    "Skill.from_average": f"average {CHOOSING}",
    "Game.from_text": "text game= **",
    "read_games": "path game= columns= worksheets= dates= strike_filler= encoding= rules= **",
    "statistics": "rows game= basis= percent= series= rules= **",
    "count_games": CHOOSING,
    "list_games": "",
    "Scorebook": "path",
    "Scorebook.get_games": "self",
    "Scorebook.close": "self",
    "GameInfo": "id name options",
    "GameRow": "id player team date game total status kind handicap entries throwers columns "
    "options rules_version source place recorded message",
    "GameRow.get_shots": "self",
    "ShotRow": "game_id player team date game frame shot standing pins entry leave split foul",
    "Statistics": "game options basis percent players all",
    "Figures": "player games pins average high low high_series handicap trend strikes spares "
    "single_pin non_split splits head_pins open_frames clean_games first_shot_average "
    "strike_run leaves shots shot_average nines gutters kraenze",
    "Frame.shot": "self pin_count standing=",
    "Frame.get_score": "self",
    "Frame.is_over": "self",
    "Match": "players= game= teams= shared_sheet= scotch= handicaps= rules= **",
    "Match.enter": "self entry",
    **{
        f"Match.{name}": "self"
        for name in ("get_choices", "is_over", "get_turn", "get_standings", "get_sheets")
    },
    "Sheet": "game total complete frames",
    "SheetFrame": "shots marks total",
    "Standing": "name score handicap place",
}
ERRORS = {
    "BowlError": "error",
    "BowlToManyShots": "too-many-shots",
    "BowlToManyPins": "too-many-pins",
    "BowlGameEnds": "game-over",
    "BowlIllegalEntry": "illegal-entry",
    "BowlBadNotation": "bad-notation",
    "BowlAmbiguous": "ambiguous",
    "BowlUnfinished": "unfinished",
    "BowlUnknownGame": "unknown-game",
    "BowlBadOption": "bad-option",
    "BowlLimitExceeded": "limit",
    "BowlMatchError": "bad-match",
    "BowlFixDropsEntries": "fix-drops-entries",
    "BowlMissingExtra": "missing-extra",
    "BowlFileError": "bad-file",
    "BowlBookError": "scorebook",
}
GAME = "--game --set --rules --json --lang"
READING = f"{GAME} --dates --strike-filler --no-strike-filler --column --worksheet --encoding"
BOOK = "--book --json --lang"
FLAGS = {
    "score": f"{GAME} --sheet --partial",
    "games": GAME,
    "odds": f"{GAME} --book --player --average",
    "check": f"{READING} --csv",
    "stats": f"{READING} --book --from --to --basis --percent --series --player --by --costs --csv",
    "play": f"{GAME} --book --team --shared-sheet --handicap --resume --match"
    " --date --lane --format --scotch",
    "book list": f"{BOOK} --limit",
    "book evening": f"{BOOK} --price --output",
    "book import": f"{READING} --book --skip-faulty --all-new --dry-run",
    "book restore": f"{BOOK} --yes",
    "book void": f"{BOOK} --undo",
    "book correct": f"{BOOK} --undo --name --date --result",
    **dict.fromkeys(["book show", "book export", "book backup", "book rename"], BOOK),
    "book add": f"{GAME} --book --title --lost --date",
    **dict.fromkeys(["book throw-off", "club terms"], BOOK),
    **{f"club {name}": f"{BOOK} --date" for name in ("join", "leave", "set", "cash", "count")},
    **{f"club {name}": f"{BOOK} --date --bank" for name in ("opening", "spend", "earn")},
    "club transfer": f"{BOOK} --date --to",
    "club charge": f"{BOOK} --date --credit --from",
    "club remind": BOOK,
    "club bank": f"{BOOK} --dry-run --answer --dates --encoding",
    "club price": f"{BOOK} --date --others",
    "club attend": f"{BOOK} --date --absent --unexcused --undo",
    "club fine": f"{BOOK} --date --times",
    "club pay": f"{BOOK} --date --back --bank",
    "club debt": f"{BOOK} --date --credit",
    "club cancel": f"{BOOK} --date --undo",
    "club year": f"{BOOK} --date --output",
    "club close": f"{BOOK} --undo",
    "league table": f"--final --season {READING} --book --week --sheet --output",
    "tournament table": f"{READING} --book --output",
    "tournament import": f"{READING} --book",
    "league import": f"--season {READING} --book",
    "league pay": f"{BOOK} --date --back",
    **dict.fromkeys(["league cash", "league remind"], BOOK),
    "league schedule": f"{BOOK} --weeks",
    "serve": "--port --lan --open --key --new-key --demo --book --lang --url",
}
RACK = {"pins": 10, "frames": 10}
GAMES = {
    **dict.fromkeys(["tenpin", "world", "low-ball", "duckpin", "candlepin"], RACK),
    "simple-bowling": RACK | {"shots_per_frame": 2},
    "no-tap": RACK | {"threshold": 9, "spares": False},
    "five-pin": {"frames": 10},
    "drei-und-weniger": {"pins": 9, "target": 25, "most": 3},
    "volle": {"shots": 10, "kranz": 8},
    "abraeumen": {"shots": 10, "kranz_resets": False, "kranz": 8},
    "schere": {"lanes": 4, "shots_per_half": 15, "kranz": 8},
    "bohle": {"lanes": 4, "shots_per_half": 15, "kranz": 8},
    "classic": {"lanes": 4, "shots_per_half": 15, "kranz": 8},
    **{f"{size}-hausnummer": {"miss": 0} for size in ("grosse", "kleine")},
    "berg-und-talfahrt": {"weights": [1, -1, 1, -1, 1, -1, 1, -1], "kranz": 8},
    "sechstagerennen": {"days": 6, "shots_per_day": 4, "kranz": 8},
    "17-und-4": {"kranz": 8},
    "tannenbaum": {"tree": [1, 2, 3, 4, 5, 4, 3, 2, 1]},
    "fuchsjagd": {"target": 31, "head_start": 2, "kranz": 8},
    "sargkegeln": {"strokes": 7},
}
ALIASES = {
    "tenpin": ["bowling", "10-pin"],
    "simple-bowling": ["einfaches bowling"],
    "world": ["world bowling"],
    "five-pin": ["5-pin"],
    "drei-und-weniger": ["kegeln", "3 und weniger"],
    "volle": ["in die vollen"],
    "classic": ["sportkegeln"],
    "grosse-hausnummer": ["hohe hausnummer"],
    "kleine-hausnummer": ["niedrige hausnummer"],
    "sechstagerennen": ["6-tage-rennen"],
    "17-und-4": ["siebzehn und vier"],
    "sargkegeln": ["sarg", "totenkiste"],
}
EXIT_CODES = {"score --partial 7": 0, "score 11": 1, "check -": 1, "score --nonsense": 2}
MATCH = "id game options date lane over broken_off void standings name score handicap place"
FIGURES = (
    "game options basis percent players all player games pins average high low high_series handicap"
)
RATES = "trend strikes spares single_pin non_split splits open_frames clean_games made attempts"
JSON_KEYS = {
    "score --partial 7": "game total complete frames shots marks",
    "games": "id name options",
    "odds": "min max games counts",
    "odds --average 150": "mean median range forecast advice",
    "stats --costs -": "costs games leaves one_more_strike single_pins",
    "check -": "file sheet line player date total recorded status message",
    "stats -": f"{FIGURES} {RATES} first_shot_average strike_run leaves",
    "stats --game volle": f"{FIGURES} {RATES} shots shot_average nines kraenze gutters",
    "play --match 1": MATCH,
    "book show 1": MATCH,
    "book list": f"kind {MATCH} files games",
    "book evening": "date prices pudel last nine kranz matches players "
    "name places nines kraenze owes total points absent",
    "book add A=7 --game volle": MATCH,
    "club pay A 1": "id date kind name text times amount cancelled",
    "club cash A": "cash people name charged paid balance lines",
    "league schedule A B": "week fixtures lanes teams",
    "club year": "table opening income spent closing",
    "book import -": "id added unchanged conflicting skipped changes",
    "book export": "format version tables",
    "book correct 2.1 --result 9": "id name date entries total",
    "book void 1": "id void",
    "book rename A B": "old new merged",
    "book backup .": "path",
    "book restore": "backups",
    "book restore book.sqlite --yes": "path kept",
}
LEAGUE_KEYS = (
    "table fixtures place team played points pins scratch week sides players name average "
    "handicap scores "
)
YEAR_KEYS = "table opening income spent closing place name points evenings pudel "
FORMATS = "four-point match-point classic-120 pins schere bohle"
SEASON_OPTIONS = (
    "games players game_points series_points duel_points win_points basis percent most_handicap "
    "negative_handicap establish blind_penalty vacancy forfeit_margin "
    "legal_lineup second_half rounds least_games old_rules rounding ties"
)
KEYS_OF_SEASONS = {
    "": "name format game options start teams weeks schedule overrides fees prizes",
    "[fees]": "lineage prizes expenses absentee_pays substitute_pays iban holder paypal currency "
    "changes",
    "[prizes]": "per_point places awards",
    "[[schedule]]": "week fixtures position date",
}
KEYS_OF_TOURNAMENTS = {
    "": "name game options stages date size basis percent rounding ties reentries separate lanes "
    "fee expenses added bracket_fee pot_fee prizes bracket_prizes shares",
    "[[stages]]": "name kind games advance carry bonus position_round",
}
WORDS = {
    "total round-robin knockout stepladder": event.KINDS,
    "high-game last-game abraeumen misses": event.TIE_BREAKS,
    "fewer-lost head-to-head pins scratch team-points set-points ranking-points": league.TIE_BREAKS,
    "down nearest up": ROUNDINGS,
    "game series game-handicap series-handicap average improved team-game team-series": AWARDS,
    "absentees losers points round name currency iban holder paypal": SETTINGS,
    ":club :box :skip": OTHER_ANSWERS,
    "name team date score part shots absent present ignore week round stage game lane opponent "
    "handicap average division squad": ROLES,
}
JSON_KEYS_OF_A_FULL_BOOK = {
    "club cash": "box bank",
    "club count 5": "box counted difference",
    "club remind": "name owes text girocode paypal",
    "league remind Winter": "name owes text girocode paypal",
    "league cash Winter": "people team charged paid balance funds lineage prizes expenses amount "
    "payouts weeks prize withheld",
    "league table Winter --final": "date parts whole awards averages number substitute",
    "tournament table Cup": "stages name standings place total advances matches round sides "
    "winner places prize ties over",
    "tournament import Cup": "name entrants scores",
}
ROUTES = {
    "GET /api/matches",
    "POST /api/matches",
    "GET /api/matches/{id}",
    "POST /api/matches/{id}/entries",
    "GET /api/matches/{id}/events",
}


def commands(group=main.bowlgame, prefix=""):
    found, context = {}, click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            found |= commands(command, f"{name} ")
        else:
            options = (p for p in command.params if isinstance(p, click.Option))
            found[prefix + name] = {flag for p in options for flag in p.opts + p.secondary_opts}
    return found


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_names_and_arguments():
    assert set(bowlgame.__all__) == {name.split(".")[0] for name in CALLS}
    for name, arguments in CALLS.items():
        owner, _, method = name.partition(".")
        call = getattr(getattr(bowlgame, owner), method) if method else getattr(bowlgame, owner)
        spelled = [
            "**" if p.kind is p.VAR_KEYWORD else p.name + "=" * (p.default is not p.empty)
            for p in inspect.signature(call).parameters.values()
        ]
        assert spelled == arguments.split(), name


def test_no_public_method_is_unlisted():
    for name in bowlgame.__all__:
        members = vars(getattr(bowlgame, name)).items()
        methods = (m for m, value in members if inspect.isroutine(value) and m[0] != "_")
        assert [method for method in methods if f"{name}.{method}" not in CALLS] == []


def test_errors():
    classes = {name: getattr(bowlexception, name) for name in bowlexception.__all__}
    assert {name: kind.code for name, kind in classes.items()} == ERRORS
    assert all(issubclass(kind, bowlexception.BowlError) for kind in classes.values())


def test_commands_and_flags():
    assert commands() == {name: set(flags.split()) for name, flags in FLAGS.items()}


def test_games_and_their_defaults(cli):
    defaults = {game["id"]: game["options"] for game in cli("games --json").json}
    assert all(options.items() <= defaults[game].items() for game, options in GAMES.items())


@pytest.mark.parametrize("line", JSON_KEYS)
def test_json_keys(cli, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("play A --game volle --set shots=1", stdin="7")
    cli("book import -", stdin="A " + "X " * 12)
    outcome = cli(f"{line} --json", stdin="C " + "X " * 12 if line.endswith("-") else "")
    assert set(JSON_KEYS[line].split()) <= keys_in(outcome.json)


def test_the_games_and_families_of_1_1():
    promised = json.loads((DATA / "defaults-1.1.json").read_text(encoding="utf-8"))
    assert promised.keys() | GAMES == {*CATALOGUE, *FAMILIES}
    for game, options in promised.items():
        today = json.loads(json.dumps((CATALOGUE | FAMILIES)[game].options))
        assert options.items() <= today.items()


def test_a_season_and_a_year(cli, book_path):
    shutil.copy(DATA / "book-v2.sqlite", book_path)
    assert set(LEAGUE_KEYS.split()) <= keys_in(cli("league table Vorführliga --json").json)
    assert set(YEAR_KEYS.split()) <= keys_in(cli("club year 2026 --json").json)
    assert (FORMATS.split(), SEASON_OPTIONS.split()) == ([*league.FORMATS], [*league.OPTIONS])


@pytest.mark.parametrize("line", JSON_KEYS_OF_A_FULL_BOOK)
def test_json_keys_of_a_full_book(cli, book_path, line):
    shutil.copy(DATA / "book-v3.sqlite", book_path)
    assert set(JSON_KEYS_OF_A_FULL_BOOK[line].split()) <= keys_in(cli(f"{line} --json").json)


def test_the_keys_of_files(cli, tmp_path):
    """The message for an unknown key lists those that are known there."""
    for command, tables in (("league", KEYS_OF_SEASONS), ("tournament", KEYS_OF_TOURNAMENTS)):
        for table, keys in tables.items():
            first = 'format = "pins"' if command == "league" else ""
            (path := tmp_path / "file.toml").write_text(f"{first}\n{table}\nzzz = 1")
            assert set(keys.split()) <= set(re.findall(r"\w+", cli(command, "table", path).err))


def test_the_words_that_files_and_flags_take():
    assert all(set(words.split()) <= set(known) for words, known in WORDS.items())


def test_csv_columns(cli):
    assert cli("check --csv", stdin="X " * 12).out.startswith(
        JSON_KEYS["check -"].replace(" ", ",")
    )
    assert cli("book export").out.startswith(
        "\ufeffdate,player,game,options,shots,total,id,throwers,team,handicap,absent"
    )


def test_routes():
    assert {f"{method} {route.path}" for route in api.ROUTES for method in route.methods} >= ROUTES


def test_addresses():
    app = create_app(Runner(memory_book(Path("book"))), "key")
    assert {"/", "/board", "/enter"} <= {route.path for route in app.routes}
    (start,) = (route.endpoint for route in app.routes if route.path == "/")
    scope = {
        "headers": [],
        "type": "http",
        "app": app,
        "query_string": b"key=key",
        "server": ("", 1),
    }
    with ThreadPoolExecutor() as thread:  # the browser may have this thread's event loop
        answer = thread.submit(asyncio.run, start(Request(scope))).result()
    assert answer.status_code == 303 and "scorer" in answer.headers["set-cookie"]


def test_aliases():
    assert {game.id: list(game.aliases) for game in CATALOGUE.values() if game.aliases} == ALIASES
    assert all(find_game(alias).id == game for game in ALIASES for alias in ALIASES[game])


def test_exit_codes(cli, monkeypatch):
    assert {line: cli(line, stdin="Name,Score\nA,999").code for line in EXIT_CODES} == EXIT_CODES
    monkeypatch.setattr(Record, "apply", lambda *_: signal.default_int_handler(0, None))
    assert cli("score 7").code == 130


def test_the_wheel_holds_every_asset(tmp_path):
    root = Path(__file__).parent.parent
    (wheel,) = WheelBuilder(str(root)).build(directory=str(tmp_path), versions=["standard"])
    files = (path for path in (root / "src").rglob("*") if path.is_file() and path.suffix != ".pyc")
    assert {path.relative_to(root / "src").as_posix() for path in files} <= set(
        zipfile.ZipFile(wheel).namelist()
    )
