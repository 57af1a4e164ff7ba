"""From a tap to every screen of its lane, on loopback: 24 lanes at once against one alone."""

import asyncio
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from measure import COMMAND, random_games, report
from played import fill

SHOTS = 45
VIEWS = ("/matches/{id}/score?", "/board?lane={id}&", "/board?lane={id}&", "/board?lane={id}&")
"""The scorer's phone, the TV and two spectators."""

SETTINGS = (1, False, False), (1, False, True), (24, False, False), (24, True, False)
"""How many lanes, whether somebody keeps loading `/players`, and whether chances are shown."""


class Lane:
    def __init__(self, port: int) -> None:
        self.port = port
        self.tapped: dict[int, float] = {}
        self.seen: dict[int, list[float]] = defaultdict(list)

    async def post(self, path: str, **body: object) -> dict[str, int]:
        data = json.dumps(body)
        reader, writer = await self.send(
            f"POST {path}", f"Content-Length: {len(data)}\r\n\r\n{data}"
        )
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        assert head.startswith(b"HTTP/1.1 20"), answer
        return json.loads(answer)

    async def get(self, path: str) -> None:
        reader, writer = await self.send(f"GET {path}", "\r\n")
        assert (await reader.read()).startswith(b"HTTP/1.1 200")
        writer.close()

    async def send(
        self, request: str, rest: str
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        headers = "Host: localhost\r\nAuthorization: Bearer key\r\nConnection: close"
        writer.write(f"{request} HTTP/1.1\r\n{headers}\r\n{rest}".encode())
        return reader, writer

    async def watch(self, path: str) -> None:
        reader, writer = await self.send(f"GET {path}part=stream", "\r\n")
        while len(self.seen[SHOTS]) < len(VIEWS):
            if found := re.search(rb'data-revision="(\d+)"', await reader.readuntil(b"\r\n\r\n")):
                self.seen[int(found[1])].append(time.perf_counter())
                if int(found[1]) == SHOTS:
                    break
        writer.close()

    async def play(self, number: int, rng: random.Random, has_chances: bool) -> list[float]:
        match = await self.post("/api/matches", players=list("ABCD"), lane=str(number))
        if has_chances:
            await self.post(f"/matches/{match['id']}/chances", on=True)
        paths = [view.replace("s/{id}", f"s/{match['id']}").format(id=number) for view in VIEWS]
        viewers = asyncio.gather(*map(self.watch, paths))
        games = dict(zip("ABCD", random_games(4), strict=True))
        start = time.perf_counter() + 2
        for revision in range(SHOTS):
            # One shot in every second, at a random moment of it: lanes do not throw in step.
            await asyncio.sleep(start + revision + rng.random() * 0.9 - time.perf_counter())
            self.tapped[revision + 1] = time.perf_counter()
            entry = str(games[match["turn"]].pop(0))
            match = await self.post(
                f"/api/matches/{match['id']}/entries", entry=entry, revision=revision
            )
            if has_chances:  # as the TV does once it has drawn the shot
                await asyncio.sleep(0.03)
                await self.get(f"/matches/{match['id']}/chances")
        await asyncio.wait_for(viewers, 10)
        assert all(len(self.seen[revision]) == len(VIEWS) for revision in self.tapped), (
            "a shot was lost"
        )
        return [max(self.seen[revision]) - tapped for revision, tapped in self.tapped.items()]


async def load_players(lane: Lane) -> None:
    while True:
        await lane.get("/players")


async def delays(port: int, lanes: int, is_loaded: bool, has_chances: bool) -> list[float]:
    loads = [asyncio.create_task(load_players(Lane(port))) for _ in range(is_loaded)]
    plays = (Lane(port).play(n, random.Random(n), has_chances) for n in range(1, lanes + 1))
    each = await asyncio.gather(*plays)
    assert all(load.cancel() for load in loads)
    return [delay for lane in each for delay in lane]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = fill(Path(folder, "book.sqlite"), 30_000)
        line = [*COMMAND, "serve", "--port", "0", "--key", "key", "--book", book]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
                runs = [asyncio.run(delays(port, *setting)) for setting in SETTINGS]
            finally:
                server.terminate()
    alone, with_chances, together, loaded = (
        statistics.quantiles(run, n=20, method="inclusive")[-1] for run in runs
    )
    report("95th percentile, with chances against without", with_chances, alone, at_most=1.2)
    report("24 lanes against one", together, alone, at_most=3)
    report("24 lanes while /players loads, against one", loaded, alone, at_most=2)
    print("medians:", *(f"{statistics.median(run) * 1000:.1f} ms" for run in runs))


if __name__ == "__main__":
    main()
