"""show_step.py STEP [LOG]: tells a step of the set-up, on the card and on the screens.

Nothing is installed yet, so `pibuzz card` has worded and drawn each step beforehand, and has put
the modules that show them beside this file.
"""

import contextlib
import os
import sys
import time
from pathlib import Path

from pibuzz.card.progress import PROGRESS_FILE, lines_of, with_entry
from pibuzz.devices import signs
from pibuzz.devices.framebuffer import Framebuffer

LOG_LINES = 20


def note(progress: Path, text: str, log: str) -> None:
    end_of_the_log = lines_of(Path(log))[-LOG_LINES:] if log else []
    progress.write_bytes(with_entry(lines_of(progress), text, end_of_the_log))
    os.sync()  # the plug is pulled to read it


def keep_on_the_tv() -> None:
    """For as long as the set-up runs, since a television can be plugged in at any time."""
    display = Framebuffer()
    while True:
        with contextlib.suppress(OSError):
            display.show(signs.STEP_PICTURE.read_bytes())
        time.sleep(1)


def main(name: str, log: str = "") -> None:
    here = Path(__file__).parent
    step = signs.read(here / "steps.json", name)  # a damaged card must still be able to say so
    with contextlib.suppress(OSError):
        note(here.parent / PROGRESS_FILE, step.text or name, log)
    signs.on_the_oled(step)
    with contextlib.suppress(OSError):
        if step.picture:
            (new := signs.STEP_PICTURE.with_suffix(".new")).write_bytes(bytes.fromhex(step.picture))
            new.replace(signs.STEP_PICTURE)
        else:
            signs.STEP_PICTURE.unlink()


if __name__ == "__main__":
    keep_on_the_tv() if sys.argv[1] == "--on-the-tv" else main(*sys.argv[1:])
