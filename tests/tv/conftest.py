import pytest

from pibuzz.web import network
from tests.fakes.television import Television
from tests.support.rig import QUIET, free_port


@pytest.fixture
def tv(monkeypatch, tmp_path):
    return Television(monkeypatch, tmp_path)


@pytest.fixture
def installed(rigs, runtime):
    def start(config=""):
        page = f"page.port = {free_port()}\npage.host = '{network.LOOPBACK}'\n"
        return rigs(f"{QUIET}{page}{config}", appliance=True)

    return start
