"""What the box says of the parts that only apt has, and how it keeps apt from a game."""

from pathlib import Path

import pytest

from pibuzz import privileged
from pibuzz.card import news
from pibuzz.card.progress import PROGRESS_FILE
from pibuzz.devices.speech.engine import Engine
from pibuzz.doctor import appliance
from pibuzz.files.folders import Folders
from pibuzz.live import extras
from pibuzz.privileged.lacking import PARTS
from tests.fakes.television import Television
from tests.support.rig import eventually

SYSTEMD = Path(__file__).parents[2] / "systemd"


@pytest.fixture(autouse=True)
def noted(tmp_path, monkeypatch, runtime):
    monkeypatch.setattr(privileged, "LACKING", tmp_path / "lacking")
    monkeypatch.setattr(extras, "LOOK_EVERY", 0.01)
    return privileged.LACKING


@pytest.fixture
def rig(rigs):
    return rigs("audio.device = 'none'\nquiz.target = 2\n", appliance=True)


def notice(rig):
    return rig.box.faults.get(extras.KEY)


def test_the_flag_is_up_from_joining_to_the_podium_and_through_a_pause(rig, runtime):
    flag = runtime / extras.PLAYING
    rig.tap("yes")
    eventually(flag.exists, "the flag")
    rig.score_a_point()
    rig.tap("menu")
    assert (rig["phase"], flag.exists()) == ("menu", True)
    rig.tap("menu p2 yes")
    assert rig["phase"] == "over"
    eventually(lambda: not flag.exists(), "the flag's removal")


def test_what_it_lacks_is_shown_between_games_and_never_spoken(rig, noted):
    noted.write_text("no_wifi voice browser")
    assert not eventually(lambda: notice(rig)).in_full
    assert str(notice(rig).label) == "Names need internet"
    rig.score_a_point()
    eventually(lambda: not notice(rig), "the notice's end")
    assert not any("lacks" in text for text in rig.said if text)


def test_the_browser_is_missed_only_with_a_television(rig, noted, monkeypatch, tmp_path):
    tv = Television(monkeypatch, tmp_path / "tv")
    noted.write_text("no_wifi browser")
    assert str(eventually(lambda: notice(rig)).label) == "TV needs internet"
    tv.plug(False)
    eventually(lambda: not notice(rig), "the notice's end")


def test_a_cause_that_can_be_mended_is_shown_whole_and_goes_with_it(rig, noted):
    noted.write_text("wpa3 voice")
    assert eventually(lambda: notice(rig)).in_full
    assert "WPA2" in str(notice(rig).explanation)
    noted.write_text("complete \n")
    eventually(lambda: not notice(rig), "the notice's end")


@pytest.mark.parametrize("has_espeak", [False, True])
def test_a_silent_name_is_a_fault_only_once_espeak_has_come(rigs, monkeypatch, has_espeak):
    monkeypatch.setattr("shutil.which", lambda _: has_espeak)
    monkeypatch.setattr("pibuzz.live.daemon.Engine", lambda: Engine(["false"]))
    reports = []
    monkeypatch.setattr("pibuzz.live.loop.Loop.report", lambda _, *told: reports.append(told))
    rig = rigs("audio.device = 'none'\nplayers.p2.name = 'Zorglub'\n", appliance=True)
    rig.score_a_point()
    eventually(lambda: "voice" in dict(reports), "the engine's failure")
    assert bool(dict(reports)["voice"]) == has_espeak


def test_the_doctor_gives_the_parts_and_the_cause(noted, tmp_path):
    noted.write_text("password voice browser")
    found = {each.check: each for each in appliance.check(Folders(*[tmp_path] * 4))}["packages"]
    assert found.status == "warn" and "refused the password" in found.fix
    assert "your own names and the TV's browser" in found.detail


def test_the_card_is_told_each_piece_of_news_once_in_its_language(noted, tmp_path):
    (tmp_path / "pibuzz.toml").write_text("language = 'fr'")
    for note in ("failed browser", "failed browser", "complete"):
        noted.write_text(note)
        news.add(tmp_path, "E: No space left\n")
    failure, log, end = (tmp_path / PROGRESS_FILE).read_text().splitlines()
    assert "navigateur" in failure and log == "    E: No space left" and "tout ce" in end


def test_each_part_of_the_list_has_its_words():
    lines = (SYSTEMD / "extras.txt").read_text().splitlines()
    assert [line.split()[0] for line in lines if not line.startswith("#")] == list(PARTS)


def test_the_script_looks_for_the_flag_in_the_units_runtime_folder():
    assert "\nRuntimeDirectory=pibuzz\n" in (SYSTEMD / "pibuzz.service").read_text()
    assert f"\nPLAYING=/run/pibuzz/{extras.PLAYING}\n" in (SYSTEMD / "extras.sh").read_text()
