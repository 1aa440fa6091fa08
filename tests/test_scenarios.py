from pathlib import Path

import pytest
from click.testing import CliRunner

from pibuzz.cli import main

SCENARIOS = sorted(Path(__file__).with_name("scenarios").glob("*.txt"))


@pytest.mark.parametrize("locale", ["en_GB.UTF-8", "fr_FR.UTF-8"])
@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(scenario, locale):
    result = CliRunner().invoke(main, ["replay", str(scenario)], env={"LANG": locale})
    assert (result.exit_code, result.stderr) == (0, "")
