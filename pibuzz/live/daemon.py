"""Puts the box together, runs it, and takes it apart in order."""

import ctypes
import gc
import logging
import os
import signal
import socket
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from pibuzz.core.buttons import CONTROLS, HOST, players_among
from pibuzz.core.input.usb import Key
from pibuzz.core.settings import DECK, PAGE, QUESTION_SET, SEED, Settings
from pibuzz.core.text import Refused
from pibuzz.devices import displays
from pibuzz.devices.oled import Oled
from pibuzz.devices.speech.engine import Engine, natural_engines
from pibuzz.files import schema
from pibuzz.files.folders import Folders
from pibuzz.files.loading import Loaded, keep_good_files
from pibuzz.files.usb_buttons import read_buttons
from pibuzz.flow.box import Box
from pibuzz.flow.people import seating
from pibuzz.flow.saved import Saved, boot
from pibuzz.live import precedence
from pibuzz.live.decks import Decks
from pibuzz.live.edge_watch import EdgeWatch
from pibuzz.live.library import Librarian
from pibuzz.live.loop import Loop
from pibuzz.live.mock_buttons import MockButtons
from pibuzz.live.outputs import Lamps, Painter, Sounds
from pibuzz.live.page import Page
from pibuzz.live.pins import open_pins
from pibuzz.live.saver import Saver
from pibuzz.live.sets import Sets
from pibuzz.live.sound import open_mixer, open_voice
from pibuzz.live.systemd import POWER_OFF_STATUS, RESTART_STATUS, Notifier
from pibuzz.live.usb_buttons import UsbButtons
from pibuzz.replay.recorder import Recorder
from pibuzz.store.lock import Lock
from pibuzz.store.store import Store
from pibuzz.web.addresses import Addresses
from pibuzz.web.link import Link, Party
from pibuzz.web.network import Listener

log = logging.getLogger(__name__)

SWITCH_INTERVAL = 0.0002  # Python's default lets a busy thread hold a slap for 5 ms
_GOODBYE = 2.0
_M_ARENA_MAX = -8  # of <malloc.h>
_MOST_NOTES = 20
_BETWEEN_EVENINGS = 6 * 3_600  # seconds. A party that starts again sooner keeps its host


