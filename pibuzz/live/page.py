"""Starts and stops the web server as the setting changes, and keeps it told."""

import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from enum import IntEnum
from typing import TYPE_CHECKING

from PIL import Image

from pibuzz.audio.schedule import Entry
from pibuzz.core.cues import Cut
from pibuzz.core.faults import Fault
from pibuzz.core.kit.screen import Display
from pibuzz.core.settings import PAGE
from pibuzz.core.text import Text
from pibuzz.files.text import reason
from pibuzz.flow.box import Box, Step
from pibuzz.live.latest_job import LatestJobWorker
from pibuzz.live.loop import Loop
from pibuzz.live.saver import OWNER
from pibuzz.web import network
from pibuzz.web.link import Batch, Link, Snapshot

if TYPE_CHECKING:
    from pibuzz.web.server import Server

log = logging.getLogger(__name__)
_CHECK_EVERY = 5.0  # the address is looked up again and again, since Wi-Fi comes up after the box
_NO_PAGE = Fault(Text("No page"), Text("I cannot open the page for phones."))


class Audience(IntEnum):
    NOBODY = 0
    OWN_TV = 1
    NETWORK = 2


class Page:
    """A `simulator` is a socket that already listens. Its page is always served."""

    def __init__(
        self, loop: Loop, link: Link, host: str, port: int, simulator: socket.socket | None
    ) -> None:
        self._loop, self._link, self._host, self._port = loop, link, host, port
        self._socket, self._is_simulated = simulator, simulator is not None
        self._server: Server | None = None
        self._wanted, self._failed, self._serving = Audience.NOBODY, False, Audience.NOBODY
        self.on_tv_address: Callable[[str], object] | None = None
        self._addresses = ("", "")  # in digits, and by name
        self._worker = LatestJobWorker("page", self._switch, _CHECK_EVERY)
        self._link.addresses.on_choice = lambda: self._worker.submit(self._wanted)

    def update(self, box: Box, display: Display, steps: Sequence[Step]) -> None:
        wanted = Audience.OWN_TV if self._link.has_a_tv else Audience.NOBODY
        if box.state.settings[PAGE] or self._is_simulated:
            wanted = Audience.NETWORK
        if wanted:
            faults = tuple(box.faults.values())
            shown = (box.state, display, box.library, faults, box.address)
            self._link.publish(Snapshot(*shown, owns_the_saves=OWNER not in box.faults))
        if wanted != self._wanted:
            self._wanted = wanted
            self._worker.submit(wanted)

    def serve_own_tv(self, wanted: bool) -> None:
        """From any thread. It opens the page to nobody else."""

        def note(_: Box) -> None:
            self._link.has_a_tv = wanted
            self._worker.submit(self._wanted)

        self._loop.call(note)

    def submit(self, cut: Cut, entries: Sequence[Entry]) -> None:
        """As a mixer would take them, for the captions and the TV's sound."""
        if self._wanted or self._is_simulated:
            self._link.batches.append(Batch(self._loop.now(), cut, entries))

    def show_frame(self, image: Image.Image) -> None:
        if self._is_simulated:
            self._link.publish_frame(image.tobytes())

    def close(self) -> None:
        self._wanted = Audience.NOBODY
        self._worker.submit(self._wanted)
        self._worker.close()

    def _switch(self, wanted: Audience, _: bool) -> None:
        if self._server and not (wanted is self._serving and self._server.alive):
            self._server.close()
            self._server = None
        self._serving = wanted
        if wanted and self._server is None:
            self._start()
        elif self._failed and not wanted:
            self._set_failed(False)
        self._look_up_addresses()
        if self.on_tv_address:
            is_served = self._server and self._link.has_a_tv
            self.on_tv_address(f"http://{network.LOOPBACK}:{self._port}/table" if is_served else "")

    def _look_up_addresses(self) -> None:
        def tell(box: Box) -> None:
            box.address, box.address_by_name = address, by_name

        is_open = self._server and self._serving is Audience.NETWORK
        host = self._link.addresses.for_phones() if is_open else None
        name = network.announced_name() if host and self._host == network.ANYWHERE else None
        address, by_name = (f"http://{each}:{self._port}" if each else "" for each in (host, name))
        if (address, by_name) != self._addresses:
            self._addresses = (address, by_name)
            if address:
                log.info("The TV page is %s/table, and the phone page %s/phone", address, address)
            self._loop.call(tell)

    def _start(self) -> None:
        from pibuzz.web.server import Server  # imported here, to save memory while the page is off

        try:
            listening = self._listen()
        except OSError as error:
            if not self._failed:
                log.warning("The page cannot use port %s: %s", self._port, reason(error))
                self._set_failed(True)
            return
        self._server = Server(self._link, listening)
        if self._failed:
            self._set_failed(False)

    def _listen(self) -> list[socket.socket]:
        host = self._host if self._serving is Audience.NETWORK else network.LOOPBACK
        first, self._socket = self._socket or network.listen(host, self._port), None
        is_used_here = self._is_simulated or self.on_tv_address  # by the keys, or a television
        with ExitStack() as on_failure:
            listening = [on_failure.enter_context(first)]
            if is_used_here and network.leaves_out_loopback(host):
                listening.append(network.listen(network.LOOPBACK, self._port))
            on_failure.pop_all()
        return listening

    def _set_failed(self, failed: bool) -> None:
        self._failed = failed
        self._loop.report("page", _NO_PAGE if failed else None)
