import math
from array import array
from itertools import pairwise

import pytest

from pibuzz.audio.clip import RATE
from pibuzz.audio.hurrying import hurried


def notes(*pitches):
    each = RATE // 2
    wave = (math.sin(math.tau * pitch * at / RATE) for pitch in pitches for at in range(each))
    return array("h", (int(10_000 * value) for value in wave))


def pitch_of(samples):
    return sum(a < 0 <= b for a, b in pairwise(samples)) * RATE / len(samples)


@pytest.mark.parametrize("share", [0.95, 0.7, 0.4])
def test_it_fits_and_keeps_its_pitch_its_ending_and_a_smooth_wave(share):
    room = round(share * RATE)
    short = hurried(notes(120, 240), room)
    assert room - RATE // 50 < len(short) <= room
    third = len(short) // 3
    assert pitch_of(short[:third]) == pytest.approx(120, rel=0.07)
    assert pitch_of(short[-third:]) == pytest.approx(240, rel=0.07)
    steepest = 10_000 * math.tau * 240 / RATE
    assert max(abs(a - b) for a, b in pairwise(short)) < 1.2 * steepest
    assert max(short[third // 2 : third]) > 9_500  # out of phase, the stretches would cancel
    assert short[-1] == 0


def test_what_fits_is_left_alone_and_any_room_is_kept_to():
    assert hurried(notes(200), RATE) == notes(200)
    assert all(len(hurried(notes(200)[:1_000], room)) <= room for room in range(0, 1_000, 37))
