"""The command in a process of its own, forked from one that has it loaded: ten times as quick."""

import multiprocessing
import os
import signal
import sys

from bowlgame.cli.main import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.preloaded"])


class Forked:
    """`output` has both its streams."""

    def __init__(self, *args, typed=""):
        keyboard, self._keys = _FORKS.Pipe(duplex=False)
        screen, prints = _FORKS.Pipe(duplex=False)
        with keyboard, screen, prints:
            self.process = _FORKS.Process(
                target=_run, args=(args, dict(os.environ), keyboard, prints)
            )
            self.process.start()
            self.output = os.fdopen(os.dup(screen.fileno()), errors="replace")
        os.write(self._keys.fileno(), typed.encode())

    def read_through(self, text):
        """Up to the end of the line that has it."""
        read = ""
        while text not in read:
            line = self.output.readline()
            assert line, read
            read += line
        return read

    def stop(self, how):
        """Its exit code, and the rest of its output."""
        os.kill(self.process.pid, how)
        self.process.join(20)
        assert not self.process.is_alive()
        with self._keys, self.output:
            return self.process.exitcode, self.output.read()


def _run(args, environment, keyboard, prints):
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    for stream, pipe in enumerate((keyboard, prints, prints)):
        os.dup2(pipe.fileno(), stream)
    sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w", 1)
    main(list(args))
