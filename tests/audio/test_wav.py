"""A real `--wav`, through espeak-ng and the box's own mixer."""

import wave
from array import array
from itertools import pairwise

import pytest

from pibuzz.devices.speech.engine import Engine
from tests.listening import bursts

SLAP = 4.5
SCRIPT = "start check 4\ntap yes\nuntil search\nwait 3\ntap p1\nwait 9"


def sounds_after_the_slap(pibuzz, folder, settings=""):
    (folder / "script.txt").write_text(f"{settings}\n{SCRIPT}")
    result = pibuzz("replay", folder / "script.txt", "--wav", folder / "out.wav")
    with wave.open(str(folder / "out.wav")) as file:
        assert (file.getsampwidth(), file.getnchannels()) == (2, 1)
        rate, samples = file.getframerate(), array("h", file.readframes(-1))
    assert len(samples) == pytest.approx(14 * rate, abs=1)
    return samples[round(SLAP * rate) :], rate, result


@pytest.mark.parametrize("language", ["en", "fr"])
def test_silence_for_the_hint_the_name_five_numbers_and_silence_at_zero(pibuzz, tmp_path, language):
    samples, rate, _ = sounds_after_the_slap(pibuzz, tmp_path, f'set language "{language}"')
    chirp, name, *numbers = bursts(samples, rate, gap=0.2)
    assert chirp[0] < 0.005 and chirp[1] <= 0.12
    assert name[0] == pytest.approx(0.9, abs=0.005)
    assert [start for start, _ in numbers] == pytest.approx([1.5, 2.5, 3.5, 4.5, 5.5], abs=0.005)
    assert all(end - start > 0.1 for start, end in (name, *numbers))
    assert not any(samples[round(0.12 * rate) : round(0.9 * rate)])
    assert not any(samples[round(6.25 * rate) :])


def test_a_long_name_never_delays_five(pibuzz, tmp_path):
    name = 'set players.p1.name "Marie-Christine Dupont"'
    samples, rate, _ = sounds_after_the_slap(pibuzz, tmp_path, name)
    usual, _, _ = sounds_after_the_slap(pibuzz, tmp_path)
    ends = [bursts(each[round(1.502 * rate) :], rate, gap=0.2)[0][1] for each in (samples, usual)]
    assert ends[0] == pytest.approx(ends[1], abs=0.03)
    assert max(samples[round(1.3 * rate) : round(1.45 * rate)]) > 1000


def test_with_no_speech_engine_tones_keep_the_beat(pibuzz, tmp_path, monkeypatch):
    monkeypatch.setattr("pibuzz.devices.speech.engine.Engine", lambda: Engine(["false"]))
    samples, rate, result = sounds_after_the_slap(pibuzz, tmp_path)
    starts = [start for start, _ in bursts(samples, rate)]
    assert [b - a for a, b in pairwise(starts)] == pytest.approx([1.5, 1, 1, 1, 1], abs=0.002)
    assert (result.exit_code, result.stderr.count("No voice")) == (0, 1)
