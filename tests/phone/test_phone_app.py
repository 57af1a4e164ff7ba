"""The phone app, with its host switched off."""

import gzip
import json
import random
import sqlite3

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

from bowlgame.files.formats.xlsx_writer import workbook_bytes
from tests.book.tools import DATA
from tests.phone.conftest import PATIENCE
from tests.web.tools import at_rest, follow, press, problem, tap
from tests.webkit import webkit_phone
from tools import phone_app

ASK = """async ([path, body]) => {
  const { request } = await import(new URL("request.js", document.querySelector("script").src));
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  return request(document.body.dataset.root + path, options);
}"""

DAMAGE = """async () => {
  const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
  const db = await done(indexedDB.open((await indexedDB.databases())[0].name));
  const files = await done(db.transaction("about").objectStore("about").get("files"));
  const blocks = db.transaction("blocks", "readwrite").objectStore("blocks");
  await done(blocks.put(new Uint8Array(16384).fill(7), [files["/book/scorebook.sqlite"].id, 0]));
}"""

pytestmark = pytest.mark.slow


def ask(page, path, **body):
    answer = page.evaluate(ASK, [path, body or None])
    assert answer["ok"], answer["text"]
    return answer["text"]


def start_match(page, game="volle", **options):
    lineup = json.dumps({"players": ["Ann", "Ben"]})
    ask(page, f"/new/{game}", lineup=lineup, **{f"option-{k}": v for k, v in options.items()})
    follow(page, "Start")
    follow(page, "Keep score")


def downloaded(page, link):
    with page.expect_download() as download:
        follow(page, link)
    return download.value.path()


def test_the_download_is_small(host):
    assert sum(len(gzip.compress(content, 6)) for content in host.files.values()) < 10_000_000


def test_an_evening_in_flight_mode_across_a_restart_and_on_to_a_laptop(phone, host, cli):
    page = phone.open()
    host.is_on = False
    expect(page.get_by_text("has not promised to keep this book")).to_be_visible()
    press(page, "A club")
    page.get_by_label("New members").fill("Ann, Ben, Cy")
    for name, text in {"price-dues": "5", "price-last": "1", "price-pudel": "0.20"}.items():
        page.fill(f"[name={name}]", text)
    press(page, "Save")
    start_match(page, shots="2")
    tap(page, "7", "G")
    phone.kill()

    page = phone.open("/matches/1/score")
    expect(page.locator(".saved")).to_contain_text("Ben: G")
    board = phone.open("/board")
    tap(page, "4", "9")
    expect(board.locator(".call")).to_have_text("Ann wins")
    expect(board.locator(".qr")).to_have_count(0)
    page.close()  # which ran Python
    board.close()

    page = phone.open("/evening")
    follow(page, "Settle up")
    press(page, "Collect $6.20")
    follow(page, "Start")
    expect(page.locator(".due")).to_contain_text("No backup yet")
    backup = downloaded(page, "save a backup")
    expect(page.get_by_text("Last backup")).to_be_visible()
    expect(page.locator(".due")).to_have_count(0)
    cash = cli(f"club cash --json --book {backup}").json
    assert {each["name"]: each["balance"] for each in cash["people"]} == {
        "Ann": -500,
        "Ben": 0,
        "Cy": -500,
    }


def test_an_old_book_from_a_laptop_a_workbook_and_every_kind_of_page(phone, host):
    page = phone.open("/")
    host.is_on = False
    follow(page, "I have a backup")
    page.get_by_label("Choose a backup").set_input_files(DATA / "league-v2.sqlite")
    press(page, "Replace the book")
    press(page, "Go ahead")
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    for link in ("More", "Import a file"):
        follow(page, link)
    workbook = workbook_bytes({"games": [["Name", "Score"], ["Zoë", 123]]})
    file = {"name": "a.xlsx", "mimeType": "application/zip", "buffer": workbook}
    page.get_by_label("File", exact=True).set_input_files(file)
    press(page, "Import")
    expect(page.locator("summary", has_text="Zoë")).to_contain_text("123")
    start_match(page, "tenpin")
    ask(page, "/matches/7/chances", on=True)
    assert "%" in ask(page, "/matches/7/chances")
    pages = (
        "games history players players/one?name=Ada club club/cash club/report club/setup league"
    )
    files = "export.csv export.xlsx export.json club/report.xlsx league/1/sheet.xlsx"
    for path in f"{pages} league/1 league/1/week/1 league/1/tv {files}".split():
        assert ask(page, f"/{path}")
    ask(page, "/tournaments/new?template=handicap", entrants="Ada 150\nBo")
    ask(page, "/tournaments/1/stage/1", **{"set-pins-0-0-0-ada": "200"})
    for path in ("tournaments/1", "tournaments/1/tv", "share/tournament/page.html?id=1"):
        assert "263" in ask(page, f"/{path}")
    for link in ("Start", "Handicap singles", "Share"):
        follow(page, link)
    for name, role in (("A picture", "button"), ("A web page", "link")):
        with page.expect_download():
            press(page, name, role)
    ask(page, "/more?lang=de")
    assert "Heute Abend" in ask(page, "/")


