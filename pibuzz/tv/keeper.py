"""Keeps something true on the television, whatever becomes of the browser or of the game."""

import contextlib
import logging
import select
import socket
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from pibuzz.devices import displays, signs, tv_line
from pibuzz.devices.framebuffer import Framebuffer
from pibuzz.tv import browser, memory

log = logging.getLogger(__name__)

LOOK_EVERY = 0.5  # seconds, as are the rest
LINGER = 10.0  # a television drops its line for a moment as it changes input
GAME_WITHIN = 90.0
LONGEST_PAUSE = 600.0  # before the browser is tried again. It doubles at each failure
_A_GOOD_RUN = 300.0


class Keeper:
    def __init__(self, line: Path, signs_file: Path, clock: Callable[[], float] = time.monotonic):
        self._line, self._signs_file, self._clock = line, signs_file, clock
        self._framebuffer = Framebuffer()
        self._game: socket.socket | None = None
        self._browser: browser.Browser | None = None
        self._picture, self._address, self._has_asked = b"", "", False
        self._display_seen_at = self._game_seen_at = self._retry_at = clock()
        self._failures, self._renderers = 0, deque(browser.RENDERERS)

    def run(self) -> None:
        """Ends once there is no display. udev starts it again for the next."""
        while self.turn(LOOK_EVERY):
            pass

    def turn(self, patience: float) -> bool:
        lines = [each.fileno() for each in (self._game, self._browser) if each]
        ready = select.select(lines, [], [], patience)[0]
        now = self._clock()
        if self._browser and self._browser.fileno() in ready:
            self._browser.listen(now)
        self._follow_the_game(now)
        if has_a_display := bool(displays.connected()):
            self._display_seen_at = now
        self._mind_the_browser(now, wanted=has_a_display and bool(self._address))
        if not (self._browser and self._browser.is_showing) and (picture := self._to_draw(now)):
            self._framebuffer.show(picture)
        return now - self._display_seen_at < LINGER

    def _follow_the_game(self, now: float) -> None:
        try:
            if self._game is None:
                self._has_asked = False
                self._game = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
                self._game.setblocking(False)
                self._game.connect(str(self._line))
            self._game_seen_at = now
            if not self._has_asked and browser.is_installed():
                self._has_asked = bool(self._game.send(tv_line.PAGE_WANTED))
            while packet := self._game.recv(tv_line.LONGEST_PACKET):
                if packet.startswith(tv_line.PICTURE):
                    self._picture = packet[1:] or self._picture
                elif packet.startswith(tv_line.ADDRESS):
                    self._address = packet[1:].decode()
        except BlockingIOError:  # all that it has said has been read
            return
        except OSError:
            pass
        if self._game:
            self._game.close()
        self._game, self._address = None, ""

    def _mind_the_browser(self, now: float, wanted: bool) -> None:
        if self._browser is None:
            if wanted and now >= self._retry_at and (mode := self._framebuffer.mode):
                light = memory.is_small() or self._failures > 1
                self._browser = browser.Browser(self._address, light, self._renderers[0], mode, now)
        elif (trouble := self._browser.trouble(now)) or not wanted:
            if trouble:
                self._put_off(trouble, now, ran_well=now - self._browser.started_at > _A_GOOD_RUN)
                self._renderers.rotate(self._browser.cannot_draw or not self._browser.is_showing)
            self._browser.close()
            self._browser = None
            self._framebuffer.forget()

    def _put_off(self, trouble: str, now: float, ran_well: bool) -> None:
        self._failures = 1 if ran_well else self._failures + 1
        pause = min(2**self._failures, LONGEST_PAUSE)
        log.warning("The browser %s. It starts again in %g s.", trouble, pause)
        self._retry_at = now + pause

    def _to_draw(self, now: float) -> bytes:
        if self._game is None:
            with contextlib.suppress(OSError):
                return signs.STEP_PICTURE.read_bytes()
        is_late = now - self._game_seen_at > GAME_WITHIN
        if self._picture and not is_late:
            return self._picture
        sign = signs.read(self._signs_file, "stalled" if is_late else "starting")
        return bytes.fromhex(sign.picture)
