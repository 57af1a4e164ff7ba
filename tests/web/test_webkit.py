"""WebKit, the engine of every browser on an iPhone, scores a match."""

import signal

import pytest

from tests.webkit import key, webkit_phone

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(server, tmp_path, monkeypatch):
    with webkit_phone(tmp_path, monkeypatch) as own:
        yield own


# Selenium warns of a call that it makes itself.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
def test_a_match_with_a_correction_and_an_outage(server, phone):
    def stored():
        match = server.guest.get("/api/matches/1").json()
        return {side["name"]: side["score"] for side in match["standings"]}, match["over"]

    def draft():
        return [save.get_attribute("data-save") for save in phone.shown("#fix [data-save]")]

    server.new_match()
    home = f"http://127.0.0.1:{server.port}"
    phone.window.get(f"{home}/?key={server.key}")
    phone.window.get(f"{home}/matches/1/score")
    phone.window.execute_script(
        "window.problems = [];"
        "for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation'])"
        "  addEventListener(kind, (e) => problems.push(`${kind} ${e.message ?? e.reason}`));"
    )
    assert phone.window.execute_script("return innerWidth") < 480

    phone.tap("6 2  X  X  3 undo X")
    assert stored() == ({"Ann": 18, "Ben": 30}, False)

    phone.press(".all [data-fix] .mark", draft)
    before = draft()
    phone.press('#fix [data-pick="7"]', lambda: draft() != before)
    phone.enter("#fix [data-save]")
    assert stored() == ({"Ann": 19, "Ben": 30}, False)

    revision = phone.revision()
    server.stop(signal.SIGKILL)
    phone.until("the outage goes unnoticed", lambda: phone.shown("#offline"))
    phone.press(key("9"), lambda: phone.shown("#pending.stuck"))
    assert phone.revision() == revision
    server.start()
    phone.until("the waiting tap is lost", lambda: phone.revision() == revision + 1)
    phone.until("the page stays offline", lambda: not phone.shown("#offline, #pending"))

    phone.tap("/ X" + "  X X" * 6 + "  X 8 1  X X X")
    assert stored() == ({"Ann": 9 + 20 + 20 + 5 * 30 + 28 + 19, "Ben": 300}, True)
    assert phone.window.execute_script("return problems") == []
