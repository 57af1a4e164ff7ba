"""What every request passes first: the proxy's word, and the check for other websites."""

import ipaddress
import re
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bowlgame.bowlexception import BowlBadOption
from bowlgame.locale import Text
from bowlgame.values.numbers import shown
from bowlgame.web.refusals import Refusal, error_json

_LOCAL_DOMAINS = ("", ".local", ".lan", ".home.arpa", ".fritz.box")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


_PUBLIC = re.compile(
    r"https://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w~-][\w.~-]*)*/?", re.A | re.I
)


class PublicAddress(NamedTuple):
    """Where a reverse proxy offers the pages."""

    host: str
    root: str

    @property
    def origin(self) -> str:
        return f"https://{self.host}"

    @classmethod
    def read(cls, text: str) -> "PublicAddress":
        if not _PUBLIC.fullmatch(text):
            raise BowlBadOption(Text("serve.bad-url", text=shown(text)))
        parts = urlsplit(text)
        return cls(parts.netloc.lower().removesuffix(":443"), parts.path.rstrip("/"))


class Guard:
    """Refuses what another website makes a browser send, and sets the protective headers."""

    def __init__(self, app: ASGIApp, root: str, public: PublicAddress | None) -> None:
        self.app, self.root, self.public = app, root, public
        machine = socket.gethostname().lower()
        self.names = {"localhost", machine, *(machine.split(".")[0] + d for d in _LOCAL_DOMAINS)}
        self.names |= {urlsplit(public.origin).hostname or ""} if public else set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
                if self.public:
                    self._secure(headers)
            await send(message)

        scope["root_path"] = self.root
        if self.public:
            self._through_proxy(scope)
        request = Request(scope)
        refusal = self._refusal(request)
        await (error_json(request, refusal) if refusal else self.app)(scope, receive, send_guarded)

    def _through_proxy(self, scope: Scope) -> None:
        """Only the proxy, on this machine, may say who asks. It adds the last of the addresses."""
        peer, _ = scope.get("client") or ("", 0)
        forwarded = ",".join(Headers(scope=scope).getlist("x-forwarded-for"))
        if peer in ("127.0.0.1", "::1") and forwarded:
            scope["client"] = forwarded.rpartition(",")[2].strip(), 0
        if scope["path"] == self.root:
            scope["path"] += "/"
        elif not scope["path"].startswith(f"{self.root}/"):  # the proxy has cut the path off
            scope["path"] = self.root + scope["path"]
        scope["scheme"] = "https"

    def _secure(self, headers: MutableHeaders) -> None:
        cookies = headers.getlist("set-cookie")
        del headers["set-cookie"]
        for cookie in cookies:
            headers.append(
                "set-cookie", cookie.replace("; Path=/", f"; Path={self.root or '/'}") + "; Secure"
            )
        headers["Cache-Control"] += ", private"

    def _refusal(self, request: Request) -> Refusal | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        origin = self.public.origin if self.public else f"http://{host}"
        if not self._is_own(host):
            return Refusal(403, "foreign-host", Text("web.foreign-host"))
        is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        if is_embedded or headers.get("origin", origin).lower() != origin:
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
