"""Try the main jobs with Python for Windows, under Wine: `wine.py FOLDER`.

It needs wine, micromamba and the internet, and takes a few minutes. FOLDER keeps Wine's drive and
the downloads for the next run. The project is copied there and installed afresh each time.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import traceback
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic, sleep
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PYTHON, OLD_PYTHON = "3.11", "3.10"
# pip download judges markers by this machine, and so misses what only Windows needs.
ALSO_NEEDED = ("colorama", "editables")
KEY = "under-wine"
SEASON = "Datum;Name;Würfe;Ergebnis\r\n07.03.2025;Jörg;X 7/ 9- X -8 8/ -6 X X X81;167\r\n"


class Laptop:
    """A Wine prefix with the project on its drive. Every path has a space and an umlaut."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.drive = folder / "prefix/drive_c"
        self.project = self.drive / "Kegelclub Süd (neu)"
        self.data = self.project / "Bücher 2025"
        self.settings = {
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": r"C:\wheels",
        }

    def set_up(self) -> None:
        self.drive.parent.mkdir(parents=True, exist_ok=True)
        self.switch_on()
        self.wine("winecfg", "-v", "win10", cwd=self.folder)
        for version in (PYTHON, OLD_PYTHON):
            if not (home := self.drive / f"python{version}").exists():
                create = ["micromamba", "create", "-qy", "--platform", "win-64", "-p", str(home)]
                subprocess.run([*create, "-c", "conda-forge", f"python={version}"], check=True)
            shutil.rmtree(home / "lib", ignore_errors=True)  # micromamba's; it would hide Lib
        config = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        extras = config["project"]["optional-dependencies"]
        wanted = [*config["build-system"]["requires"], *config["project"]["dependencies"]]
        wanted += [*extras["bulk"], *extras["web"], *ALSO_NEEDED]
        pip = [sys.executable, "-m", "pip", "download", "-q", "-d", str(self.drive / "wheels")]
        pip += ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:"]
        subprocess.run([*pip, "-c", str(ROOT / "constraints.txt"), *wanted], check=True)
        for stale in (self.project, *self.drive.glob("users/*/AppData/Local/bowlgame")):
            shutil.rmtree(stale, ignore_errors=True)
        shutil.copytree(ROOT, self.project, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        self.data.mkdir()
        for name in ("März", "April"):
            text = SEASON if name == "März" else SEASON.replace("07.03", "04.04")
            (self.data / f"Saison {name}.csv").write_bytes(text.encode("cp1252"))

    def start(
        self, *line: str, python: str = PYTHON, cwd: Path | None = None
    ) -> "subprocess.Popen[bytes]":
        path = {"WINEPATH": rf"C:\python{python};C:\python{python}\Library\bin"}
        return subprocess.Popen(  # with pipes, as Python under Wine cannot print to a file
            ["wine", *line],
            cwd=cwd or self.project,
            env=self.settings | path,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def wine(self, *line: str, typed: str = "", code: int = 0, **where: Any) -> str:
        process = self.start(*line, **where)
        output = process.communicate(typed.encode(), timeout=600)[0].decode(errors="replace")
        assert process.returncode == code, f"{line} ended with {process.returncode}:\n{output}"
        assert "Traceback" not in output, output
        return output.replace("\r\n", "\n")

    def run(self, *words: str, **more: Any) -> str:
        return self.wine("cmd", "/c", "run.cmd", *words, **more)

    def file(self, name: str) -> str:
        return rf"C:\{self.project.name}\{self.data.name}\{name}"

    def book(self, name: str, *words: str, **more: Any) -> str:
        return self.run(*words, "--book", self.file(name), **more)

    def count(self, name: str) -> int:
        return len(json.loads(self.book(name, "book", "list", "--json")))

    def switch_on(self) -> None:
        """Or each command would start Wine's services, and wait for them to let go of its pipe."""
        for line in (["wineserver", "-p"], ["wine", "wineboot"]):
            quiet = subprocess.DEVNULL
            subprocess.run(line, env=self.settings, stdout=quiet, stderr=quiet, check=False)

    def switch_off(self) -> None:
        """Ends every program of this prefix, and of no other."""
        subprocess.run(["wineserver", "-k"], env=self.settings, check=False)
        subprocess.run(["wineserver", "-w"], env=self.settings, check=False)


Job = Callable[[Laptop], str | None]
JOBS: list[Job] = []


def job(work: Job) -> Job:
    """They run in order, as later ones use earlier books. Each may say what it left out."""
    JOBS.append(work)
    return work


def expect(wanted: str, output: str) -> None:
    assert wanted in output, f"{wanted!r} is not in:\n{output}"


def until(condition: Callable[[], object], seconds: float) -> None:
    deadline = monotonic() + seconds
    while not condition():
        assert monotonic() < deadline, f"nothing happened in {seconds} seconds"
        sleep(0.2)


@job
def a_missing_or_old_python_is_refused(laptop: Laptop) -> None:
    probe = "import sys; print(sys.version)"
    assert laptop.wine("python", "-c", probe, python=OLD_PYTHON).startswith(OLD_PYTHON)
    for python in ("none", OLD_PYTHON):
        expect("Python 3.11 or newer", laptop.run("games", python=python, code=1))
    assert not (laptop.project / ".venv").exists()


@job
def the_window_stays_after_a_failure(laptop: Laptop) -> None:
    output = laptop.wine("cmd", "/c", "scoreboard.cmd", python=OLD_PYTHON, typed="\n", code=1)
    expect("any key", output)


@job
def the_first_start_installs(laptop: Laptop) -> None:
    expect("installing", laptop.run("--version"))
    assert "installing" not in laptop.run("--version")


@job
def score(laptop: Laptop) -> None:
    assert laptop.run("score", *"X" * 12) == "300\n"
    expect("┌", laptop.run("score", "--sheet", "--partial", "X", "7/"))
    laptop.run("score", "11", code=1)


@job
def check_with_a_wildcard_and_stats(laptop: Laptop) -> None:
    files = rf"{laptop.data.name}\*.csv"
    expect("2 games: 2 ok", laptop.run("check", files))
    expect("Jörg", laptop.run("stats", files))


@job
def a_workbook(laptop: Laptop) -> str | None:
    import openpyxl  # type: ignore[import-untyped]

    workbook = openpyxl.Workbook()
    for line in SEASON.splitlines():
        workbook.active.append(line.split(";"))
    workbook.save(laptop.data / "Saison.xlsx")
    probe = laptop.start(r".venv\Scripts\python.exe", "-c", "import python_calamine")
    probe.communicate()
    if probe.returncode:
        expect("does not load", laptop.run("check", laptop.file("Saison.xlsx"), code=1))
        return "calamine does not load in this Wine, so only the refusal was tried"
    expect("1 ok", laptop.run("check", laptop.file("Saison.xlsx")))
    return None


@job
def play_in_the_default_book(laptop: Laptop) -> None:
    laptop.run("play", "Jörg", "Änne", "--game", "volle", "--set", "shots=2", typed="7\r\n8\r\n")
    laptop.run("play", "--resume", typed="9\r\n3\r\n")
    (match,) = json.loads(laptop.run("book", "list", "--json"))
    assert match["over"] and sum(side["score"] for side in match["standings"]) == 27, match
    assert list(laptop.drive.glob("users/*/AppData/Local/bowlgame/scorebook.sqlite"))


@job
def import_and_daily_backups(laptop: Laptop) -> None:
    for count, month in enumerate(("März", "April"), 1):  # the second replaces the day's copy
        laptop.book("Süd #1.sqlite", "book", "import", laptop.file(f"Saison {month}.csv"))
        (daily,) = (laptop.data / "Süd #1.sqlite.backups").iterdir()
        assert laptop.count(rf"{daily.parent.name}\{daily.name}") == count


@job
def export_and_import_it_again(laptop: Laptop) -> None:
    for name in ("Ausfuhr ä.csv", "Ausfuhr ä.json"):
        laptop.book("Süd #1.sqlite", "book", "export", laptop.file(name))
        expect("Added 2", laptop.book(f"{name}.sqlite", "book", "import", laptop.file(name)))
    assert b"\r\r" not in (laptop.data / "Ausfuhr ä.csv").read_bytes()


@job
def backup_and_restore(laptop: Laptop) -> None:
    book, copy = "Süd #1.sqlite", laptop.file("Kopie ü.sqlite")
    laptop.book(book, "book", "backup", copy)
    laptop.book(book, "book", "backup", copy, code=1)
    laptop.book(book, "book", "backup", laptop.data.name)
    laptop.book(book, "play", "Jörg", typed="7\r\n")
    assert laptop.count(book) == 3
    laptop.book(book, "book", "restore", copy, "--yes")
    assert laptop.count(book) == 2


@job
def restore_over_a_damaged_book(laptop: Laptop) -> None:
    whole = (laptop.data / "Kopie ü.sqlite").read_bytes()
    for damaged in (whole[:5000], b"no book" * 999, whole[:8192].ljust(len(whole), b"x")):
        (laptop.data / "kaputt.sqlite").write_bytes(damaged)
        laptop.book("kaputt.sqlite", "book", "restore", laptop.file("Kopie ü.sqlite"), "--yes")
        assert laptop.count("kaputt.sqlite") == 2


@job
def a_book_begun_again_keeps_the_old_backup(laptop: Laptop) -> None:
    (laptop.data / "Ausfuhr ä.csv.sqlite").unlink()
    laptop.book("Ausfuhr ä.csv.sqlite", "play", "Jörg", typed="7\r\n")
    assert list(laptop.data.glob("Ausfuhr ä.csv.sqlite.backups/*-before-another-book.sqlite"))


@job
def a_book_of_the_first_format(laptop: Laptop) -> None:
    shutil.copy(ROOT / "tests/data/book-v1.sqlite", laptop.data / "alt.sqlite")
    before = laptop.count("alt.sqlite")
    laptop.book("alt.sqlite", "play", "Jörg", typed="7\r\n")
    assert laptop.count("alt.sqlite") == before + 1 > 1
    assert list(laptop.data.glob("alt.sqlite.backups/*-before-format-*.sqlite"))


class Scoreboard:
    def __init__(self, port: str) -> None:
        self.port = port

    def ask(self, path: str, **body: object) -> tuple[str, str]:
        """The answer's type and text."""
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}{path}",
            json.dumps(body).encode() if body else None,
            {"Authorization": f"Bearer {KEY}"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as answer:
            return answer.headers.get_content_type(), answer.read().decode()

    def revision(self, match: int) -> int:
        return int(json.loads(self.ask(f"/api/matches/{match}")[1])["revision"])


@contextmanager
def serving(laptop: Laptop, *line: str) -> Iterator[Scoreboard]:
    """It ends as by a flat battery."""
    flags = ("--port", "0", "--key", KEY, "--book", laptop.file("Süd #1.sqlite"))
    server = laptop.start("cmd", "/c", *line, *flags)
    assert server.stdin and server.stdout
    os.write(server.stdin.fileno(), b"\n")  # or a failed start would wait for a key
    try:
        greeting = ""
        while "Ctrl-C" not in greeting:
            more = server.stdout.readline()
            assert more, greeting
            greeting += more.decode(errors="replace")
        yield Scoreboard(re.findall(r":(\d+)/board", greeting)[0])
    finally:
        laptop.switch_off()
        logged = server.communicate()[0].decode(errors="replace")
        laptop.switch_on()
    assert not logged, logged


@job
def the_server(laptop: Laptop) -> None:
    book = "Süd #1.sqlite"
    laptop.wine("reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    with serving(laptop, "run.cmd", "serve") as board:
        assert board.ask("/static/main.js")[0] == "text/javascript"
        started = board.ask("/api/matches", game="volle", players=["Änne"], options={"shots": 2})
        match = json.loads(started[1])["id"]
        board.ask(f"/api/matches/{match}/entries", entry="7", revision=0)
        expect("Änne", board.ask(f"/matches/{match}/score")[1])
        expect("Jörg", board.ask("/players")[1])
        expect("Jörg", board.ask("/export.csv")[1])
        expect("in use", laptop.book(book, "serve", "--port", board.port, code=1))
        laptop.book(book, "book", "backup", laptop.file("im Spiel.sqlite"))
        laptop.book(book, "play", "--resume", typed="8\r\n")
        assert board.revision(match) == 2
        laptop.book(book, "book", "restore", laptop.file("im Spiel.sqlite"), "--yes")
        assert board.revision(match) == 1
        board.ask(f"/api/matches/{match}/entries", entry="9", revision=1)
    expect("Änne 16", laptop.book(book, "book", "list"))


@job
def the_double_click(laptop: Laptop) -> None:
    note = laptop.drive / "opened.txt"
    note.unlink(missing_ok=True)
    (laptop.drive / "browser.py").write_text(
        f"import sys; open('C:/{note.name}', 'w').write(sys.argv[1])"
    )
    laptop.settings["BROWSER"] = "python.exe C:/browser.py %s"
    with serving(laptop, "scoreboard.cmd") as board:
        link = f"http://127.0.0.1:{board.port}/?key={KEY}"
        until(lambda: note.exists() and note.read_text() == link, 30)
        expect("Jörg", board.ask("/players")[1])


def main(folder: str) -> int:
    laptop, failures = Laptop(Path(folder).resolve()), 0
    try:
        laptop.set_up()
        for each in JOBS:
            try:
                remark = each(laptop)
                verdict = "partly" if remark else "ok"
            except (AssertionError, OSError, ValueError, subprocess.TimeoutExpired):
                verdict, remark, failures = "FAILED", traceback.format_exc(), failures + 1
            name = each.__name__.replace("_", " ")
            print(f"{verdict:7}{name}{f': {remark}' if remark else ''}", flush=True)
            if verdict == "FAILED" and each is the_first_start_installs:
                break
    finally:
        laptop.switch_off()
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
