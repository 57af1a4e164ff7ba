"""Who may do what: everybody on the network reads, the key writes, other websites do neither."""

import hashlib
import hmac
import ipaddress
import os
import secrets
import socket
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bowlgame.bowlexception import BowlBookError
from bowlgame.files.disk import exists
from bowlgame.locale import Text, os_cause
from bowlgame.web.refusals import Refusal, error_json

A_YEAR = 365 * 24 * 3600

_LOCAL_DOMAINS = ("", ".local", ".lan", ".home.arpa", ".fritz.box")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def scorer_key(book: Path, given: str | None, renew: bool) -> str:
    """Kept beside the book and not in it, so that no backup or export passes it on."""
    path = book.with_name(book.name + ".key")
    try:
        stored = path.read_text("ascii", "ignore").strip() if exists(path) and not renew else ""
        key = given or stored or secrets.token_urlsafe(16)
        if key != stored:
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(key + "\n")
    except OSError as error:
        raise BowlBookError(os_cause(error))._in_file(path) from None
    return key


def is_key(request: Request, offered: str) -> bool:
    return hmac.compare_digest(_digest(offered), _digest(request.app.state.key))


def is_scorer(request: Request) -> bool:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    cookie = request.cookies.get(_cookie_name(request), "").encode(errors="replace")
    has_cookie = hmac.compare_digest(cookie, _digest(request.app.state.key).encode())
    return has_cookie or (scheme.lower() == "bearer" and is_key(request, token.strip()))


def require_scorer(request: Request) -> None:
    if not is_scorer(request):
        raise Refusal(401, "no-key", Text("web.no-key"))


def admit_scorer(request: Request, response: Response) -> None:
    value = _digest(request.app.state.key)
    response.set_cookie(_cookie_name(request), value, A_YEAR, httponly=True, samesite="lax")


def _cookie_name(request: Request) -> str:
    # Cookies ignore ports, and one laptop may serve two books.
    return f"scorer-{request.scope['server'][1]}"


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Guard:
    """Refuses what another website makes a browser send, and sets the protective headers."""

    def __init__(self, app: ASGIApp, root: str) -> None:
        self.app, self.root = app, root
        machine = socket.gethostname().lower()
        self.names = {"localhost", machine, *(machine.split(".")[0] + d for d in _LOCAL_DOMAINS)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        scope["root_path"] = self.root
        request = Request(scope)
        refusal = self._refusal(request)
        await (error_json(request, refusal) if refusal else self.app)(scope, receive, send_guarded)

    def _refusal(self, request: Request) -> Refusal | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._is_own(host):
            return Refusal(403, "foreign-host", Text("web.foreign-host"))
        is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        if is_embedded or headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return Refusal(403, "foreign-origin", Text("web.foreign-origin"))
        return None

    def _is_own(self, host: str) -> bool:
        """A website can point its own name at this machine, but it cannot be a bare address."""
        name, colon, port = host.rpartition(":")
        name = name if colon and port.isdigit() else host
        try:
            return name in self.names or bool(ipaddress.ip_address(name.strip("[]")))
        except ValueError:
            return False
