"""What ships with the box: theme decks, translations, fonts, pictures and tables."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def of_each_game(file: str) -> list[Path]:
    """That file of each game's folder that has one."""
    return sorted(FOLDER.parent.glob(f"games/*/{file}"))
