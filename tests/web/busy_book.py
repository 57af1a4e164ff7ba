"""A book with twelve long names, a club's year and a league, and one address of each kind."""

import random
from datetime import date, timedelta

from bowlgame.text import name_key
from bowlgame.values.clock import tonight
from tests.support import LONG_NAMES, random_tenpin

TEAMS = {"Rote Teufel": LONG_NAMES[:6], "Blaue Blitze": LONG_NAMES[6:]}
TONIGHT = tonight()
PAGES = [
    *("/", "/games", "/more", "/history", "/players", "/import", "/imports/1", "/nowhere"),
    *("/new/tenpin", "/new/tannenbaum", "/house-games/edit/formula", "/backups"),
    "/players/one?name=Hans-Joachim+Meier",
    *(f"/evening/{TONIGHT}{step}" for step in ("", "/attendance", "/fines", "/settle")),
    *(f"/evening/{TONIGHT}/result{kind}" for kind in ("", "?losers")),
    *("/club", "/club/cash", "/club/report", "/club/setup", "/club/person?name=Hans-Joachim+Meier"),
    *("/league", "/league/new", "/league/1", "/league/1/week/2", "/league/1/sheet"),
    *("/league/1/team?name=Rote+Teufel", "/league/1/setup", "/league/1/tv"),
    *("/league/1/roster?name=Rote+Teufel", "/league/1/final", "/league/1/averages"),
    *("/league/new?single=&format=classic-120", "/league/2/week/1", "/league/2/week/1/report"),
    *(f"/club/{page}" for page in ("charge", "count?counted=1200", "reminders", "bank")),
    *(
        "/club/reminders?name=Hans-Joachim+Meier",
        *(f"/evening/{TONIGHT}/tally{how}" for how in ("", "?paper")),
    ),
    *(f"/league/1/{page}" for page in ("cash", "fees", "prizes", "week/1/envelopes")),
    "/league/1/cash/person?name=Hans-Joachim+Meier",
    *("/tournaments", "/tournaments/new", "/tournaments/1", "/tournaments/1?stage=1"),
    *(f"/tournaments/1/{page}" for page in ("entrants", "stage/1", "stage/2", "setup", "cash")),
    *(f"/tournaments/1/{page}" for page in ("side-games", "sheet", "certificates", "import", "tv")),
    "/tournaments/1/entrant?who=hans-joachim+meier",
    *("/share/evening", "/share/season?id=1", "/links?code=scorer", "/enter"),
    *("/matches/8", "/matches/9", "/matches/9/score", "/board"),
]


def fill(client):
    """Through the pages, with a client that has the key."""
    rng, today = random.Random(1), date.fromisoformat(TONIGHT)
    days = [
        str(max(today - timedelta(7 * weeks), today.replace(month=1, day=1))) for weeks in (2, 1, 0)
    ]

    def post(path, **body):
        answer = client.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    for name in LONG_NAMES[:4]:
        games = (
            f"2025-03-{day:02} " + " ".join(map(str, random_tenpin(rng))) for day in range(1, 7)
        )
        post("/players/one", name=name, game="tenpin", date=TONIGHT, games="\n".join(games))
    prices = {"price-dues": "5", "price-pudel": "0.20", "price-last": "1", "price-absent": "3"}
    fines = {"fine-1": "Klingel", "amount-1": "0.50", "fine-2": "Zu spät", "amount-2": "1"}
    club = {"set-name": "KC Alle Neune von 1978", "set-currency": "EUR", "opening": "1234.50"}
    club |= {"set-iban": "DE89370400440532013000", "set-paypal": "alleneune"}
    post(
        f"/club/setup?date={days[0]}", joining="\n".join(LONG_NAMES[:11]), **prices, **fines, **club
    )
    for day in days:
        names = {f"who-{at}": name for at, name in enumerate(LONG_NAMES[1:])}
        results = {f"result-{at}": str(rng.randint(30, 80)) for at in range(11)}
        post(f"/evening/{day}/result", game="volle", **names, **results)
        post(f"/evening/{day}/fines", name=LONG_NAMES[1], price="Klingel")
        post("/club/lines", kind="payment", date=day, name=rng.choice(LONG_NAMES), amount="20")
    post("/club/lines", kind="expense", date=days[1], amount="24", text="Bahnmiete")
    rosters = "\n\n".join(
        "\n".join([team, *(f"{n} = 160" for n in names[:3])]) for team, names in TEAMS.items()
    )
    post("/league/new", name="Winterliga", format="four-point", teams=rosters, weeks="4")
    cells = {
        f"cell-{side}-{row}-{game}@Rote Teufel": str(rng.randint(120, 220))
        for side in range(2)
        for row in range(3)
        for game in range(3)
    }
    post("/league/1/week/1", fixtures={"Rote Teufel": list(TEAMS)}, **cells)
    post("/club/lines", kind="to-bank", date=days[1], amount="1000")
    fees = {"lineage": "9.50", "prizes": "5", "per_point": "1", "places": "60 40", "game": "5"}
    post("/league/1/fees", **{f"set-{key}": text for key, text in fees.items()})
    post("/league/1/week/1/envelopes", **{"team-Rote Teufel": "40"})
    lineups = "\n\n".join("\n".join([team, *names]) for team, names in TEAMS.items())
    post("/league/new?single", format="classic-120", teams=lineups)
    lanes = {f"cell-{side}-0-0{half}@Rote Teufel": "88" for side in range(2) for half in "va"}
    post("/league/2/week/1", fixtures={"Rote Teufel": list(TEAMS)}, **lanes)
    _tournament(post, rng)
    for game, entries, more in (
        ("tannenbaum", 14, {"teams": TEAMS, "lane": "2"}),
        ("tenpin", 60, {}),
    ):
        match = post("/api/matches", game=game, players=LONG_NAMES, **more)
        for _ in range(entries):
            entry = rng.choice(match["choices"][:11])
            match = post(
                f"/api/matches/{match['id']}/entries", entry=entry, revision=match["revision"]
            )


def _tournament(post, rng):
    """Its knockout of six has begun."""
    rules = {"0-advance": "6", "percent": "80", "fee": "20", "bracket_fee": "5", "pot_fee": "4"}
    entrants = (
        f"{name}; {150 + 3 * at}; {'Damen' if at % 3 else 'Herren'}"
        for at, name in enumerate(LONG_NAMES)
    )
    fields = {f"set-{key}": text for key, text in rules.items()}
    post("/tournaments/new?template=knockout", entrants="\n".join(entrants), **fields)
    post("/tournaments/1/lanes", lanes="1-4")
    keys = [name_key(name) for name in LONG_NAMES]
    post(
        "/tournaments/1/side-games",
        draw="1",
        **{f"{kind}-{key}": "1" for kind in ("brackets", "pot") for key in keys},
    )
    scores = {
        f"set-pins-0-{game}-0-{key}": str(rng.randint(120, 135) + 10 * at)
        for at, key in enumerate(keys)
        for game in range(4)
    }
    post("/tournaments/1/stage/1", **scores)
    post(
        "/tournaments/1/stage/2",
        **{f"set-pins-0-0-0-{key}": str(200 - at) for at, key in enumerate(keys[6:9])},
    )
    post("/tournaments/1/cash", **{f"set-{LONG_NAMES[0]}": "29"})