def test_killed_at_many_points_nothing_acknowledged_is_lost_or_doubled(phone):
    page, rng, entered = phone.open(), random.Random(1), []
    start_match(page, shots="200")
    for _ in range(3):
        acknowledged = [str(rng.randint(1, 9)) for _ in range(rng.randint(1, 4))]
        tap(page, *acknowledged)
        page.locator('[data-entry="0"]').dispatch_event("click")
        page.wait_for_timeout(rng.randint(0, 40))
        phone.kill()
        page = phone.open("/matches/1/score")
        at_rest(page)
        stored = [row["text"] for row in json.loads(ask(page, "/export.json"))["tables"]["entries"]]
        assert stored in (entered + acknowledged, [*entered, *acknowledged, "0"])
        entered = stored
        expect(page.locator(".controls")).to_have_attribute("data-revision", str(len(stored)))


def test_full_storage_saves_nothing_and_a_silent_window_is_taken_over(phone, host):
    page = phone.open("/static/icon.svg", is_awaited=False)
    devtools, origin = phone.browser.new_cdp_session(page), host.url.removesuffix("/some/where")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 60_000_000})
    page.goto(f"{host.url}/")
    page.locator("body.ready").wait_for()
    start_match(page)
    tap(page, "7")
    page.workers[0].evaluate("""() => {
      const { transaction } = IDBDatabase.prototype;
      self.makeRoom = () => (IDBDatabase.prototype.transaction = transaction);
      IDBDatabase.prototype.transaction = function (names, mode, ...rest) {
        const own = transaction.call(this, names, mode, ...rest);
        if (mode) own.objectStore("about").put(new Blob([new Uint8Array(7e7)]), "ballast");
        return own;
      };
    }""")
    page.locator('[data-entry="3"]').click()
    problem(page).to_contain_text("Not saved, Ben: 3: This device has no space left")
    expect(page.locator(".saved")).to_contain_text("Ann: 7")
    page.workers[0].evaluate("() => { makeRoom() }")
    tap(page, "4")

    devtools.send("Debugger.enable")
    devtools.send("Debugger.pause")
    other = phone.open("/matches/1/score")
    tap(other, "5")
    devtools.send("Debugger.resume")
    expect(page.locator(".saved")).to_contain_text("Ann: 5", timeout=PATIENCE)
    page.wait_for_timeout(700)
    tap(page, "6")
    expect(other.locator(".saved")).to_contain_text("Ben: 6")


def with_migration(python):
    packed = gzip.decompress(python["python.pack"])
    at, files = 4 + int.from_bytes(packed[:4]), {}
    for name, size in json.loads(packed[4:at]):
        files[name], at = packed[at : at + size], at + size
    files["bowlgame/book/storage/migrations/999_next.sql"] = b"CREATE TABLE cached_next (x);\n"
    return python | {"python.pack": phone_app.pack(files)}


def test_an_update_comes_whole_and_between_matches(phone, host, python):
    def version():
        return page.locator("script").get_attribute("src")

    def look_for_update():
        return page.evaluate("""async () => {
          const own = await navigator.serviceWorker.getRegistration();
          await own.update();
          const worker = own.installing ?? own.waiting ?? own.active;
          while (!["activated", "redundant"].includes(worker.state))
            await new Promise((go) => (worker.onstatechange = go));
          return worker.state;
        }""")

    page = phone.open()
    start_match(page, shots="1")
    tap(page, "7")
    old, new = version(), phone_app.app_files(with_migration(python))
    host.files = {
        name: b"cut off" if name.endswith(".pack") else content for name, content in new.items()
    }
    assert look_for_update() == "redundant"
    host.files = new
    assert look_for_update() == "activated"
    host.is_on = False
    phone.kill()

    page = phone.open()
    follow(page, "Keep score")
    assert version() == old
    tap(page, "5")
    page.get_by_role("link", name="Start").press("Enter")
    expect(page.locator(f'script[src$="main.js"]:not([src="{old}"])')).to_be_attached(
        timeout=PATIENCE
    )
    expect(page.locator("body.ready .match")).to_contain_text("Ann7 Ben5")
    for link in ("More", "Backups"):
        follow(page, link)
    expect(page.get_by_role("link", name="or updated")).to_be_visible()
    with sqlite3.connect(downloaded(page, "Download a backup")) as book:
        assert book.execute("SELECT count(*) FROM cached_next").fetchone() == (0,)


def test_an_iphone_is_led_to_the_home_screen_first(phone):
    phone.open("/static/icon.svg", is_awaited=False)
    phone.browser.add_init_script(
        "Object.defineProperties(navigator,"
        "{standalone: {value: false}, maxTouchPoints: {value: 5}})"
    )
    page = phone.open(is_awaited=False)
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    assert page.workers == []


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
def test_it_starts_in_webkit_and_keeps_what_it_is_told(host, tmp_path, monkeypatch):
    def opened():
        own.window.get(f"{host.url}/")
        WebDriverWait(own.window, 90).until(lambda _: own.shown("body.ready, #splash button"))
        return own.shown("main")[0].text

    with webkit_phone(tmp_path, monkeypatch) as own:
        assert "What is this book for?" in opened()
        own.press("[value=club]", lambda: own.shown("[name=joining]"))
        host.is_on = False
        assert "Set up a club" in opened()


def test_a_damaged_book_is_set_aside_and_a_backup_takes_its_place(phone):
    page = phone.open()
    start_match(page)
    tap(page, "7")
    phone.close()
    phone.open()  # which makes the day's backup
    phone.close()
    phone.open("/licences.txt", is_awaited=False).evaluate(DAMAGE)
    page = phone.open(is_awaited=False)
    page.get_by_role("button", name="Set it aside").click()
    page.locator("body.ready").wait_for()
    follow(page, "earlier book")
    press(page, "Merge it")
    expect(page.locator(".match")).to_contain_text("Ann7")
