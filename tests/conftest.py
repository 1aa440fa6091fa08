import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support.evening", "tests.support.rig")


@pytest.fixture(autouse=True)
def nobodys_files(monkeypatch, tmp_path):
    """No test sees the developer's own locale, settings, saves, USB buttons or services."""
    for name in (
        "LANGUAGE",
        "LC_ALL",
        "LC_MESSAGES",
        "NOTIFY_SOCKET",
        "PIBUZZ_CONFIG",
        "PIBUZZ_BOOT_DIR",
        "RUNTIME_DIRECTORY",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pibuzz.devices.usb.finding.SYSFS", tmp_path / "sys/class/input")
    monkeypatch.setattr("pibuzz.devices.usb.finding.NODES", tmp_path / "dev/input")
    monkeypatch.setattr("pibuzz.privileged.WIFI_SOCKET", tmp_path / "wifi")
    monkeypatch.setattr("pibuzz.privileged.REPORT_SOCKET", tmp_path / "report")
    monkeypatch.setattr("pibuzz.files.mounts.MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr("pibuzz.web.network.AVAHI_PID", tmp_path / "avahi")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("PIBUZZ_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PIBUZZ_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def runtime(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        monkeypatch.setenv("RUNTIME_DIRECTORY", folder)
        yield Path(folder)


@pytest.fixture
def bus(monkeypatch):
    from tests.fakes.bus import FakeBus

    monkeypatch.setattr("smbus2.SMBus", fake := FakeBus())
    return fake


@pytest.fixture
def rigs(tmp_path, monkeypatch, bus):
    """Starts daemons, and stops them after the test."""
    from tests.support.rig import Rig, stand_in_engine

    monkeypatch.setattr("pibuzz.live.daemon.Engine", stand_in_engine)
    started = []

    def start(*arguments, **options):
        started.append(Rig(tmp_path, *arguments, **options))
        return started[-1]

    yield start
    for rig in started:
        rig.stop()


@pytest.fixture
def pibuzz():
    """Runs the command line in this process."""
    from click.testing import CliRunner

    from pibuzz.cli import main

    def run(*arguments, **environment):
        return CliRunner().invoke(
            main, [*map(str, arguments)], env=environment, catch_exceptions=False
        )

    return run
