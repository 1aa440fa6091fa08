"""The files of the pages: the shared ones, and those in each game's `page` folder."""

import json
from functools import cache
from pathlib import Path

from pibuzz import games

_FOLDERS = {  # by their paths under /static
    "": Path(__file__).with_name("static"),
    **{f"games/{name}/": Path(games.__file__).parent / name / "page" for name in games.GAMES},
}
# Not from the system's table, which on Windows often calls JavaScript plain text.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".mp4": "video/mp4",
    ".txt": "text/plain",
}


def static_files(simulator: bool) -> dict[str, bytes]:
    files = {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for prefix, folder in _FOLDERS.items()
        for path in folder.rglob("*")
        if path.suffix in TYPES and (simulator or not path.name.startswith("sim."))
    }
    # As one sheet, so that a page asks for any picture by its name alone.
    sheets = b"".join(files.pop(f"{prefix}art.svg", b"") for prefix in _FOLDERS)
    return {**files, "art.svg": b'<svg xmlns="http://www.w3.org/2000/svg">%b</svg>' % sheets}


def has_a_page(game: str) -> bool:
    return (_FOLDERS[f"games/{game}/"] / "scenes.js").exists()


@cache
def labels() -> dict[str, str]:
    """In English, by their keys."""
    paths = sorted(path for folder in _FOLDERS.values() for path in folder.rglob("labels.json"))
    return {key: text for path in paths for key, text in json.loads(path.read_bytes()).items()}
