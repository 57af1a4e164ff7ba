"""Listening: the port, the machine's addresses, and uvicorn."""

import asyncio
import errno
import ipaddress
import logging
import re
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import ifaddr
import uvicorn
from starlette.applications import Starlette

from bowlgame.bowlexception import BowlError
from bowlgame.locale import Text, os_cause

LOOPBACK = "127.0.0.1"
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmware", "virtualbox", "hyper-v", "utun")


def listen(port: int, lan: bool) -> socket.socket:
    # asyncio turns off the delay for small packets only where the protocol is named.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":  # there it would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("0.0.0.0" if lan else LOOPBACK, port))
        listener.listen()
    except OSError as error:
        listener.close()
        cause = Text("serve.busy") if error.errno == errno.EADDRINUSE else os_cause(error)
        raise BowlError(Text("serve.port", port=port, cause=cause)) from None
    return listener


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest for the club's network first."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ipaddress.ip_address(ip.ip).is_loopback
    ]
    found.sort(
        key=lambda at: (at[0], at[1].startswith("169.254."), not at[1].startswith("192.168."))
    )
    return [address for _, address in found]


class _Server(uvicorn.Server):
    """It listens again if asyncio has closed its socket.

    On Windows, one failed accept does that, as when a phone leaves the Wi-Fi (CPython 93821).
    """

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._listener, (self._host, self._port) = listener, listener.getsockname()

    async def on_tick(self, counter: int) -> bool:
        if self._listener.fileno() < 0:
            with suppress(BowlError):  # the next tick tries again
                self._listener = listen(self._port, self._host != LOOPBACK)
                loop = asyncio.get_running_loop()
                self.servers = [await loop.create_server(self._protocol, sock=self._listener)]
        return await super().on_tick(counter)

    def _protocol(self) -> asyncio.Protocol:
        new: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return new(
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )


def serve(app: Starlette, listener: socket.socket) -> None:
    # No access log: the scorer's link carries the key.
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    server = _Server(config, listener)
    # Requests that are cut off by Ctrl-C are no errors: their senders try again.
    logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)
    # asyncio warns of a worker that was reaped before it looked, and of what `_Server` mends.
    harmless = re.compile("child process|that handles pid|Accept failed")
    logging.getLogger("asyncio").addFilter(lambda record: not harmless.search(str(record.msg)))
    server.run([listener])
