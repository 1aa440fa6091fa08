"""The real daemon, with a disk or a store that lets it down."""

import threading

import pytest

from pibuzz.store.history import past_games
from pibuzz.store.writer import Writer
from tests.rig import PATIENCE, eventually


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("pibuzz.live.saver.SAVE_RETRY", 0.1)


def test_a_disk_that_fails_and_recovers_loses_no_game(rigs, tmp_path):
    (in_the_way := tmp_path / "disk").touch()
    rig = rigs(data=in_the_way / "data")
    eventually(lambda: "disk" in rig.box.faults)
    rig.score_a_point()
    rig.score_a_point()
    assert rig.display.screen.alert or rig.display.screen.warning == "Not saving"
    in_the_way.unlink()
    eventually(lambda: not rig.box.faults)
    assert [game.status for game in past_games(rig.folders.store)] == ["unfinished"]


def test_a_save_that_is_stuck_delays_no_slap(rigs, monkeypatch):
    rig = rigs()
    rig.score_a_point()
    stuck, freed, write = threading.Event(), threading.Event(), Writer.write

    def on_a_stuck_disk(*arguments):
        stuck.set()
        freed.wait()
        return write(*arguments)

    monkeypatch.setattr(Writer, "write", on_a_stuck_disk)
    try:
        rig.tap("p2 yes")
        assert stuck.wait(PATIENCE)
        rig.tap("p1")  # a tap waits for the loop, and fails if the loop is waiting for the disk
        assert [button for button, pin in rig.lamps.items() if pin.state] == ["p1"]
    finally:
        freed.set()
    rig.stop()
    assert rigs()["scores"] == [0, 2]


@pytest.mark.parametrize("in_the_lock", [b"", b"x", b"junk" * 999], ids=len)
def test_a_second_box_on_the_same_saves_plays_and_leaves_them_alone(rigs, tmp_path, in_the_lock):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/pibuzz.lock").write_bytes(in_the_lock)
    first = rigs()
    first.score_a_point()
    second = rigs()
    second.start("check", 4, "pairs")
    assert str(second.box.faults["owner"].label) == "Not saving"
    first.stop()
    second.stop()
    again = rigs()
    assert (again["phase"], again["scores"], again.box.faults) == ("resume", [0, 1], {})
