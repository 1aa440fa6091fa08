"""The checks that need nobody's hands."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from pibuzz.core.settings import Settings
from pibuzz.core.units import MS
from pibuzz.devices import gpio
from pibuzz.devices.oled import Oled, ScreenUnavailable
from pibuzz.files import schema
from pibuzz.files.edge_report import read_report
from pibuzz.files.folders import Folders

Tell = Callable[[str], None]  # gives an instruction to whoever is at the box
_USUAL_ADDRESSES = (0x3C, 0x3D)


@dataclass(frozen=True)
class Finding:
    check: str
    status: str  # ok, warn, fail or skip
    detail: str
    fix: str = ""


def service_is_running() -> bool:
    if not Path("/run/systemd/system").exists() or not (systemctl := shutil.which("systemctl")):
        return False
    asked = subprocess.run([systemctl, "is-active", "--quiet", "pibuzz"], check=False)
    return asked.returncode == 0


def permissions(settings: Settings, devices: Path = Path("/dev")) -> Iterator[Finding]:
    bus = f"i2c-{settings[schema.SCREEN_BUS]}"
    patterns = {"gpio": "gpiochip*", "i2c": bus, "audio": "snd/pcm*p"}
    for group, pattern in patterns.items():
        if not (paths := sorted(devices.glob(pattern))):
            yield Finding(f"{group} permission", "skip", f"no {devices / pattern}")
        elif any(os.access(path, os.R_OK | os.W_OK) for path in paths):
            yield Finding(f"{group} permission", "ok", f"may use {devices / pattern}")
        else:
            fix = f"run `sudo adduser $USER {group}`, then log in again"
            yield Finding(f"{group} permission", "fail", f"may not open {paths[0]}", fix)


def chip(settings: Settings) -> Finding:
    if (backend := settings[schema.BACKEND]) in ("mock", schema.NONE):
        return Finding("gpiochip", "skip", f"pins.backend is {backend}")
    try:
        number, label = gpio.find_chip()
    except gpio.PinsUnavailable as error:
        status = "skip" if backend == "rpigpio" else "fail"
        return Finding("gpiochip", status, str(error), "on a desktop, use `pibuzz sim`")
    return Finding("gpiochip", "ok", f"gpiochip{number} ({label})")


def edges(folders: Folders, settings: Settings) -> Iterator[Finding]:
    if (report := read_report(folders.edge_report)) is None:
        return
    detail = (
        f"in the box's latest run, an edge took {report.usual_delay / MS:.2f} ms, and at most "
        f"{report.longest_delay / MS:.2f} ms; of {report.edges}, {report.late} came too late and "
        f"{report.overflowed} were lost"
    )
    if report.overflowed:
        fix = "a cable is picking up noise: shorten it, or add a pull-up (see the wiring guide)"
    elif report.late and settings[schema.BACKEND] not in ("auto", "gpiochip"):
        fix = 'a close race may have gone wrong: set pins.backend = "auto"'
    else:
        fix = "a close race may have gone wrong: stop other programs" if report.late else ""
    yield Finding("edges in play", "warn" if fix else "ok", detail, fix)


def screen(settings: Settings, devices: Path = Path("/dev")) -> Finding:
    driver, bus, wanted, _ = schema.screen_wiring(settings)
    if driver == schema.NONE:
        return Finding("screen", "skip", "screen.driver is none")
    for address in dict.fromkeys((wanted, *_USUAL_ADDRESSES)):
        try:
            with closing(Oled(driver, bus, address)) as oled:
                oled.show(None)
        except ScreenUnavailable:
            continue
        found = f"a panel answers at {address:#04x} on I2C bus {bus}"
        if address == wanted:
            return Finding("screen", "ok", found)
        return Finding("screen", "fail", found, f"set screen.address = {address:#04x}")
    if not (devices / f"i2c-{bus}").exists():
        fix = "turn I2C on with `sudo raspi-config nonint do_i2c 0`, and reboot"
        return Finding("screen", "fail", f"there is no I2C bus {bus}", fix)
    fix = "check the four wires: 3.3 V to header pin 1, SDA to 3, SCL to 5, ground to 9"
    return Finding("screen", "fail", f"nothing answers at {wanted:#04x} on I2C bus {bus}", fix)
