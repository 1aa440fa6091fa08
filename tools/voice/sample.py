"""Records the manual's samples: one point of Give Me Five, as `pibuzz replay --wav` plays it."""

import subprocess
import sys
import tempfile
from pathlib import Path

import soundfile

_PLAYERS = {"en": ("Alice", "Sam", "Lucy", "Omar"), "fr": ("Camille", "Hugo", "Léa", "Karim")}
_POINT = """\
set teach "never"
start check 4
wait 6.5
tap yes
until search
wait 3
tap p3
until verdict
wait 4.5
tap yes
wait 2.8
"""


def record_sample(language: str) -> None:
    names = (f'set players.p{n}.name "{name}"\n' for n, name in enumerate(_PLAYERS[language], 1))
    with tempfile.TemporaryDirectory() as scratch:
        script, wav = Path(scratch, "point.txt"), Path(scratch, "point.wav")
        script.write_text(f'set language "{language}"\n{"".join(names)}{_POINT}', "utf-8")
        command = [sys.executable, "-m", "pibuzz", "replay", script, "--wav", wav]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        soundfile.write(f"docs/sample-{language}.mp3", *soundfile.read(wav))
