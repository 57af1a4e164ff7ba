"""What the tests hold the product against. Nothing here uses its rules."""

import os
import pty
import select
import socket
import subprocess
import sys
import time

from bowlgame.rules.catalogue import CATALOGUE

ALL_GAMES = list(CATALOGUE)
SOLO_GAMES = [name for name, game in CATALOGUE.items() if not game.rules.is_table]
COMMAND = [sys.executable, "-m", "bowlgame"]
SPEC_GAME = [1, 4, 4, 5, 6, 4, 5, 5, 10, 0, 1, 7, 3, 6, 4, 10, 2, 8, 6]


def naive_tenpin(shots, frames=10, pins=10):
    """Scores by looking ahead; None unless the shots are exactly one legal game."""
    if not all(0 <= shot <= pins for shot in shots):
        return None
    total = at = 0
    for _ in range(frames):
        first, second, third = [*shots[at : at + 3], None, None, None][:3]
        if second is None:
            return None
        earns_bonus = first == pins or first + second == pins
        if earns_bonus and third is None:
            return None
        if first == pins and second < pins and second + third > pins:
            return None
        if first < pins and first + second > pins:
            return None
        total += first + second + (third if earns_bonus else 0)
        end = at + 2 + earns_bonus
        at += 1 if first == pins else 2
    return total if end == len(shots) else None


def random_tenpin(rng):
    shots = []
    for _ in range(10):
        first = rng.choice([10, 10, 9, rng.randint(0, 10)])
        frame = (
            [10] if first == 10 else [first, rng.choice([10 - first, rng.randint(0, 10 - first)])]
        )
        shots += frame
    if sum(frame) == 10:
        shots.append(rng.choice([10, rng.randint(0, 10)]))
    if frame == [10]:
        shots.append(rng.randint(0, 10 - shots[-1] % 10))
    return shots


def play_randomly(game, rng, entries=10**9):
    """Yields each entry after making it. It works for a Game and a Match."""
    while entries and not game.is_over():
        entry = rng.choice(game.get_choices())
        game.enter(entry)
        entries -= 1
        yield entry


class Terminal:
    """The command on a real pseudo-terminal, with its standard output kept apart."""

    def __init__(self, *args):
        self.keyboard, screen = pty.openpty()
        adopt = "import fcntl,os,sys,termios; fcntl.ioctl(0,termios.TIOCSCTTY,0); "
        # A test run in the background would hand down its deafness to Ctrl-C.
        adopt += "import signal; signal.signal(signal.SIGINT,signal.SIG_DFL); "
        start = [sys.executable, "-c", adopt + "os.execv(sys.argv[1], sys.argv[1:])"]
        self.process = subprocess.Popen(
            [*start, *COMMAND, *map(str, args)],
            stdin=screen,
            stderr=screen,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        os.close(screen)
        self.unread = b""

    def expect(self, text):
        """All that the terminal showed up to the text."""
        deadline = time.monotonic() + 30
        while text.encode() not in self.unread:
            assert time.monotonic() < deadline, self.unread
            if select.select([self.keyboard], [], [], 0.2)[0]:
                try:
                    self.unread += os.read(self.keyboard, 4096)
                except OSError:
                    raise AssertionError(self.unread) from None
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def type(self, text):
        if text == "\x03":
            time.sleep(0.3)  # Python misses a signal that comes between a prompt and its read.
        os.write(self.keyboard, text.encode())

    def finish(self):
        out, _ = self.process.communicate(timeout=30)
        try:
            while select.select([self.keyboard], [], [], 0)[0]:
                self.unread += os.read(self.keyboard, 4096)
        except OSError:
            pass
        os.close(self.keyboard)
        assert b"Traceback" not in self.unread
        return self.process.returncode, out.decode()


LONG_NAMES = [
    "Hans-Joachim Müller",
    "Hans-Joachim Meier",
    "Waltraud Oberhuber-Schmidt",
    "Karl-Heinz Brettschneider",
    "Annegret von der Heide",
    "Friederike Wagenknecht",
    "Maximilian Großkreutz",
    "Hannelore Schönberger",
    "Wolfgang Amadeus Huber",
    "Elisabeth Kleinschmidt",
    "Bernhardine Zimmermann",
    "Christopher Lindemann",
]


# Not "localhost": browsers count that as secure, and would offer what a phone does not get.
CLUB_HOST = socket.gethostname().lower().split(".")[0] + ".lan"
