"""Fetches Kokoro for the tools."""

import subprocess
import tarfile
import tempfile
from pathlib import Path

from pibuzz.devices.speech import kokoro_files

KOKORO = Path("build/kokoro")


def fetch_kokoro(folder: Path = KOKORO) -> None:
    if kokoro_files.is_installed(folder):
        return
    try:
        kokoro_files.install(folder, None)
    except OSError as error:
        # A mirror of the hub may lack the voices, which the model's makers also publish on npm.
        print(f"{error}. Trying the package kokoro-js.")
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["npm", "pack", "--silent", "kokoro-js@1.2.1"], cwd=scratch, check=True)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
                for name in kokoro_files.VOICES.values():
                    voice = package.extractfile(f"package/voices/{name}")
                    Path(scratch, name).write_bytes(voice.read())
            kokoro_files.install(folder, Path(scratch))
