"""Sound card 1, as `amixer` and alsactl's files show it."""

import os

from pibuzz.devices.speaker import level

_CONTROL = """Simple mixer control '{0}',0
  Capabilities: pvolume pswitch pswitch-joined
  Playback channels: Front Left - Front Right
  Limits: Playback 0 - 37
  Mono:
  Front Left: Playback 17 [46%] [{1:.2f}dB] [on]
  Front Right: Playback 17 [46%] [{1:.2f}dB] [on]
"""


class FakeUsbCard:
    def __init__(self, monkeypatch, folder):
        self._folder = folder
        (folder / "card1").mkdir()
        (folder / "card1/id").write_text("Device\n")
        (folder / "changes").touch()
        self.amixer = folder / "amixer"
        self.amixer.write_text(
            f'#!/bin/sh\ncd "{folder}" && [ "$1 $2" = "-D hw:1" ] || exit 1\nshift 2\n'
            '[ "$1" = scontents ] || echo "$*" >> changes\ncat controls\n'
        )
        self.amixer.chmod(0o755)
        monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
        monkeypatch.setattr(level, "_CARDS", folder)
        monkeypatch.setattr(level, "_STORED_LEVELS", folder / "asound.state")

    def set_levels(self, **decibels):
        (self._folder / "controls").write_text(
            "".join(_CONTROL.format(*c) for c in decibels.items())
        )

    def store(self, card_id="Device"):
        (self._folder / "asound.state").write_text(
            f"state.vc4hdmi {{\n}}\nstate.{card_id} {{\n}}\n"
        )

    def changes(self):
        return (self._folder / "changes").read_text().splitlines()
