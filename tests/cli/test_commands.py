import csv
import json
import shutil
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory

from pibuzz.core.input.debounce import Edge
from pibuzz.core.settings import Settings
from pibuzz.devices import gpio, speaker
from pibuzz.doctor import checks, hands_on
from pibuzz.files.loading import built_in_library
from pibuzz.store.store import Store
from pibuzz.wiring import HEADER_PINS
from tests.support.evening import Evening

ROOT = Path(__file__).parents[2]


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/store/fixtures/format-1.sqlite3", tmp_path / "data/pibuzz.sqlite3")


def test_config_prints_the_file_and_the_changes_made_on_the_box(pibuzz, tmp_path, stored):
    (tmp_path / "c.toml.txt").write_text("quiz.target = 7")
    printed = pibuzz("config", "--config", tmp_path / "c.toml", LANG="fr_FR").stdout
    assert all(
        f"\n{line}\n" in printed for line in ('language = "fr"', "target = 7", "volume = 100")
    )


@pytest.mark.parametrize("command", ["config", "run", "sim", "wiring"])
def test_a_bad_config_is_one_line(pibuzz, tmp_path, command):
    (tmp_path / "c.toml").write_text("volum = 1")
    result = pibuzz(command, "--config", tmp_path / "c.toml")
    expected = 'Error: c.toml: unknown key "volum": did you mean volume?\n'
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", expected)


def test_every_module_that_is_a_command_is_listed_and_a_typo_is_refused(pibuzz):
    listed = pibuzz("--help").stdout.partition("Commands:")[2].split()
    modules = {path.stem for path in (ROOT / "pibuzz/cli").glob("[a-z]*.py")}
    helpers = {"address_prompt", "options", "play", "questions_voice", "serving"}
    assert modules - helpers | {"run", "sim", "party"} <= set(listed)
    assert pibuzz("options").exit_code == pibuzz("wirng").exit_code == 2


def test_history_in_three_forms(pibuzz, stored):
    assert "Give Me Five (pairs), won by Green + Yellow: Zoé + Blue 6" in pibuzz("history").stdout
    first, second = json.loads(pibuzz("history", "--json").stdout)
    assert (first["winners"], second["status"]) == (["Green", "Yellow"], "unfinished")
    assert pibuzz("history", "--csv").stdout_bytes.startswith(b"\xef\xbb\xbfnumber,")
    rows = list(
        csv.DictReader(pibuzz("history", "--csv").stdout_bytes.decode("utf-8-sig").splitlines())
    )
    assert rows[0]["scores"] == "Zoé + Blue 6, Green + Yellow 12"


def test_a_name_is_never_a_formula(pibuzz, tmp_path):
    evening = Evening(
        'set players.p1.name "=1;=2"; set quiz.target 1; start quiz 2; tap p1; tap yes'
    )
    with closing(
        Store(tmp_path / "data/pibuzz.sqlite3", Settings(), built_in_library(), print)
    ) as store:
        store.load()
        store.save([evening.state])
    (row,) = csv.DictReader(
        pibuzz("history", "--csv").stdout_bytes.decode("utf-8-sig").splitlines()
    )
    assert (row["winners"], row["scores"]) == ("'=1;'=2", "'=1;'=2 1, Blue 0")


def test_themes_list_prints_only_themes_on_stdout(pibuzz, tmp_path):
    (tmp_path / "d.txt").write_text("Themes\nRed, green or blue\n\nÉté\nété\n")
    result = pibuzz("themes", "list", tmp_path / "d.txt")
    assert (result.exit_code, result.stdout) == (0, "Red, green or blue\nÉté\n")
    assert len(result.stderr.splitlines()) == 3
    assert len(pibuzz("themes", "list").stdout.splitlines()) == 210


def test_the_header_table_agrees_with_gpiozeros():
    header = MockFactory().board_info.headers["J8"].pins
    assert [header[pin].name for pin in HEADER_PINS] == [f"GPIO{n}" for n in range(28)]
    assert [header[pin].name for pin in (1, 2, 9, 14, 20, 25, 39)] == ["3V3", "5V", *["GND"] * 5]


