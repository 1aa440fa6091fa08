"""`pibuzz party` as a process, and scripted pages that reach it directly or by a slow relay."""

import asyncio
import contextlib
import json
import re
import socket
import subprocess
import sys
import threading
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from websockets.asyncio.client import connect

from tests.bench import stage
from tests.support.rig import children

SETTINGS = "teach = 'never'\nquiz.questions = 0"
_PADDING = " " * 200


@contextlib.contextmanager
def party(folder, environment):
    folder.mkdir()
    (config := folder / "pibuzz.toml").write_text(SETTINGS)
    command = [sys.executable, "-m", "pibuzz", "party", "--host", "127.0.0.1", "--port", "0"]
    command += ["--no-browser", "--config", config, "--data-dir", folder, "--cache-dir", folder]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with stage.process(*command, env=environment, **quiet) as box:
        port = int(re.search(r":(\d+)/table", box.stdout.readline())[1])
        found = SimpleNamespace(port=port, pids=lambda: [box.pid, *children(box.pid)], peaks={})
        threading.Thread(target=_note_peaks, args=(box, found), daemon=True).start()
        yield found


def _note_peaks(box, found):
    """By command, since the speech process ends when it has had nothing to say for a while."""
    while box.poll() is None:
        with contextlib.suppress(OSError, StopIteration):  # a process that has just ended
            for pid in found.pids():
                command, peak = Path(f"/proc/{pid}/cmdline").read_text(), stage.memory(pid, "VmHWM")
                found.peaks[command] = max(peak, found.peaks.get(command, 0))
        time.sleep(1)


def jitter(lot, delay):
    """Never early, and now and then several times the mean."""
    return lot.expovariate(1 / (0.003 + 0.04 * delay))


class Relay:
    """One phone's way to the box. Like TCP, it keeps the order of what it carries."""

    def __init__(self, port, delay, lot):
        self.port, self.delay, self.lot = port, delay, lot
        self.delivered_at = 0.0  # the latest slap

    async def listen(self):
        server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        return server.sockets[0].getsockname()[1]

    async def _carry(self, reader, writer):
        from_box, to_box = await asyncio.open_connection("127.0.0.1", self.port)
        ways = self._delay(reader, to_box, True), self._delay(from_box, writer, False)
        with contextlib.suppress(asyncio.CancelledError):  # the benchmark is over
            await asyncio.gather(*ways)

    async def _delay(self, reader, writer, to_the_box):
        loop, due = asyncio.get_running_loop(), 0.0
        while data := await reader.read(65_536):
            due = max(due + 1e-6, loop.time() + self.delay + jitter(self.lot, self.delay))
            loop.call_at(due, writer.write, data)
            if to_the_box and len(data) > len(_PADDING):  # only a slap is padded to this size
                self.delivered_at = due


class Page:
    """It parses a state only when asked, since one process stands for two dozen phones."""

    def __init__(self, clock_ahead=0.0):
        self.told_at, self._ahead = 0.0, clock_ahead
        self._told, self._changed = "{}", asyncio.Event()
        self._ids, self._answers = count(), {}

    @property
    def state(self):
        return json.loads(self._told)

    def now(self):
        return round((time.monotonic() + self._ahead) * 1000)  # as coarse as Safari's

    def in_real_time(self, own_time):
        return own_time / 1000 - self._ahead

    async def open(self, kind, port, through=None):
        way = socket.create_connection(("127.0.0.1", through or port))
        way.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"127.0.0.1:{port}"
        self._socket = await connect(f"ws://{address}/ws", origin=f"http://{address}", sock=way)
        self._reading = asyncio.create_task(self._read())
        await self.send(page=kind)
        return self

    async def send(self, **message):
        await self._socket.send(json.dumps(message))

    async def slap(self, seat):
        await self.send(type="slap", seat=seat, at=self.now(), pad=_PADDING)

    async def ask(self, **message):
        """Its refusal, if any, and when the answer came."""
        self._answers[number := next(self._ids)] = asyncio.get_running_loop().create_future()
        await self.send(id=number, **message)
        return await asyncio.wait_for(self._answers[number], 10)

    async def command(self, seat, verb, *details):
        return await self.ask(type="command", seat=seat, verb=verb, details=details)

    async def until(self, wanted, patience=10):
        async with asyncio.timeout(patience):
            while not ((state := self.state) and wanted(state)):
                self._changed.clear()
                await self._changed.wait()
        return state

    async def _read(self):
        async for text in self._socket:
            if text.startswith('{"type":"state"'):
                self._told, self.told_at = text, time.monotonic()
                self._changed.set()
            elif (message := json.loads(text))["type"] == "ping":
                await self.send(type="pong", number=message["number"], at=self.now())
            elif message.get("id") in self._answers:
                self._answers[message["id"]].set_result((message["error"], time.monotonic()))
