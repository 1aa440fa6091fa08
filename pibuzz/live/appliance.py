"""The parts that only an installed box has: its root services, its television and its power."""

import logging
from contextlib import ExitStack, closing
from typing import Protocol

from PIL import Image

from pibuzz import privileged
from pibuzz.core.faults import Fault
from pibuzz.core.text import Text
from pibuzz.devices import signs
from pibuzz.files.folders import Folders
from pibuzz.files.mounts import is_overlaid_in_memory
from pibuzz.flow.box import Box
from pibuzz.flow.events import PowerButton
from pibuzz.live.extras import Extras
from pibuzz.live.loop import Loop, Output
from pibuzz.live.page import Page
from pibuzz.live.signs import Signs
from pibuzz.live.supply import Supply
from pibuzz.live.systemd import runtime_folder
from pibuzz.live.tv import Tv

log = logging.getLogger(__name__)

_POWERING_OFF = "powering-off"  # the unit leaves this file, if that is why it stops the game
_FORGETFUL = Fault(
    Text("Not saving"), Text("The overlay file system is on, so I forget everything at power-off.")
)


class _Part(Output, Protocol):
    def close(self) -> None: ...


class Appliance:
    def __init__(self, loop: Loop, folders: Folders, page: Page) -> None:
        self._loop, self._folders, self._page = loop, folders, page
        self._runtime = runtime_folder()
        self._tv = Tv(self._runtime, page.serve_own_tv) if self._runtime else None
        self._parts = ExitStack()

    def start(self) -> None:
        loop, folders = self._loop, self._folders
        if is_overlaid_in_memory(folders.data):
            log.warning("The overlay file system is on: saves are lost at power-off.")
            loop.report("overlay", _FORGETFUL)
        self._parts.enter_context(closing(Supply(loop.report, folders.low_voltage))).start()
        if self._tv:
            self._page.on_tv_address = self._tv.show_page
            self._add(Signs(folders.signs))
        if self._runtime:
            self._add(Extras(loop, self._runtime))
        if privileged.WIFI_SOCKET.exists():
            from pibuzz.live.wifi import Wifi

            self._add(Wifi(loop, privileged.WIFI_SOCKET))
        if privileged.REPORT_SOCKET.exists():
            from pibuzz.live.report import Reporter

            self._add(Reporter(loop, privileged.REPORT_SOCKET, folders))

    def show_frame(self, image: Image.Image) -> None:
        if self._tv and image.getbbox():  # the OLED sleeps, but a dark TV would look broken
            self._tv.show_picture(image.tobytes())

    def take_leave(self, box: Box) -> None:
        """Once the loop has ended: the Pi's own button powers off as the menu does."""
        loop = self._loop
        if not loop.powering_off and self._runtime and (self._runtime / _POWERING_OFF).exists():
            loop.tell(PowerButton())
            loop.turn(box)

    def close(self) -> None:
        """After the screen has been closed, since a dark one would say that the power is off."""
        self._parts.close()
        if self._tv:
            if self._loop.powering_off:
                sign = signs.read(self._folders.signs, "stopping")
                signs.on_the_oled(sign)
                self._tv.show_picture(bytes.fromhex(sign.picture))
            self._tv.close()

    def _add(self, output: _Part) -> None:
        self._loop.outputs.append(output)
        self._parts.callback(output.close)
