from pathlib import Path

import pytest

from tests.pretend_pi.guest import pi, saves


@pytest.fixture(scope="module", autouse=True)
def a_box_with_settings_and_a_game():
    pi.CONFIG.write_text("language = 'en'\n[quiz]\nright = 3\n")
    pi.sh("systemctl restart pibuzz")
    pi.start_a_quiz("p1", "p2")
    pi.tap("p2", "yes")
    pi.wait_for(lambda: (game := saves.saved_game()) and game.scores == (0, 3), "the score")


def test_running_the_installer_again_keeps_settings_and_saves():
    before = pi.CONFIG.read_text(), saves.holdings(), pi.sh(f"cat {pi.BOOT}/config.txt")
    pi.sh(pi.INSTALLER)
    assert pi.service("ActiveState") == "active"
    after = pi.CONFIG.read_text(), saves.holdings(), pi.sh(f"cat {pi.BOOT}/config.txt")
    assert after == before
    assert len(list(Path("/opt/pibuzz").glob("venv-*"))) == 1


def test_uninstalling_removes_the_program_and_keeps_settings_and_saves():
    installed = ("/opt/pibuzz", "/etc/systemd/system/pibuzz.service", "/usr/local/bin/pibuzz")
    pi.sh(f"{pi.INSTALLER} --uninstall")
    assert not any(Path(path).exists() for path in installed)
    assert pi.service("ActiveState") == "inactive"
    assert "pibuzz" not in pi.sh(f"cat {pi.BOOT}/config.txt")
    assert pi.CONFIG.exists()
    assert saves.saved_game().scores == (0, 3)
