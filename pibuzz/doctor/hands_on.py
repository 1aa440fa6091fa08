"""The tests that need someone at the box: buttons, lamps and the screen's pattern."""

import queue
import select
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress

from PIL import Image

from pibuzz.core.input.debounce import LONGEST_BOUNCE, SETTLED, Edge
from pibuzz.core.settings import Settings
from pibuzz.core.units import MS, SECOND
from pibuzz.devices.gpio import Panel
from pibuzz.devices.oled import Oled, ScreenUnavailable
from pibuzz.doctor.checks import Finding, Tell
from pibuzz.files import schema
from pibuzz.screen.canvas import HEIGHT, WIDTH, Area, Canvas

_PATTERN_ADVICE = """The screen should show a frame on all four edges, around the driver's name.
  A strip at the top over noise: it is an SH1106. Set screen.driver = "sh1106".
  A frame that is two pixels off to one side: it is an SSD1306. Set screen.driver = "ssd1306".
  Upside down: set screen.rotate = 180."""
_PATTERN_LASTS = 3.0
_RELEASED_FOR = 0.2
_LONGEST_HOLD = 5.0


def show_pattern(settings: Settings, stack: ExitStack, tell: Tell) -> None:
    oled = stack.enter_context(closing(Oled(*schema.screen_wiring(settings))))
    with suppress(ScreenUnavailable):
        oled.show(pattern(settings[schema.SCREEN_DRIVER]))
        tell(_PATTERN_ADVICE)
        time.sleep(_PATTERN_LASTS)


def pattern(driver: str) -> Image.Image:
    canvas = Canvas()
    canvas.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    canvas.pen.rectangle((3, 3, WIDTH - 4, HEIGHT - 4), outline=255)
    canvas.text(f"{driver.upper()}\nÉ ç œ", Area(8, 8, WIDTH - 16, HEIGHT - 16), 20)
    return canvas.image


def try_buttons(
    panel: Panel, presses: "Presses", pins: dict[str, int], wait: float, tell: Tell
) -> Iterator[Finding]:
    stuck = panel.closed_buttons()
    for button, pin in pins.items():
        check = f"button {button}"
        if button in stuck:
            fix = "free it, or move its wire from the switch's NC tab to NO"
            yield Finding(check, "fail", f"GPIO{pin} is closed with nobody pressing", fix)
            continue
        panel.light([button])
        lit = ": its lamp, and no other, should be lit" if button in panel.lamps else ""
        tell(f"Press {button}{lit}.")
        yield judge(button, pin, presses.one(panel, wait))
    panel.light(())
    if delays := sorted(presses.delays):
        usual, longest = delays[len(delays) // 2] * 1e3, delays[-1] * 1e3
        detail = f"with no game running, an edge takes {usual:.2f} ms, and at most {longest:.2f} ms"
        yield Finding("edge delay", "ok", detail)


def judge(button: str, pin: int, edges: list[Edge]) -> Finding:
    check = f"button {button}"
    own = [edge for edge in edges if edge.button == button]
    if not edges:
        fix = f"check its two wires, to GPIO{pin} and to ground (`pibuzz wiring`)"
        return Finding(check, "fail", "no press came", fix)
    if not own:
        fix = "swap the two buttons' wires, or their pins in the config"
        return Finding(check, "fail", f"{edges[0].button} answered instead", fix)
    longest = bounce(own)
    detail = f"pressed, with {longest / MS:.2f} ms of bounce ({len(own)} edges)"
    if longest > LONGEST_BOUNCE:
        return Finding(check, "warn", detail, "the switch is worn, and may lose races: replace it")
    return Finding(check, "ok", detail)


def bounce(edges: list[Edge]) -> int:
    """The longest burst of edges, at the press or at the release."""
    longest, began, previous = 0, edges[0].time, edges[0].time
    for edge in edges:
        if edge.time - previous >= SETTLED:
            began = edge.time
        longest, previous = max(longest, edge.time - began), edge.time
    return longest


class Presses:
    def __init__(self) -> None:
        self.delays: list[float] = []  # seconds from each edge's timestamp until it was noted
        self._edges: queue.Queue[Edge] = queue.Queue()

    def note(self, button: str, closed: bool, at: float) -> None:
        self.delays.append(time.monotonic() - at)
        self._edges.put(Edge(round(at * SECOND), button, closed))

    def one(self, panel: Panel, wait: float) -> list[Edge]:
        """The edges of the next press and its release."""
        seen: list[Edge] = []
        give_up = time.monotonic() + wait + _LONGEST_HOLD
        while time.monotonic() < give_up:
            patience = wait if not seen else _LONGEST_HOLD if seen[-1].closed else _RELEASED_FOR
            if panel.queue and self._edges.empty():
                select.select([panel.queue], [], [], patience)
                panel.queue.drain()
            try:
                seen.append(self._edges.get(block=not panel.queue, timeout=patience))
            except queue.Empty:
                break
        return seen
