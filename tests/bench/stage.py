"""What surrounds a contestant: a sound server with a null sink, a recorder, and pages."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from tests.fakes.gpiochip import event
from tests.support.rig import PATIENCE, children, eventually, free_port

RATE = 22_050
PINS = {f"p{n}": pin for n, pin in enumerate((5, 6, 12, 13, 7, 8, 9, 10, 11), 1)}
PINS |= {"yes": 16, "no": 17}
AUDIO_FORMAT = ["--format=s16le", f"--rate={RATE}", "--channels=1"]
ALSA_CARD = "pcm.hw { @args [ CARD DEV ] @args.CARD.type string @args.DEV.type integer type pulse }"


@contextmanager
def process(*command, **options):
    with subprocess.Popen([*map(str, command)], **options) as started:
        try:
            yield started
        finally:
            started.terminate()


@contextmanager
def sound_server(scratch):
    """Yields the environment in which programs play to it."""
    socket = scratch / "pulse.socket"
    (scratch / ".asoundrc").write_text("pcm.!default { type pulse }")
    private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(scratch))
    environment = {**os.environ, **private, "PULSE_SERVER": f"unix:{socket}"}
    modules = (
        f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
        f"--load=module-null-sink sink_name=bench format=s16le rate={RATE} channels=1",
    )
    server = ("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *modules)
    with process(*server, env=environment, stderr=subprocess.DEVNULL):
        eventually(socket.exists, "PulseAudio")
        yield environment


def through_alsa(scratch, environment):
    """The environment in which the box plays to the same sink, but as it would to a card."""
    (path := scratch / "alsa.conf").write_text(ALSA_CARD)
    return {**environment, "ALSA_CONFIG_PATH": str(path)}


class Recording:
    """Samples from the sink, with the time at which each block reached the recorder."""

    def __init__(self, recorder):
        self.data, self._blocks = bytearray(), []
        threading.Thread(target=self._read, args=(recorder.stdout,), daemon=True).start()
        eventually(lambda: len(self.data) > 6 * RATE, "the recording")

    def _read(self, pipe):
        with suppress(ValueError):  # the pipe is closed when the recording ends
            while block := pipe.read1(65_536):
                self._blocks.append((time.monotonic(), len(self.data), len(self.data) + len(block)))
                self.data += block

    def silent_for(self, seconds):
        return not any(self.data[-2 * round(seconds * RATE) :])

    def offset_at(self, moment):
        return next(start for arrived, start, _ in self._blocks if arrived > moment)

    def first_sound_after(self, moment):
        """No sooner than its block arrived, and later by its place in the block."""
        start = self.offset_at(moment)
        offset = len(self.data) - len(self.data[start:].lstrip(b"\0"))
        assert offset > start, "the box was not silent before the slap"
        arrived, start, _ = next(block for block in self._blocks if block[2] > offset)
        return arrived + (offset - start) / 2 / RATE


@contextmanager
def recording(environment):
    command = ("parec", "--device=bench.monitor", "--latency-msec=2", "--raw", *AUDIO_FORMAT)
    with process(*command, env=environment, stdout=subprocess.PIPE) as recorder:
        yield Recording(recorder)


class Contestant:
    def __init__(self, started, began, queues):
        self._queues, self._edges = queues, Counter()
        self.process, self._reports = started, queue.Queue()
        self.phase = self.owner = None
        self.went_out = {}  # when each lamp last did, by its pin
        threading.Thread(target=self._read, daemon=True).start()
        while not self._reports.get(timeout=PATIENCE).startswith("ready"):
            pass
        self.start_up = time.monotonic() - began

    def _read(self):
        with suppress(ValueError):  # the pipe is closed while the box puts out its lamps
            for line in self.process.stdout:
                match line.split():
                    case "phase", phase, owner:
                        self.phase, self.owner = phase, owner
                    case "dark", pin, moment:
                        self.went_out[int(pin)] = float(moment)
                    case _:
                        self._reports.put(line)

    def edge(self, button, closed):
        now = time.monotonic()
        if self._queues:
            self._edges[button] += 1
            os.write(self._queues[PINS[button]], event(now, not closed, self._edges[button]))
        else:
            print(PINS[button], int(not closed), now, file=self.process.stdin, flush=True)
        return now

    def tap(self, button, hold=0.08, rest=0.42):
        pressed_at = self.edge(button, True)
        time.sleep(hold)
        self.edge(button, False)
        time.sleep(rest)
        return pressed_at

    def lamp_change_after(self, moment):
        while (changed := float(self._reports.get(timeout=PATIENCE).split()[1])) < moment:
            pass
        return changed

    def freeze(self, seconds):
        """Stops the process itself, and not its children."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            time.sleep(seconds)
        finally:
            self.process.send_signal(signal.SIGCONT)

    def pids(self):
        """Its own, then its children's."""
        return [self.process.pid, *children(self.process.pid)]

    def peak_memory(self):
        """Of each of its processes, in MB."""
        return [memory(pid, "VmHWM") for pid in self.pids()]


def memory(pid, field, table="status"):
    lines = Path(f"/proc/{pid}/{table}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


@contextmanager
def contestant(name, folder, environment, port=None, settings="", python=sys.executable):
    folder.mkdir(exist_ok=True)
    page = f"[page]\nenabled = true\nhost = '127.0.0.1'\nport = {port}" if port else ""
    (folder / "pibuzz.toml").write_text(f"language = 'en'\nvolume = 100\n{settings}\n{page}")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    # This process plays the kernel: it writes each button's edges to that line's queue.
    queues = {pin: os.pipe() for pin in PINS.values()} if name == "pibuzz" else {}
    read_from = {pin: ends[0] for pin, ends in queues.items()}
    command = (python, "-m", "tests.bench.contestant", name, folder, json.dumps(read_from))
    began = time.monotonic()
    with process(
        *command, env=environment, text=True, pass_fds=[*read_from.values()], **pipes
    ) as started:
        yield Contestant(started, began, {pin: ends[1] for pin, ends in queues.items()})
    for end in chain(*queues.values()):
        os.close(end)


@contextmanager
def watched_box(folder, environment, flood=False, settings="", python=sys.executable):
    port = free_port()
    watchers = (sys.executable, "-m", "tests.bench.watchers", port, *["flood"] * flood)
    with (
        contestant("pibuzz", folder, environment, port, settings, python) as box,
        process(*watchers, stdout=subprocess.PIPE) as watching,
    ):
        assert watching.stdout.readline() == b"watching\n"
        yield box
        assert watching.poll() is None, "a page was cut off"
