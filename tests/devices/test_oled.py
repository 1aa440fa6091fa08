import pytest

from pibuzz.devices.oled import Oled, ScreenUnavailable
from pibuzz.doctor.hands_on import pattern
from tests.fakes.bus import FakeBus

PICTURE = pattern("test")


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("chip", ["ssd1306", "sh1106", "ssd1309"])
def test_the_real_driver_puts_the_picture_on_the_panel(monkeypatch, chip, rotation):
    monkeypatch.setattr("smbus2.SMBus", bus := FakeBus(chip))
    oled = Oled(chip, 1, 0x3C, rotation)
    oled.show(PICTURE)
    assert bus.panel.picture().tobytes() == PICTURE.rotate(rotation).tobytes()
    bus.put_back()
    oled.show(PICTURE, set_up_again=True)
    assert bus.panel.picture().tobytes() == PICTURE.rotate(rotation).tobytes()


@pytest.mark.parametrize(("chip", "driver"), [("sh1106", "ssd1306"), ("ssd1309", "sh1106")])
def test_the_doctors_pattern_shows_a_wrong_driver(monkeypatch, chip, driver):
    monkeypatch.setattr("smbus2.SMBus", bus := FakeBus(chip))
    Oled(driver, 1, 0x3C).show(PICTURE)
    seen = bus.panel.picture()
    assert not all(seen.getpixel((x, y)) for x in (0, 127) for y in range(64))


def test_an_absent_panel_leaks_nothing(bus):
    bus.pull()
    oled = Oled("ssd1306", 1, 0x3C)
    for _ in range(3):
        with pytest.raises(ScreenUnavailable, match="0x3C"):
            oled.show(PICTURE)
    assert bus.open_handles == 0
