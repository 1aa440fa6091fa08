"""Buttons and lamps, through gpiozero's pins: raw, timestamped edges, with no debouncing."""

import contextlib
import importlib
import logging
import os
import tempfile
import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)

OnEdge = Callable[[str, bool, float], None]  # the button, closed or not, and monotonic seconds
_PLAUSIBLE_AGE = 30.0
_HOW_TO_GET = {
    "lgpio": "install it with `sudo apt install python3-lgpio` (or the pip extra [lgpio])",
    "RPi.GPIO": "install it with `sudo apt install python3-rpi-lgpio` (or the pip extra [rpigpio])",
}
_TRY_THE_SIMULATOR = "With no Raspberry Pi, run `pibuzz sim`"


class PinsUnavailable(Exception):
    """The message says what is missing, and how to get it."""


def open_factory(backend: str) -> Any:
    """Always a named factory: gpiozero's own fallback would end on whatever imports."""
    if backend == "mock":
        from gpiozero.pins.mock import MockFactory

        return MockFactory()
    failures = []
    for name, opener in (("lgpio", _open_lgpio), ("rpigpio", _open_rpigpio)):
        if backend in ("auto", name):
            try:
                return opener()
            except Exception as error:  # each library has errors of its own
                failures.append(f"{name}: {error}")
    raise PinsUnavailable(f"no pins to play on. {'. '.join(failures)}. {_TRY_THE_SIMULATOR}.")


def find_chip(devices: Path = Path("/dev")) -> tuple[int, str]:
    """The header's gpiochip and its label. Its number depends on the model and the kernel."""
    lgpio = _import("lgpio")
    chips = sorted(devices.glob("gpiochip*"))
    labels = {}
    for chip in chips:
        number = int(chip.name.removeprefix("gpiochip"))
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            labels[number] = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
    for prefix in ("pinctrl-rp1", "pinctrl-bcm"):
        for number, label in labels.items():
            if label.startswith(prefix):
                return number, label
    if chips and not labels:
        raise PinsUnavailable(
            f"may not open {chips[0]}: run `sudo adduser $USER gpio`, then log in again"
        )
    raise PinsUnavailable("no gpiochip of a Raspberry Pi was found")


class Panel:
    def __init__(
        self, factory: Any, buttons: Mapping[str, int], lamps: Mapping[str, int], on_edge: OnEdge
    ) -> None:
        self._factory = factory
        self._buttons: dict[str, _Button] = {}  # gpiozero holds callbacks weakly
        self._lamps: dict[str, Any] = {}
        self._lit: set[str] = set()
        self._lamp_failed = False
        try:
            for name, number in buttons.items():
                self._buttons[name] = _Button(name, factory.pin(number), on_edge)
            for name, number in lamps.items():
                self._lamps[name] = factory.pin(number)
                self._lamps[name].output_with_state(False)
        except Exception as error:
            self.close()
            raise PinsUnavailable(_explain(number, error)) from error

    def closed_buttons(self) -> list[str]:
        return [name for name, button in self._buttons.items() if not button.pin.state]

    def light(self, wanted: Collection[str]) -> None:
        lit = {name for name in wanted if name in self._lamps}
        for name in (*(lit - self._lit), *(self._lit - lit)):
            try:
                self._lamps[name].state = name in lit
                _forget_history(self._lamps[name])
            except Exception as error:
                if not self._lamp_failed:
                    log.warning("The lamp of %s does not answer (%s).", name, error)
                self._lamp_failed = True
        self._lit = lit

    def close(self) -> None:
        self.light(())
        for button in self._buttons.values():
            with contextlib.suppress(Exception):
                button.pin.when_changed = None
        with contextlib.suppress(Exception):
            self._factory.close()


class _Button:
    def __init__(self, name: str, pin: Any, on_edge: OnEdge) -> None:
        self.pin, self._name, self._on_edge = pin, name, on_edge
        self._failed = False
        pin.input_with_pull("up")
        self._open = bool(pin.state)
        pin.bounce = None  # a library's debouncing delays presses and reorders them
        pin.edges = "both"
        pin.when_changed = self._changed

    def _changed(self, ticks: float, state: int) -> None:
        try:
            now = time.monotonic()
            # Kernels before 5.7 stamp edges with the wall clock.
            at = ticks if 0 <= now - ticks < _PLAUSIBLE_AGE else now
            was_open, self._open = self._open, bool(state)
            # The kernel stamps an edge at once but reads its level later, when a brief first
            # contact may have ended. It still happened, and may be the one that wins.
            if was_open and state:
                self._on_edge(self._name, True, at)
            self._on_edge(self._name, not state, at)
            _forget_history(self.pin)
        except Exception:  # one that escapes ends lgpio's delivery for every pin
            if not self._failed:
                log.exception("An edge of %s was lost.", self._name)
            self._failed = True


def _forget_history(pin: Any) -> None:
    """A mock pin lists every state that it has had, without end."""
    if states := getattr(pin, "states", None):
        del states[:-1]


def _explain(number: int, error: Exception) -> str:
    if "busy" in str(error).lower():
        return (
            f"GPIO{number} is busy. If the pibuzz service holds the pins, run "
            "`sudo systemctl stop pibuzz`; for GPIO7 to 11, turn SPI off in raspi-config."
        )
    if "edge detection" in str(error):
        return (
            f"RPi.GPIO cannot watch GPIO{number} on this kernel. Replace it with its shim: "
            "`sudo apt install python3-rpi-lgpio`, or set pins.backend to lgpio."
        )
    return f"GPIO{number} cannot be used: {error}"


def _import(module: str) -> Any:
    # Importing lgpio makes a FIFO in the working directory, which may be read-only.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        try:
            return importlib.import_module(module)
        except ImportError:
            raise PinsUnavailable(f"{module} is not installed; {_HOW_TO_GET[module]}") from None


def _open_lgpio() -> Any:
    number, _ = find_chip()
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=number)


def _open_rpigpio() -> Any:
    with contextlib.suppress(PinsUnavailable):  # the rpi-lgpio shim guesses the chip unless told
        os.environ.setdefault("RPI_LGPIO_CHIP", str(find_chip()[0]))
    _import("RPi.GPIO")
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()
