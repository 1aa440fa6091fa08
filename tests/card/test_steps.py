import json
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pibuzz.card import plan
from pibuzz.card.progress import PROGRESS_FILE
from pibuzz.card.steps import steps
from pibuzz.content.languages import languages
from pibuzz.devices import signs
from pibuzz.files.schema import completed
from pibuzz.privileged.diagnosis import Cause
from pibuzz.screen.drawing import draw
from pibuzz.screen.signs import as_json
from tests.fakes.panel import FakePanel

SYSTEMD = Path(__file__).parents[2] / "systemd"
FRENCH = languages()["fr"]


def test_the_scripts_name_the_steps_that_there_are():
    named = re.findall(r"(?m)^ +step (\w+)", (SYSTEMD / "install.sh").read_text())
    named += re.findall(r"[ {] show (\w+)", (SYSTEMD / "set-up.sh").read_text())
    assert {*named, *Cause} == set(steps(FRENCH))


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("driver", ["ssd1306", "sh1106", "ssd1309"])
def test_a_steps_bytes_light_a_panel_that_was_never_set_up(driver, rotation):
    settings = completed({"screen.driver": driver, "screen.rotate": rotation})
    panel = FakePanel(driver)
    for write in json.loads(as_json(steps(FRENCH), settings))["offline"]["writes"]:
        panel.receive(bytes.fromhex(write))
    wanted = draw(steps(FRENCH)["offline"].screen).image.rotate(rotation)
    assert panel.picture().tobytes() == wanted.tobytes()


@pytest.fixture
def show(tmp_path, monkeypatch):
    monkeypatch.setattr(signs, "STEP_PICTURE", tmp_path / "step")
    (setup := tmp_path / "pibuzz-setup").mkdir()
    (setup / "steps.json").write_bytes(as_json(steps(FRENCH), completed({"screen.driver": "none"})))
    program = runpy.run_path(shutil.copy(SYSTEMD / "show_step.py", setup))

    def run(*arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("os.sync", lambda: None)
            program["main"](*arguments)
        return (tmp_path / PROGRESS_FILE).read_text().splitlines()

    return run


def test_a_failure_comes_with_the_end_of_its_log_and_the_file_stays_small(show, tmp_path):
    (log := tmp_path / "log").write_bytes(b"noise\n" * 999 + b"E: caf\xe9 is down\n")
    assert show("voice")[0].endswith("  Préparation de la voix")
    for _ in range(30):
        lines = show("failed", str(log))
    assert (len(lines), lines[-1]) == (300, "    E: caf\ufffd is down")
    assert "a échoué" in lines[-21]


def test_the_television_has_each_step_until_the_game_has_started(show):
    show("voice")
    assert signs.STEP_PICTURE.read_bytes() == draw(steps(FRENCH)["voice"].screen).image.tobytes()
    show("ready")
    assert not signs.STEP_PICTURE.exists()


def test_the_card_has_all_that_shows_a_step(card):
    plan.apply(plan.plan(folder := card(), "fr"))
    with_no_library = [sys.executable, "-S", "-B", "-E", "-c", "import show_step"]
    subprocess.run(with_no_library, cwd=folder / "pibuzz-setup", check=True)


def test_a_card_whose_steps_are_damaged_still_says_so(show, tmp_path):
    (tmp_path / "pibuzz-setup/steps.json").write_text("{")
    assert show("damaged")[0].endswith("  damaged")