class Daemon:
    """With a `simulator` socket, it runs on mock pins that its page can press."""

    def __init__(
        self,
        loaded: Loaded,
        folders: Folders,
        recorder: Recorder | None = None,
        simulator: socket.socket | None = None,
        party: Party | None = None,
        keeps_its_host: bool = False,
    ) -> None:
        self._loaded, self._folders = loaded, folders
        self._recorder, self._simulator, self._party = recorder, simulator, party
        self._keeps_its_host = keeps_its_host
        self._to_restore: Path | None = None
        self.must_be_restarted = False  # by whoever made it, where no systemd will
        self.loop = Loop(recorder)
        librarian = Librarian(self.loop, loaded.library)
        self._decks = Decks(librarian, folders, loaded)
        self._sets = Sets(librarian, folders, self.loop.note)
        if simulator and loaded.settings[schema.BACKEND] == schema.NONE:
            loaded.settings = loaded.settings.changed(schema.BACKEND, "mock")
        self._taught = self._taught_buttons()
        self._panel = open_pins(loaded, folders, self.loop, bool(simulator), bool(self._taught))
        self.factory = self._panel.factory

    def run_as_the_process(self, on_ready: Callable[[], object]) -> int:
        """As `run`, with the settings that affect the whole interpreter."""

        def ready() -> None:
            # The garbage collector stops every thread while it runs. What exists by now is never
            # freed, so the collector need not look at it again.
            gc.freeze()
            precedence.go_first()
            on_ready()

        sys.setswitchinterval(SWITCH_INTERVAL)
        _share_one_heap()
        precedence.share_one_core()
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: self.loop.stop())
        return self.run(ready)

    def run(self, on_ready: Callable[[], object]) -> int:
        """Plays until it is told to stop, and returns the exit status."""
        loop, loaded, notifier = self.loop, self._loaded, Notifier()
        with ExitStack() as stack:
            stack.callback(loop.close)
            stack.callback(self._panel.close)
            lock = stack.enter_context(closing(Lock(self._folders.store)))
            is_a_new_evening = _untouched_for(self._folders.store) > _BETWEEN_EVENINGS
            store = Store(self._folders.store, loaded.settings, loaded.library, loop.report)
            saved, settings = store.load() if lock.take() else (Saved(), loaded.settings)
            library = self._decks.first_library(settings[DECK])
            if self._party:  # even if the page was once turned off in the menu
                settings = settings.changed(PAGE, True)
            if (seed := settings[SEED]) is None:  # not from `secrets`, whose OpenSSL takes 4 MB
                seed = int.from_bytes(os.urandom(6))
            wired = players_among(self._panel.buttons, self._taught)
            state = boot(settings, seed, os.urandom(6).hex(), saved, wired, minds_phones=True)
            state = state.having(replace(state.hardware, party=bool(self._party)))
            if self._party and (is_a_new_evening or not self._party.first_phone_hosts):
                state = state if self._keeps_its_host else seating.freed(state, HOST)

            page = self._page(settings)
            appliance = None
            if self._folders.boot and not self._simulator:
                from pibuzz.live.appliance import Appliance  # it needs Linux

                appliance = stack.enter_context(closing(Appliance(loop, self._folders, page)))
            on_frame = (appliance or page).show_frame
            painter = Painter(self._oled(settings), self._expects_an_oled(), loop.report, on_frame)
            mixer = open_mixer(settings, loop.report)
            engines = [*natural_engines(self._folders.kokoro), Engine()]
            voice = open_voice(settings, self._folders.voice_cache, engines, loop.report)
            sounds = Sounds(voice, mixer, page.submit)
            for part in (page, sounds, mixer, painter):
                stack.callback(part.close)
            saver = Saver(store, lock, loop, state)
            usb = self._usb(stack)
            oled = None if self._party else painter  # no page of a party shows it
            loop.outputs += filter(None, [Lamps(self._panel), usb, sounds, saver, oled, page])
            if not self._simulator:
                watch = EdgeWatch(loop, self._folders.edge_report)
                loop.outputs.append(stack.enter_context(closing(watch)))
            if appliance:
                appliance.start()
            for key, fault in loaded.faults.items():
                loop.report(key, fault)
            for note in loaded.notes[:_MOST_NOTES]:
                log.info("%s", note)

            stack.callback(self._sets.close)
            resumed = saved.match.game.set_in_use if saved.match else ""
            self._sets.read_them_all(resumed, [*state.play.question_sets, settings[QUESTION_SET]])

            held = self._panel.closed_buttons()
            if self._recorder:
                self._recorder.begin(state, saved, held)
            box = loop.start(state, library, held)
            keep_good_files(self._folders, loaded)
            self._decks.read_the_rest()
            notifier.send("READY=1")
            on_ready()
            try:
                loop.run(box, notifier.heartbeat)
                if appliance:
                    appliance.take_leave(box)
            finally:
                if not self._to_restore:
                    notifier.send("STOPPING=1")
                saver.close(box, loop.now())
                if self._recorder:
                    self._recorder.end(box.now, box.state)
            if loop.powering_off:
                mixer.wait_for_silence(_GOODBYE)
            elif self._to_restore:
                self._commit_restore(self._to_restore, lock)
                self.must_be_restarted = not notifier.supervised
                return RESTART_STATUS
        return POWER_OFF_STATUS if loop.powering_off and notifier.supervised else 0

    def _stop_to_restore(self, source: Path, reply: Callable[[bool], object]) -> None:
        """From any thread. The loop decides, since a game may have started just now."""

        def stop_if_idle(box: Box) -> None:
            if is_idle := not box.state.has_a_game_to_finish:
                self._to_restore = source
                self.loop.stop()
            reply(is_idle)

        self.loop.call(stop_if_idle)

    def _commit_restore(self, source: Path, lock: Lock) -> None:
        """The next start moves the files, when nothing has any of them open."""
        from pibuzz.store.backup import swap

        try:
            if lock.take():
                swap.commit(self._folders, source)
                log.info("The box starts again, to restore a backup.")
        except (OSError, sqlite3.Error) as error:
            log.warning("Nothing was restored (%s).", error)

    def _taught_buttons(self) -> dict[str, Key]:
        try:
            return read_buttons(self._folders.usb_buttons)
        except Refused as cause:
            log.warning("%s. The USB buttons must be set up again.", cause)
            return {}

    def _usb(self, stack: ExitStack) -> UsbButtons | None:
        if sys.platform != "linux":
            return None
        path, pins = self._folders.usb_buttons, self._panel.buttons
        usb = UsbButtons(self.loop, path, self._taught, pins, self._simulator is not None)
        self.loop.read_from(stack.enter_context(closing(usb)))
        return usb

    def _page(self, settings: Settings) -> Page:
        loop, simulator = self.loop, self._simulator
        configured = settings[schema.PAGE_HOST], settings[schema.PAGE_PORT]
        host, port = simulator.getsockname() if simulator else configured
        link = Link(
            self._folders,
            simulator.addresses if isinstance(simulator, Listener) else Addresses(host),
            loop.now,
            loop.command,
            self._decks.reread,
            self._sets,
            self._stop_to_restore,
            loop.slap,
            loop.wait_for_phones,
            MockButtons(self.factory, schema.button_pins(settings)) if simulator else None,
            self._party,
        )
        return Page(loop, link, host, port, simulator)

    def _expects_an_oled(self) -> bool:
        """A box that is worked from USB, or has a television, may well have none."""
        has_a_tv = self._folders.boot and displays.connected()
        return not has_a_tv and not all(control in self._taught for control in CONTROLS)

    def _oled(self, settings: Settings) -> Oled | None:
        if self._simulator or settings[schema.SCREEN_DRIVER] == schema.NONE:
            return None
        return Oled(*schema.screen_wiring(settings))


def _share_one_heap() -> None:
    """glibc would give each thread its own, and each would keep what its clips have freed."""
    with suppress(AttributeError):  # another C library
        if sys.platform == "linux":
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _untouched_for(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return 0
