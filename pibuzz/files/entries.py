"""What people have put in a folder of decks or of questions, apart from the litter."""

import contextlib
import re
from collections.abc import Iterable
from pathlib import Path

from pibuzz.core.validators import tidy
from pibuzz.files.config import FILE_NAME


def entries(*folders: Path | None) -> list[Path]:
    paths: list[Path] = []
    for folder in filter(None, folders):
        with contextlib.suppress(OSError):
            paths += sorted(path for path in folder.iterdir() if not is_passed_over(path.name))
    return paths


def bare_name(file_name: str, suffixes: Iterable[str]) -> str:
    """Without any of those endings, of which Notepad may have left two."""
    return tidy(re.sub(f"(?i)({'|'.join(map(re.escape, suffixes))})+$", "", file_name))


def is_passed_over(name: str) -> bool:
    # macOS leaves "._name" beside each file on an SD card, and Office "~$name".
    litter = (".", "~$", "__macosx", FILE_NAME, "thumbs.db", "desktop.ini")
    return name.lower().startswith(litter) or name.lower().partition(".")[0] == "readme"
