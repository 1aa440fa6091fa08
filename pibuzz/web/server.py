"""The routes, served by uvicorn on a thread of its own."""

import asyncio
import contextlib
import gc
import io
import logging
import re
import socket
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import segno
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from pibuzz.web import limits, network
from pibuzz.web.address_api import address_routes
from pibuzz.web.backup_api import BackupApi
from pibuzz.web.connections import ImpatientProtocol
from pibuzz.web.decks_api import DecksApi
from pibuzz.web.guard import Guard
from pibuzz.web.history_api import HistoryApi
from pibuzz.web.hub import Hub
from pibuzz.web.link import Link
from pibuzz.web.pictures import Pictures
from pibuzz.web.restore_api import RestoreApi
from pibuzz.web.sets_api import SetsApi
from pibuzz.web.static_files import TYPES, static_files


def application(link: Link, hub: Hub) -> ASGIApp:
    files = static_files(simulator=link.buttons is not None)

    def file(name: str) -> Response:
        if name not in files:
            return PlainTextResponse("Not Found", 404)
        return Response(files[name], media_type=TYPES[Path(name).suffix])

    async def home(request: Request) -> Response:
        if link.has_the_buttons(request.scope["client"][0]):
            return RedirectResponse("/table") if link.party else file("sim.html")
        return RedirectResponse("/phone")

    async def page(request: Request) -> Response:
        name = request.url.path[1:]
        if not link.is_open_to(request.scope["client"][0], name):
            return PlainTextResponse(hub.words.tr("The page is turned off in the box's menu."), 404)
        return file(f"{name}.html")

    async def static(request: Request) -> Response:
        return file(request.path_params["name"])

    async def qr(request: Request) -> Response:
        # A browser keeps an image by its URL, so one that names an address must always hold it.
        address = unquote(request.url.query)
        if not re.fullmatch(r"http://[0-9.]{7,15}:[0-9]{1,5}", address):
            address = hub.snapshot.address or f"http://{request.headers['host']}"
        return _code(f"{address}/phone")

    async def wifi_qr(request: Request) -> Response:
        own = hub.snapshot.state.hardware.network
        return _code(own.code) if own else PlainTextResponse("Not Found", 404)

    routes = [
        Route("/", home),
        Route("/table", page),
        Route("/phone", page),
        Route("/qr.svg", qr),
        Route("/wifi.svg", wifi_qr),
        Route("/picture", Pictures(link, hub).current),
        Route("/static/{name:path}", static),
        *hub.routes(),
        *HistoryApi(link, hub).routes(),
        *DecksApi(link, hub).routes(),
        *SetsApi(link, hub).routes(),
        *BackupApi(link, hub).routes(),
        *RestoreApi(link, hub).routes(),
        *address_routes(link, hub),
    ]
    return Guard(Starlette(routes=routes), link.addresses.host)


def _code(text: str) -> Response:
    return Response(_drawn(text), media_type=TYPES[".svg"])


@lru_cache(maxsize=16)
def _drawn(text: str) -> bytes:
    segno.make_qr(text).save(svg := io.BytesIO(), "svg", light="#fff", omitsize=True)
    return svg.getvalue()


class Server:
    def __init__(self, link: Link, listening: Sequence[socket.socket]) -> None:
        self._link, self._listening = link, listening
        self._stopping = threading.Event()
        self._uvicorn: uvicorn.Server | None = None
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive() and all(map(network.is_listening, self._listening))

    def close(self) -> None:
        self._stopping.set()
        if self._uvicorn:
            self._uvicorn.should_exit = self._uvicorn.force_exit = True
        self._thread.join(2)
        for each in self._listening:
            each.close()

    def _run(self) -> None:
        # Windows' usual loop closes the listening socket when one phone gives up connecting.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(self._on_error)
            runner.run(self._serve())

    def _on_error(self, loop: asyncio.AbstractEventLoop, error: dict[str, Any]) -> None:
        if self._uvicorn and not self.alive:  # a dead socket would fail again at every turn
            self._uvicorn.should_exit = self._uvicorn.force_exit = True
        else:
            loop.default_exception_handler(error)

    async def _serve(self) -> None:
        link, loop = self._link, asyncio.get_running_loop()
        if link.snapshot is None:
            return
        hub = Hub(link, link.snapshot)

        def wake() -> None:
            with contextlib.suppress(RuntimeError):  # the server has just been stopped
                loop.call_soon_threadsafe(hub.changed.set)

        link.wake = wake
        logging.getLogger("uvicorn").setLevel(logging.ERROR)
        config = uvicorn.Config(
            application(link, hub),
            http=ImpatientProtocol,
            ws="websockets-sansio",
            ws_max_size=limits.LARGEST_MESSAGE,
            ws_ping_interval=limits.PING_EVERY,
            ws_ping_timeout=limits.PONG_WITHIN,
            ws_per_message_deflate=False,
            limit_concurrency=limits.MOST_CONNECTIONS,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,  # with them, a client could claim to come from loopback
            server_header=False,
        )
        config.load()
        gc.freeze()  # the collector stops the game while it looks through these libraries
        self._uvicorn = uvicorn.Server(config)
        self._uvicorn.should_exit = self._stopping.is_set()
        following = asyncio.create_task(hub.follow_the_box())
        following.add_done_callback(lambda _: setattr(self._uvicorn, "should_exit", True))
        await self._uvicorn.serve([*self._listening])
        await asyncio.sleep(0.05)  # lets the pages' connections end cleanly
        following.cancel()
