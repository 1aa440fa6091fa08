from pathlib import Path

from tests.pretend_pi.guest import pi


def test_running_the_installer_again_keeps_settings_and_saves():
    before = pi.CONFIG.read_text(), pi.saved_game()["scores"], pi.sh(f"cat {pi.BOOT}/config.txt")
    pi.sh(pi.INSTALLER)
    assert pi.service("ActiveState") == "active"
    after = pi.CONFIG.read_text(), pi.saved_game()["scores"], pi.sh(f"cat {pi.BOOT}/config.txt")
    assert after == before
    assert len(list(Path("/opt/pibuzz").glob("venv-*"))) == 1


def test_uninstalling_removes_the_program_and_keeps_settings_and_saves():
    installed = "opt/pibuzz etc/systemd/system/pibuzz.service usr/local/bin/pibuzz"
    pi.sh(f"tar -C / -cf /tmp/installed.tar {installed}")
    pi.sh(f"{pi.INSTALLER} --uninstall")
    assert not any(Path("/", path).exists() for path in installed.split())
    assert pi.service("ActiveState") == "inactive"
    assert "pibuzz" not in pi.sh(f"cat {pi.BOOT}/config.txt")
    assert pi.CONFIG.exists()
    assert pi.saved_game()["scores"] == [1, 1]
