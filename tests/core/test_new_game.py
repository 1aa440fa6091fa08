"""The manual's example of a game is added to a copy of the package, and played."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pibuzz
from pibuzz.core.buttons import PLAYERS
from pibuzz.games import GAMES
from pibuzz.web.link import Snapshot
from pibuzz.web.messages import for_seats
from tests.support.evening import Evening
from tests.support.players import play_on

PACKAGE = Path(pibuzz.__file__).parent
EXAMPLE = re.search("```python\n(.*?)```", (PACKAGE.parent / "docs/new-game.md").read_text(), re.S)[
    1
]
PICKS = "\n".join(f"phone {seat} {('heads', 'tails')[at % 2]}" for at, seat in enumerate(PLAYERS))


def test_it_needs_only_its_folder_and_its_name_in_the_list(tmp_path):
    games = shutil.copytree(PACKAGE, tmp_path / "pibuzz", copy_function=os.symlink) / "games"
    (games / "coin").mkdir()
    (games / "coin/__init__.py").write_text(EXAMPLE)
    listed = (games / "__init__.py").read_text().replace("(Check,", "(Coin, Check,")
    (games / "__init__.py").unlink()
    (games / "__init__.py").write_text(f"from pibuzz.games.coin import Coin\n{listed}")
    (tmp_path / "script").write_text(
        f"edition 2\nset coin.tosses 2\nstart coin 24 pairs\n{PICKS}\npower-cut\ntap yes\nwait 1\n"
        f"tap yes\nexpect scores{' 1' * 12}\nmenu undo\nexpect scores{' 0' * 12}\ntap yes\n"
        f"wait 1\n{PICKS}\ntap yes\nexpect phase over\nexpect scores{' 2' * 12}\n"
    )
    command = [sys.executable, "-B", "-m", "pibuzz", "replay", "script", "--frames", "frames"]
    played = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")
    assert "Heads or tails?" in played.stdout


@pytest.fixture
def evening(monkeypatch):
    exec(EXAMPLE, example := {})
    monkeypatch.setitem(GAMES, "coin", example["Coin"])
    monkeypatch.setattr("pibuzz.store.store.Store.save", lambda *_: True)  # it knows no coin.tosses
    return Evening("start coin 24", edition=2)


def phone(evening, *seats):
    return for_seats(Snapshot(evening.state, evening.display, evening.box.library, (), ""), seats)


def test_24_answers_to_the_same_state_all_count_and_none_counts_twice(evening):
    shown = {seat: phone(evening, seat, "host") for seat in PLAYERS}
    assert [choice["label"] for choice in shown["p24"]["choices"]] == ["Heads", "Tails"]
    evening.send("host", "correct", "p1", 1)
    for seat in PLAYERS:
        assert not evening.send(seat, "heads", prompt=shown[seat]["prompt"]).refusals
    assert evening.game.picks == dict.fromkeys(PLAYERS, "heads")
    evening.tap("yes")
    late = evening.send("p1", "tails", prompt=shown["p1"]["prompt"])
    assert (late.refusals, evening.game.picks) == (["Not done: the box had already moved on."], {})


def test_the_players_answers_do_not_outdate_the_hosts(evening):
    shown = phone(evening, "host")["prompt"]
    evening.send("p1", "heads").send("host", "yes", "picking", prompt=shown)
    assert evening["turn"] == 2


def test_the_tests_own_players_finish_a_game_that_they_do_not_know(evening):
    play_on(evening)
    assert evening["phase"] == "over" and any(evening["scores"])