@pytest.mark.parametrize("build", ["minimal", "full"])
def test_the_committed_wiring_is_in_step_with_the_default_pins(pibuzz, build):
    config = ["--config", ROOT / "wiring/minimal.toml"] if build == "minimal" else []
    assert pibuzz("wiring", *config).stdout == (ROOT / f"wiring/{build}-pins.md").read_text()
    source = pibuzz("wiring", "--wireviz", *config, *["--long-cables"] * (build == "full"))
    assert source.stdout == (ROOT / f"wiring/{build}.yml").read_text()
    drawing = (ROOT / f"wiring/{build}.svg").read_text()
    for row in pibuzz("wiring", *config).stdout.splitlines()[2:]:
        pin, signal = (cell.strip() for cell in row.split("|")[1:3])
        assert f":{pin}:{signal}<" in drawing


def test_the_minimal_build_needs_no_config(pibuzz):
    minimal = pibuzz("wiring", "--config", ROOT / "wiring/minimal.toml").stdout.splitlines()[2:]
    full = {" ".join(row.split()) for row in pibuzz("wiring").stdout.splitlines()}
    assert {" ".join(row.split()) for row in minimal} < full


def test_long_cables_add_to_the_drawing_and_are_refused_for_the_table(pibuzz):
    assert "Pull-ups" not in pibuzz("wiring", "--wireviz").stdout
    refused = pibuzz("wiring", "--long-cables")
    assert refused.exit_code == 2 and "needs --wireviz" in refused.stderr


def findings(result):
    return {check["check"]: check for check in json.loads(result.stdout)["checks"]}


def test_the_doctor_gives_a_fix_for_each_failure(pibuzz, monkeypatch, bus):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setitem(sys.modules, "RPi", None)
    monkeypatch.setattr(speaker, "outputs", lambda wanted: [])
    bus.address = 0x3D
    result = pibuzz("doctor", "--json")
    failed = {
        name: each["fix"] for name, each in findings(result).items() if each["status"] == "fail"
    }
    assert (result.exit_code, set(failed)) == (1, {"gpiochip", "screen", "audio", "pins"})
    assert all(failed.values()) and failed["screen"] == "set screen.address = 0x3d"


def test_the_doctor_leaves_the_pins_to_a_running_service(pibuzz, monkeypatch):
    monkeypatch.setattr(checks, "service_is_running", lambda: True)
    assert "systemctl stop pibuzz" in findings(pibuzz("doctor", "--json"))["pins"]["fix"]


def test_the_doctor_names_the_group_of_a_device_that_may_not_be_opened(monkeypatch, tmp_path):
    (tmp_path / "i2c-1").touch()
    monkeypatch.setattr("os.access", lambda *_: False)
    assert ["i2c" in each.fix for each in checks.permissions(Settings(), tmp_path)] == [
        False,
        True,
        False,
    ]


def test_the_doctor_passes_a_sound_box_after_trying_each_button(pibuzz, monkeypatch, tmp_path, bus):
    import miniaudio

    factory, light = MockFactory(), gpio.Panel.light
    pins = {"p1": 5, "p2": 6, "yes": 16, "no": 17, "menu": 4}

    def press_when_asked(panel, buttons):
        light(panel, buttons)
        for button in buttons:
            factory.pin(pins[button]).drive_low()
            threading.Timer(0.03, factory.pin(pins[button]).drive_high).start()

    monkeypatch.setattr(gpio, "open_factory", lambda backend: factory)
    monkeypatch.setattr(gpio.Panel, "light", press_when_asked)
    monkeypatch.setattr(
        speaker, "outputs", lambda _: [speaker.Output("USB", miniaudio.Backend.NULL)]
    )
    monkeypatch.setattr("pibuzz.doctor.hands_on._PATTERN_LASTS", 0)
    (config := tmp_path / "c.toml").write_text("[pins]\nbackend = 'mock'\nplayers = [5, 6]")
    result = pibuzz("doctor", "--json", "--tests", "--config", config)
    assert result.exit_code == 0
    assert {f"button {button}" for button in pins} < set(findings(result))
    assert "SH1106" in result.stderr and "the speaker works" in result.stderr


@pytest.mark.parametrize(
    ("edges", "status", "detail"),
    [
        ([(0, "p1"), (400, "p1"), (2_500, "p1"), (90_000, "p1")], "ok", "2.50 ms of bounce"),
        ([(0, "p1"), (90_000, "p1"), (99_000, "p1"), (105_000, "p1")], "warn", "15.00 ms"),
        ([(0, "p2")], "fail", "p2 answered instead"),
        ([], "fail", "no press"),
    ],
)
def test_the_doctor_measures_the_bounce(edges, status, detail):
    finding = hands_on.judge("p1", 5, [Edge(at, button, True) for at, button in edges])
    assert (finding.status, detail in finding.detail) == (status, True)
