"""diagnosis [LOG]: prints why the Pi cannot download. LOG is that of a download that failed.

A card's set-up runs this from the wheel, before anything is installed, so it needs no library.
"""

import os
import re
import subprocess
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

# As apt and pip say it. NOSPLIT is apt reading a hotel's sign-in page.
_UNREACHABLE = re.compile(
    "Temporary failure|Could not (resolve|connect)|Unable to connect|Network is unreachable"
    "|Failed to establish a new connection|timed out|NOSPLIT"
)
_HASHED = re.compile("[0-9a-fA-F]{64}")  # as Imager stores a password. WPA3 needs the plain one


class Cause(StrEnum):
    NO_WIFI = "no_wifi"
    BLOCKED = "blocked"
    NOT_SEEN = "not_seen"
    WPA3 = "wpa3"
    MIXED = "mixed"
    PASSWORD = "password"
    NO_ADDRESS = "no_address"
    NO_INTERNET = "no_internet"
    OWN_WIFI = "own_wifi"
    OFFLINE = "offline"  # for no reason that can be told yet
    FAILED = "failed"  # the network is not to blame


def diagnose(log: str = "") -> Cause:
    if _ask("ip", "route", "show", "default") or _ask("ip", "-6", "route", "show", "default"):
        return Cause.NO_INTERNET if _UNREACHABLE.search(log) else Cause.FAILED
    # A paired phone is listed too, under its Bluetooth address, which has colons of its own.
    devices = [row.split(":") for row in _nmcli("TYPE,STATE,DEVICE,CON-UUID", "device")]
    if any(kind == "ethernet" and state.startswith("connecting") for kind, state, *_ in devices):
        return Cause.NO_ADDRESS
    listed = (row.split(":") for row in _nmcli("TYPE,UUID", "connection", "show"))
    profiles = {uuid: _profile(uuid) for kind, uuid in listed if kind == "802-11-wireless"}
    connected = [uuid for _, state, *_, uuid in devices if state.startswith("connected")]
    if in_use := [profiles[uuid] for uuid in connected if uuid in profiles]:
        return Cause.OWN_WIFI if in_use[0]["mode"] == "ap" else Cause.NO_INTERNET
    radios = [name for kind, _, name, *_ in devices if kind == "wifi"]
    keys = {each["ssid"]: each.get("psk", "") for each in profiles.values() if each["mode"] != "ap"}
    if not keys:
        return Cause.NO_WIFI
    if _nmcli("WIFI", "radio") == ["disabled"]:
        return Cause.BLOCKED
    return _why_it_does_not_join(keys, radios) if radios else Cause.OFFLINE


def _why_it_does_not_join(keys: dict[str, str], radios: list[str]) -> Cause:
    heard = (row.split(":", 1) for row in _nmcli("SECURITY,SSID", "device", "wifi", "list"))
    ours = [(security.split(), keys[ssid]) for security, ssid in heard if ssid in keys]
    if not ours:
        return Cause.NOT_SEEN
    failure = _last_failure(radios)
    if failure == "ip-config-unavailable":
        return Cause.NO_ADDRESS
    if all(security == ["WPA3"] and _HASHED.fullmatch(key) for security, key in ours):
        return Cause.WPA3
    if failure and any("WPA3" in security and _HASHED.fullmatch(key) for security, key in ours):
        return Cause.MIXED
    return Cause.PASSWORD if failure == "no-secrets" else Cause.OFFLINE


def _last_failure(radios: list[str]) -> str:
    """From the log: nmcli forgets the reason as soon as the device is ready to try again."""
    log = _ask("journalctl", "--boot", "--unit=NetworkManager", "--output=cat", "--lines=500")
    change = r"device \((\S+)\): state change: \S+ -> (failed|activated) \(reason '([\w-]+)'"
    ends = [found for found in re.finditer(change, log) if found[1] in radios]
    return ends[-1][3] if ends and ends[-1][2] == "failed" else ""


def _profile(uuid: str) -> dict[str, str]:
    fields = "802-11-wireless.ssid,802-11-wireless.mode,802-11-wireless-security.psk"
    rows = _nmcli(fields, "--show-secrets", "connection", "show", "uuid", uuid)
    pairs = (row.partition(":") for row in rows)
    return {"ssid": "", "mode": ""} | {key.rpartition(".")[2]: value for key, _, value in pairs}


def _nmcli(fields: str, *arguments: str) -> list[str]:
    return _ask("nmcli", "--terse", "--escape", "no", "--fields", fields, *arguments).splitlines()


def _ask(*command: str) -> str:
    """Empty if the program is missing or fails, as while NetworkManager starts."""
    english = os.environ | {"LC_ALL": "C.UTF-8"}
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, capture_output=True, env=english, timeout=60, check=True)
        return done.stdout.decode(errors="replace")
    return ""


if __name__ == "__main__":
    print(diagnose("".join(Path(log).read_text(errors="replace") for log in sys.argv[1:])))
