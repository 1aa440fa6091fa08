"""Gives the television to the box: no console on it, and one mode for the screen and the page."""

import re
from pathlib import Path

from pibuzz.card.change import Change
from pibuzz.card.partition import read

_NO_CONSOLE = b"fbcon=map:9 "  # sends the console to a framebuffer that does not exist
_MODES = b"video=HDMI-A-1:1280x720@60 video=HDMI-A-2:1280x720@60 "
_PURPOSE = "gives the television to the box"
_HAS_A_DESKTOP = rb"stage[3-5]"  # pi-gen's last stage, in issue.txt


def with_no_console(card: Path, hook: Change) -> list[Change]:
    """The first boot's `hook` stays the last change, and may be to the same file."""
    path = card / "cmdline.txt"
    line = (hook.content or b"") if hook.path == path else read(path)
    if b"fbcon=" in line or re.search(_HAS_A_DESKTOP, read(card / "issue.txt")):
        return [hook]
    words = _NO_CONSOLE + (b"" if b"video=" in line else _MODES)
    # Just before root=, since the Pi cuts the first boot's words off the end of the line.
    line = re.sub(rb"(?<![\w.])(?=root=)", words, line, count=1)
    if hook.path == path:
        return [Change(path, line, f"{hook.purpose}, and {_PURPOSE}")]
    return [Change(path, line, _PURPOSE), hook]
