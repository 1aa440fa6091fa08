"""Whatever breaks, the game goes on; what comes back works again; and the fault is told."""

import sys
import time

import pytest

from pibuzz.audio.mixer_process import handle
from pibuzz.devices.speech.engine import Engine
from pibuzz.screen.drawing import frame
from tests.fakes import mixer_worker
from tests.fakes.panel import FakePanel
from tests.support.rig import QUIET, STAND_IN_SPEECH, eventually


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("pibuzz.live.outputs.SCREEN_REFRESH", 0.1)


def shows_the_view(rig, bus):
    return bus.panel.picture().tobytes() == frame(rig.display).tobytes()


@pytest.mark.parametrize("absent_at_start", [True, False])
def test_the_oled_absent_or_pulled_and_put_back(rigs, bus, absent_at_start):
    if absent_at_start:
        bus.pull()
    rig = rigs()
    if not absent_at_start:
        eventually(lambda: shows_the_view(rig, bus))
        bus.pull()
    eventually(lambda: "screen" in rig.box.faults)
    rig.score_a_point()
    bus.put_back()
    eventually(lambda: not rig.box.faults and shows_the_view(rig, bus))
    assert rig.said.count("I cannot find my screen. Play on by ear.") == 1
    assert bus.open_handles == 1


def test_an_oled_that_lost_power_between_two_frames_comes_back(rigs, bus):
    rig = rigs()
    eventually(lambda: shows_the_view(rig, bus))
    bus.put_back()
    eventually(lambda: shows_the_view(rig, bus))
    assert (rig.box.faults, bus.panel.times_turned_off) == ({}, 0)


def test_the_speaker_absent_then_lost_without_a_word_and_back(rigs, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(handle, "WORKER", mixer_worker.COMMAND)
    plug = tmp_path / "plugged in"
    rig = rigs(f"audio.device = '{tmp_path}'")
    for _ in range(2):
        plug.unlink(missing_ok=True)
        eventually(lambda: "speaker" in rig.box.faults)
        assert rig.display.screen.alert or rig.display.screen.warning
        rig.score_a_point()
        plug.touch()
        eventually(lambda: not rig.box.faults)
    assert caplog.text.count("No sound: no sound card was found") == 2
    assert f"The speaker {tmp_path} has stopped." in caplog.text


def test_a_speech_engine_that_hangs_is_replaced(rigs, monkeypatch, tmp_path, caplog):
    (hung := tmp_path / "hung").touch()
    worker = (
        f"import os, time\nif os.path.exists({str(hung)!r}): time.sleep(600)\n{STAND_IN_SPEECH}"
    )
    monkeypatch.setattr(
        "pibuzz.live.daemon.Engine", lambda: Engine([sys.executable, "-c", worker], 0.5)
    )
    monkeypatch.setattr("pibuzz.live.sound.VOICE_RETRY", 0.1)
    rig = rigs(QUIET + "voice.engine = 'pyttsx3'")
    rig.score_a_point()
    eventually(lambda: "voice" in rig.box.faults)
    hung.unlink()
    while rig.box.faults:  # in a burst of presses, no name would be asked of the engine
        assert not rig.box.state.game.over
        rig.tap("yes")
        time.sleep(0.2)
    assert caplog.text.count("gave no answer") == 1


def test_a_jammed_button(rigs):
    rig = rigs()
    rig.buttons["p9"].drive_low()
    rig.skip(1)
    rig.skip(10)
    rig.score_a_point()
    assert rig.said.count("The Pink button is stuck.") == 1


def test_an_error_in_a_pin_callback_stays_there(rigs, monkeypatch, caplog):
    rig = rigs()
    with monkeypatch.context() as broken:
        broken.setattr("pibuzz.live.loop.Edge", None)
        rig.buttons["p2"].drive_low()  # would raise here, as it would in lgpio's thread
        rig.buttons["p2"].drive_high()
    rig.score_a_point()
    assert caplog.text.count("An edge of p2 was lost") == 1


@pytest.mark.parametrize("jump", [3600, -3600])
def test_the_wall_clock_jumping_an_hour(rigs, monkeypatch, jump):
    rig = rigs()
    rig.start("check", 2, "shared")
    rig.tap("yes")
    rig.reach("search")
    wall, wall_ns = time.time, time.time_ns
    monkeypatch.setattr(time, "time", lambda: wall() + jump)
    monkeypatch.setattr(time, "time_ns", lambda: wall_ns() + jump * 10**9)
    rig.skip(1)
    assert rig.display.screen.clock.left > 20
    rig.tap("p1")
    rig.reach("verdict")


@pytest.mark.parametrize("chip", ["ssd1306", "sh1106", "ssd1309"])
def test_a_game_that_waits_dims_the_panel_until_the_next_press(rigs, bus, chip):
    bus.panel = FakePanel(chip)
    rig = rigs(f"{QUIET}screen.driver = '{chip}'")
    rig.start("quiz", 2, "solo")
    eventually(lambda: shows_the_view(rig, bus))
    bright = bus.panel.contrast
    rig.skip(311)
    eventually(lambda: bus.panel.contrast < bright / 8 and shows_the_view(rig, bus))
    rig.tap("p1")
    eventually(lambda: bus.panel.contrast == bright and shows_the_view(rig, bus))
    assert bus.panel.times_turned_off == 0


@pytest.mark.parametrize("part", ["Lamps", "Sounds", "Painter", "Page"])
def test_an_output_that_raises_stops_neither_the_game_nor_the_other_outputs(rigs, part, caplog):
    rig = rigs()
    outputs = rig.daemon.loop.outputs
    outputs.append(outputs.pop(outputs.index(rig)))  # the rig sees only what gets past the fault
    next(each for each in outputs if type(each).__name__ == part).update = lambda *_: 1 / 0
    rig.score_a_point()
    assert (caplog.text.count("ZeroDivisionError"), list(rig.box.faults)) == (1, ["output"])


def test_a_screen_that_cannot_be_worked_out_does_not_stop_the_game(rigs, monkeypatch):
    rig = rigs()
    monkeypatch.setattr("pibuzz.flow.box.display", lambda *_: 1 / 0)
    rig.score_a_point()
    assert rig.display.screen.alert


def test_an_idle_screen_is_turned_off_and_a_press_wakes_it(rigs, bus):
    rig = rigs()
    eventually(lambda: shows_the_view(rig, bus))
    rig.skip(301)
    eventually(lambda: not bus.panel.on)
    rig.tap("p1")
    eventually(lambda: bus.panel.on and shows_the_view(rig, bus))


def test_a_port_that_is_taken_stops_only_the_page(rigs):
    first = rigs(simulator=True)
    rig = rigs(f"{QUIET}[page]\nenabled = true\nhost = '127.0.0.1'\nport = {first.port}")
    eventually(lambda: "page" in rig.box.faults)
    rig.score_a_point()


def test_stopping_saves_and_leaves_the_lamps_off_and_the_screen_blank(rigs, bus):
    rig = rigs()
    rig.start("check", 2, "shared")
    rig.tap("yes")
    rig.reach("search")
    rig.skip(20)
    lamp_states = []
    rig.lamps["p1"]._set_state = lamp_states.append
    rig.stop()
    assert (lamp_states, bus.panel.on, bus.open_handles) == ([False], False, 0)
    again = rigs()
    again.tap("yes")
    assert again["phase"] == "search"
    assert 5 < again.display.screen.clock.left <= 25
