import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pibuzz.core.flow.saved import Saved, boot
from pibuzz.core.settings import NAMES, VOLUME, Settings
from pibuzz.store import schema
from pibuzz.store.history import past_games
from tests.evening import Evening
from tests.store.stores import POINTS, Opened, saved, state_after

FIXTURES = Path(__file__).with_name("fixtures")


def test_there_is_a_real_store_of_each_format():
    formats = range(1, schema.FORMAT + 1)
    assert {p.name for p in FIXTURES.iterdir()} >= {f"format-{n}.sqlite3" for n in formats}


def test_format_1_opens_whole(path):
    shutil.copy(FIXTURES / "format-1.sqlite3", path)
    store = Opened(path)
    assert store.faults == {}
    assert (store.settings[VOLUME], store.settings[NAMES["p1"]]) == (100, "Zoé")
    assert (len(store.saved.played), list(store.saved.seats)) == (6, ["host"])
    games = [(g.summary.game, g.status, g.as_json()["winners"]) for g in past_games(path)]
    assert games == [("quiz", "unfinished", []), ("check", "finished", ["Green", "Yellow"])]

    evening = Evening()
    evening.box.state = boot(store.settings, 0, "later", store.saved)
    evening.do("tap yes; expect phase compose; expect scores 5 0 5; expect bag 99")
    assert (len(evening.game.board), len(evening.game.rack)) == (1, 3)
    evening.take("undo").do("expect phase finder; expect scores 0 0 0")


@pytest.mark.parametrize("game", ["check", "textstory", "quiz"])
def test_format_1_snapshots_of_each_game_still_resume(game):
    script = (Path(__file__).with_name("snapshots") / f"format-1-{game}.txt").read_text()
    assert Evening(script)["phase"] not in ("resume", "choose")


def test_a_game_comes_back_with_its_undo_history(path):
    state = state_after(POINTS)
    saved(path, state)
    assert Opened(path).saved.match == state.match


def test_undoing_the_end_takes_the_game_out_of_the_history(path):
    evening, store = Evening(POINTS), Opened(path)
    store.save([evening.state])
    store.save([evening.take("end").tap("yes").state])
    assert [game.as_json()["winners"] for game in past_games(path)] == [["Red"]]
    assert Opened(path).saved.match is None
    store.save([evening.take("undo").state])
    assert (past_games(path), Opened(path).saved.match) == ([], evening.state.match)


def test_a_save_writes_the_same_however_long_the_game_and_the_history(path):
    evening, store, costs = Evening("start quiz 2"), Opened(path), []
    store.save([evening.state])
    for games in range(2):
        for _ in range(40):
            store.save([evening.tap("p1 yes").state])
        steps = []
        store._file.db.set_progress_handler(lambda steps=steps: steps.append(1), 1)
        store.save([evening.tap("p1 yes").state])
        costs.append(len(steps))
        store._file.db.set_progress_handler(None, 1)
        rows = [(f"old {games} {n}",) for n in range(300)]
        store._file.db.executemany(
            "INSERT INTO games VALUES (NULL, ?, '', 'finished', '', NULL)", rows
        )
    assert costs[1] <= costs[0] + 5


def test_a_change_on_the_box_lasts_until_the_config_file_changes_that_setting(path):
    store = Opened(path, volume=50)
    store.save([replace(Evening().state, settings=Settings({"volume": 20}))])
    assert (Opened(path, volume=50).settings[VOLUME], Opened(path, volume=70).settings[VOLUME]) == (
        20,
        70,
    )


def test_looking_never_creates_or_moves_a_store(path, pibuzz):
    assert (past_games(path), Opened(path).saved, path.exists()) == ([], Saved(), False)
    path.write_bytes(b"nonsense" * 999)
    assert pibuzz("config", "--data-dir", path.parent).exit_code == 0
    assert "not a database" in pibuzz("history", "--data-dir", path.parent).stderr
    assert path.read_bytes() == b"nonsense" * 999
