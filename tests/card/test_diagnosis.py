"""The pretend Pi's `offline` stage has the real NetworkManager. These rows are in its form."""

import subprocess
import sys

import pytest

from pibuzz.card import program
from pibuzz.privileged import diagnosis
from pibuzz.privileged.diagnosis import Cause, diagnose

HASHED = "0f" * 32


def ended(state, reason, device="wlan0"):
    change = f"state change: config -> {state} (reason '{reason}', managed-type: 'full')"
    return f"<info>  [1.0] device ({device}): {change}\n"


REFUSED = ended("failed", "no-secrets")


@pytest.fixture
def pi(monkeypatch):
    def have(route="", radio="enabled", heard="WPA2:my: home", key=HASHED, log="", **others):
        wifi, mode = others.get("wifi", "disconnected:wlan0:"), others.get("mode", "infrastructure")
        answers = {
            "default": route,
            "--boot": log,
            "TYPE,STATE,DEVICE,CON-UUID": f"wifi:{wifi}\nloopback:connected (externally):lo:0\n"
            "bt:disconnected:AA:BB:CC:00:11:22:\n"
            f"ethernet:{others.get('cable', 'unavailable')}:eth0:",
            "TYPE,UUID": "loopback:0\n" + ("802-11-wireless:1" if key else ""),
            "uuid": f"802-11-wireless.ssid:my: home\n802-11-wireless.mode:{mode}\n"
            f"802-11-wireless-security.psk:{key}",
            "radio": radio,
            "list": f"WPA3:next door\n:\n{heard}",
        }
        answer = lambda *command: next(answers[word] for word in command if word in answers)  # noqa: E731
        monkeypatch.setattr(diagnosis, "_ask", answer)

    return have


@pytest.mark.parametrize(
    ("cause", "facts"),
    [
        (Cause.NO_WIFI, {"key": "", "radio": "disabled"}),
        (Cause.BLOCKED, {"radio": "disabled"}),
        (Cause.NOT_SEEN, {"heard": "WPA2:my", "log": REFUSED}),
        (Cause.WPA3, {"heard": "WPA3:my: home"}),
        (Cause.MIXED, {"heard": "WPA2 WPA3:my: home", "log": REFUSED}),
        (Cause.PASSWORD, {"log": REFUSED}),
        (Cause.PASSWORD, {"heard": "WPA3:my: home", "key": "plain words", "log": REFUSED}),
        (Cause.NO_ADDRESS, {"log": REFUSED + ended("failed", "ip-config-unavailable")}),
        (Cause.NO_ADDRESS, {"key": "", "cable": "connecting (getting IP configuration)"}),
        (Cause.NO_INTERNET, {"wifi": "connected:wlan0:1"}),
        (Cause.OWN_WIFI, {"wifi": "connected:wlan0:1", "mode": "ap"}),
        (Cause.OFFLINE, {"heard": "WPA2 WPA3:my: home"}),
        (Cause.OFFLINE, {"log": REFUSED + ended("activated", "none")}),
        (Cause.OFFLINE, {"log": ended("failed", "no-secrets", "eth0")}),
    ],
)
def test_each_cause_is_told_from_the_others(pi, cause, facts):
    pi(**facts)
    assert diagnose() is cause


def test_with_a_route_the_log_tells_whether_the_network_is_to_blame(pi):
    pi(route="default via 192.168.1.1 dev wlan0")
    assert diagnose("W: Temporary failure resolving 'example'") is Cause.NO_INTERNET
    assert diagnose("E: No space left on device") is Cause.FAILED


def test_it_runs_from_the_wheel_with_no_library_and_no_networkmanager(tmp_path):
    (wheel := tmp_path / "pibuzz.whl").write_bytes(program.wheel())
    command = [sys.executable, "-S", "-P", "-m", "pibuzz.privileged.diagnosis"]
    alone = {"PYTHONPATH": str(wheel), "PATH": str(tmp_path)}
    assert subprocess.check_output(command, env=alone, text=True).strip() in list(Cause)
