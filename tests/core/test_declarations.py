"""A game declares what is its own, and nothing outside it names it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import pibuzz
from pibuzz.core.kit.rulebook import SKIP_ACTION, VERDICT
from pibuzz.core.kit.themes import CHANGE_THEME
from pibuzz.games import GAMES

SOURCE = Path(pibuzz.__file__).parent


@pytest.mark.parametrize("name", GAMES)
def test_no_module_outside_the_games_names_a_game_or_one_of_its_rulings(name):
    rulebook = GAMES[name].rulebook
    own = {name, *(each.name for each in (*rulebook.rulings, *rulebook.tones))}
    own -= {SKIP_ACTION, VERDICT.name, CHANGE_THEME.name}  # the kit's
    pattern = re.compile(f'"({"|".join(own)})"')
    # The doctor has checks of its own, and nmcli a command that is called "show".
    outside = [
        path
        for path in SOURCE.rglob("*.py")
        if not {"games", "doctor", "privileged"}.intersection(path.parts)
    ]
    naming = [
        f"{path.name}: {line}"
        for path in outside
        for line in path.read_text().splitlines()
        if pattern.search(line.partition('"""')[0])
    ]
    assert naming == []


def test_an_unknown_sound_is_a_type_error(tmp_path):
    (game := tmp_path / "game.py").write_text(
        "from pibuzz.core.kit import tones\n"
        "from pibuzz.core.kit.context import StepContext\n"
        "def cheer(ctx: StepContext) -> None:\n"
        "    ctx.sound(tones.WIN)\n"
        "    ctx.sound('applause')\n"
        "    ctx.sound(tones.APPLAUSE)\n"
    )
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, game]
    found = subprocess.run(command, capture_output=True, text=True, cwd=SOURCE.parent).stdout
    assert re.findall(r"game.py:(\d+): error", found) == ["5", "6"]
