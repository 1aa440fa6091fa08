"""The locked libraries that a Pi needs to play. pip fetches each once, and the cache keeps it."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pibuzz.card import program
from pibuzz.core.text import Refused
from pibuzz.files.text import in_file, reason

LOCK = "wheels.lock"
_AT_ONCE = 4
_WRONG_HASH = "DO NOT MATCH THE HASHES"


class Unreachable(Exception):
    """pip could not fetch a wheel, and says why."""


class Wheel(NamedTuple):
    name: str
    sha256: str
    python: str  # one that can use it

    def read_from(self, folders: Iterable[Path]) -> bytes | None:
        """A damaged copy counts as none."""
        for folder in folders:
            with suppress(OSError):
                data = (folder / self.name).read_bytes()
                if hashlib.sha256(data).hexdigest() == self.sha256:
                    return data
        return None


def locked(machine: str) -> list[Wheel]:
    """For every Python, since the boot partition does not tell its release."""
    rows = (line.split() for line in program.scripts()[LOCK].decode().splitlines())
    return [
        Wheel(name, sha256, pythons.split(",")[0])
        for _, machines, pythons, name, sha256 in (row for row in rows if row[0] == "box")
        if machine in machines.split(",")
    ]


def fetch(wheels: Sequence[Wheel], cache: Path) -> Iterator[Wheel]:
    """Yields each one when it is in the cache."""
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            yield from pool.map(lambda wheel: _fetch(wheel, cache), wheels)
    except OSError as error:
        cause = Refused("{why}: name another folder with --cache-dir", why=reason(error))
        raise in_file(cache, cause) from None


def _fetch(wheel: Wheel, cache: Path) -> Wheel:
    project, version, *_, platforms = wheel.name.removesuffix(".whl").split("-")
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        wanted = Path(scratch, "wanted.txt")
        wanted.write_text(f"{project}=={version} --hash=sha256:{wheel.sha256}\n")
        command = [sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-input"]
        command += ["--disable-pip-version-check", "--retries=2"]
        command += ["--no-deps", "--only-binary=:all:"]
        command += [f"--platform={each}" for each in platforms.split(".")]
        command += [f"--python-version={wheel.python}", "--dest", scratch, "-r", str(wanted)]
        done = subprocess.run(command, capture_output=True, errors="replace", check=False)
        if done.returncode and _WRONG_HASH not in done.stderr:
            raise Unreachable(done.stderr.strip().rpartition("\n")[2])
        if wheel.read_from([Path(scratch)]) is None:
            cause = Refused(
                "the download is not the file that was tested, so the card was left alone. "
                "Try again, on another network or with another index for pip"
            )
            raise in_file(wheel.name, cause)
        os.replace(Path(scratch, wheel.name), cache / wheel.name)
    return wheel
