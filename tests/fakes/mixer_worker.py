"""The mixer's process, on miniaudio's null device. Its "device" is a folder: the speaker is there
while `plugged in` is, and all that is not silence is added to `heard`."""

import sys
from pathlib import Path

from pibuzz.audio.mixer import Mixer
from pibuzz.audio.mixer_process import worker
from pibuzz.devices import speaker

COMMAND = (sys.executable, "-P", __file__)


def main(folder):
    import miniaudio

    heard = (folder / "heard").open("ab", buffering=0)

    def render_and_record(mixer, frames, render=Mixer.render):
        heard.write((period := render(mixer, frames)).replace(b"\0", b""))
        return period

    def play_while_plugged_in(device, *buffers, play=miniaudio.PlaybackDevice._data_callback):
        if outputs(""):
            play(device, *buffers)

    def outputs(wanted):
        there = (folder / "plugged in").exists()
        return [speaker.Output(str(folder), miniaudio.Backend.NULL)] * there

    Mixer.render = render_and_record
    miniaudio.PlaybackDevice._data_callback = play_while_plugged_in
    speaker.stream.RETRY_EVERY = 0.1
    worker.main(outputs)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
