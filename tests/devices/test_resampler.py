import io
import itertools
import math
from array import array

import miniaudio
import pytest

from pibuzz.devices.speaker.resampler import Resampler

S16 = miniaudio.SampleFormat.SIGNED16
SWEEP = array("h", [round(30_000 * math.sin(at * at / 20_000)) for at in range(23_000)]).tobytes()


@pytest.mark.parametrize("periods", [[480], [512], [1, 319, 2, 1_024, 7]])
def test_periods_join_as_if_the_sound_were_converted_whole(periods):
    source, played = io.BytesIO(SWEEP), array("h")
    resampler = Resampler(lambda frames: source.read(2 * frames), 22_050, 48_000)
    for frames in itertools.cycle(periods):
        played.frombytes(resampler.render(frames))
        if len(played) >= 48_000:
            break
    whole = array("h", miniaudio.convert_frames(S16, 1, 22_050, SWEEP, S16, 1, 48_000))
    assert max(abs(ours - theirs) for ours, theirs in zip(played, whole, strict=False)) <= 4
    # Whatever is taken ahead of its time delays a slap's chirp.
    assert source.tell() / 2 - len(played) * 22_050 / 48_000 <= 2
