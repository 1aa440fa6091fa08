"""Lets only the box's own pages in, at a bounded rate."""

import asyncio
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pibuzz.web import limits, network

_NAMES_LAST = 2.0
_FLOOD_PAUSE = 0.25


class Guard:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._host = app, host
        self._requests = limits.for_each_address(limits.REQUESTS)
        self._sockets = limits.for_each_address(limits.SOCKETS)
        self._names: set[str] = set()
        self._names_at = -_NAMES_LAST

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        is_a_socket = scope["type"] == "websocket"
        acts = is_a_socket or scope["method"] not in ("GET", "HEAD")
        if not (self._sockets if is_a_socket else self._requests)(scope["client"][0]).take():
            await asyncio.sleep(_FLOOD_PAUSE)  # a client that waits for its answer slows down
            refusal = 429, f"Too many requests: {limits.REQUESTS.per_second:g} a second at most."
        elif not self._is_ours(host):
            refusal = 403, "Unknown Host: open the box by the address that it shows."
        elif (acts or origin) and origin != f"http://{host}":
            refusal = 403, "Wrong Origin: only the box's own pages may do this."
        else:
            await self._app(scope, receive, _with_headers(send, host))
            return
        if is_a_socket:
            await send({"type": "websocket.close"})  # answered as 403
        else:
            await PlainTextResponse(refusal[1], refusal[0])(scope, receive, send)

    def _is_ours(self, host: str) -> bool:
        name, _, port = host.partition(":")
        if name not in self._names and time.monotonic() - self._names_at >= _NAMES_LAST:
            self._names, self._names_at = network.own_names(self._host), time.monotonic()
        return name in self._names and (port.isdigit() or not port)


def _with_headers(send: Send, host: str) -> Send:
    async def send_guarded(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers["content-security-policy"] = (
                f"default-src 'self'; connect-src 'self' ws://{host}; media-src data:; "
                "img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
            )
            headers["x-content-type-options"] = "nosniff"
            headers.setdefault("cache-control", "no-cache")
        await send(message)

    return send_guarded
