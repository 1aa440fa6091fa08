import gc
import sys
import time

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from pibuzz.devices import gpio


@pytest.fixture
def edges():
    return []


def panel_on(factory, edges):
    return gpio.Panel(factory, {"p1": 5, "p2": 6}, {"p1": 22}, lambda *edge: edges.append(edge))


def test_edges_keep_their_timestamps_and_their_callback_outlives_a_collection(edges):
    panel = panel_on(factory := MockFactory(), edges)
    gc.collect()
    pin = factory.pin(5)
    pin.drive_low()
    assert edges == [("p1", True, pin._last_change)]
    assert (pin.pull, pin.bounce, panel.closed_buttons()) == ("up", None, ["p1"])


def test_a_timestamp_from_the_wall_clock_is_replaced(edges):
    _panel = panel_on(factory := MockFactory(), edges)
    before = time.monotonic()
    factory.pin(5).when_changed(time.time(), 0)
    assert before <= edges[0][2] <= time.monotonic()


def test_a_contact_that_ended_before_its_level_was_read_still_counts(edges):
    _panel = panel_on(factory := MockFactory(), edges)
    first = time.monotonic() - 0.01
    for ticks, level in ((first, 1), (first + 0.002, 0), (first + 0.009, 1)):
        factory.pin(5).when_changed(ticks, level)
    assert [closed for _, closed, _ in edges] == [True, False, True, False]
    assert edges[0][2] == first


def test_lamps_are_optional_and_mock_pins_do_not_grow(edges):
    panel = panel_on(factory := MockFactory(), edges)
    for _ in range(50):
        panel.light([])
        panel.light(["p1", "p2"])
    assert (factory.pin(22).state, len(factory.pin(22).states)) == (True, 1)


@pytest.mark.parametrize(
    ("error", "advice"),
    [("GPIO busy", "systemctl stop pibuzz"), ("Failed to add edge detection", "python3-rpi-lgpio")],
)
def test_a_pin_that_cannot_be_had_is_explained(edges, error, advice):
    class Refusing(MockPin):
        def _enable_event_detect(self):
            raise RuntimeError(error)

    with pytest.raises(gpio.PinsUnavailable, match=f"GPIO5.*{advice}"):
        panel_on(MockFactory(pin_class=Refusing), edges)


def test_run_never_falls_back_to_mock_pins(monkeypatch, pibuzz):
    for module in ("lgpio", "RPi", "RPi.GPIO"):
        monkeypatch.setitem(sys.modules, module, None)
    result = pibuzz("run", GPIOZERO_PIN_FACTORY="mock")
    assert result.exit_code == 1
    for advice in ("apt install python3-lgpio", "python3-rpi-lgpio", "pibuzz sim"):
        assert advice in result.stderr
