from pathlib import Path

from tests.pretend_pi.guest import pi

VOICE = Path("/var/cache/pibuzz/voice")


def test_the_installer_brings_up_the_shipped_unit():
    output = pi.sh(pi.INSTALLER)

    assert "Voice cache (en)" in output
    assert not any(VOICE.iterdir()), "the pack leaves nothing to render"
    assert (pi.service("ActiveState"), pi.service("UnitFileState")) == ("active", "enabled")
    pi.sh("cmp /etc/systemd/system/pibuzz.service /tmp/checkout/systemd/pibuzz.service")
    assert "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000" in pi.sh(
        f"cat {pi.BOOT}/config.txt"
    )


def test_the_service_is_not_root_and_is_confined():
    assert pi.sh(f"stat -c %U /proc/{pi.service('MainPID')}/") == "pibuzz"
    pi.sh("systemd-analyze security --threshold=25 pibuzz")
    assert "network" not in pi.service("After") + pi.service("Wants")


def test_the_page_is_off_until_it_is_turned_on():
    listening = [row for row in Path("/proc/net/tcp").read_text().splitlines() if " 0A " in row]
    assert (pi.service("ActiveState"), listening) == ("active", [])


def test_the_doctor_sees_that_the_service_holds_the_pins():
    assert "the pibuzz service holds the pins" in pi.sh("pibuzz doctor", check=False)
