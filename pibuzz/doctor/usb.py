"""The checks of USB and Bluetooth buttons."""

import os
import select
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress

from pibuzz.core.input.usb import Device, Key, relocated
from pibuzz.core.text import Refused
from pibuzz.devices.usb.finding import Pad, find_pads
from pibuzz.devices.usb.pads import OpenPads, PadLamps
from pibuzz.doctor.checks import Finding, Tell
from pibuzz.files.folders import Folders
from pibuzz.files.usb_buttons import read_buttons

_SET_UP = 'hold menu and take "Set-up", "USB buttons", or press one of them just after power-on'


def taught(folders: Folders) -> dict[str, Key]:
    with suppress(Refused):
        return relocated(read_buttons(folders.usb_buttons), [pad.device for pad in find_pads()])
    return {}


def check(folders: Folders) -> Iterator[Finding]:
    try:
        read_buttons(folders.usb_buttons)
    except Refused as cause:
        yield Finding("usb buttons", "fail", str(cause), _SET_UP)
    buttons: dict[Device, list[str]] = {}
    for button, key in taught(folders).items():
        buttons.setdefault(key.device, []).append(button)
    for pad in find_pads():
        if pad.device in buttons or not pad.is_keyboard:
            yield _plugged(pad, buttons.pop(pad.device, []))
    for device, names in buttons.items():
        detail = f"has {', '.join(names)}, and is not plugged in"
        yield Finding(_title(device), "warn", detail, f"plug it into its port, or {_SET_UP}")


def try_buttons(keys: Mapping[str, Key], wait: float, tell: Tell) -> Iterator[Finding]:
    devices = {key.device for key in keys.values()}
    if not (pads := {pad.device: pad for pad in find_pads() if pad.device in devices}):
        return
    lamps, names = PadLamps(), {key: button for button, key in keys.items()}
    with closing(OpenPads()) as opened:
        for pad, error in opened.keep_open(dict.fromkeys(pads.values(), True)).items():
            del pads[pad.device]
            yield Finding(_title(pad.device), "fail", str(error), "stop the program that has it")
        for button, key in keys.items():
            if key.device not in pads:
                continue
            lamp = pads[key.device].lamp_beside(key.code)
            lamps.set({lamp: True} if lamp else {})
            tell(f"Press {button}" + (": its handset should be lit." if lamp else ", on USB."))
            yield _judge(button, _next_press(opened, wait), names)
        lamps.set({})


def _title(device: Device) -> str:
    return f"usb {device.name} ({device.serial or device.port})"


def _plugged(pad: Pad, buttons: list[str]) -> Finding:
    title = _title(pad.device)
    if not os.access(pad.node, os.R_OK):
        fix = "run `sudo adduser $USER input`, then log in again"
        return Finding(title, "fail" if buttons else "warn", f"may not open {pad.node}", fix)
    if not buttons:
        return Finding(title, "warn", "is not set up", _SET_UP)
    detail = f"has {', '.join(buttons)}"
    if interval := pad.polled_every:
        detail += f"; it is asked every {interval}, so closer races are drawn by lot"
    if not all(os.access(lamp, os.W_OK) for lamp in pad.lamps):
        fix = "copy systemd/60-pibuzz.rules to /etc/udev/rules.d, and plug it in again"
        return Finding(title, "warn", f"{detail}; its lamps may not be lit", fix)
    return Finding(title, "ok", detail)


def _next_press(opened: OpenPads, wait: float) -> Key | None:
    give_up = time.monotonic() + wait
    while select.select([opened], [], [], max(0, give_up - time.monotonic()))[0]:
        for pad, stroke in opened.strokes():
            if stroke.down:
                return Key(pad.device, stroke.code)
    return None


def _judge(button: str, pressed: Key | None, names: Mapping[Key, str]) -> Finding:
    check = f"button {button}"
    if pressed is None:
        return Finding(check, "fail", "no press came", "check its two wires to the encoder")
    if names.get(pressed) != button:
        other = names.get(pressed, "another key")
        return Finding(check, "fail", f"{other} answered instead", _SET_UP)
    return Finding(check, "ok", "pressed, on USB")
