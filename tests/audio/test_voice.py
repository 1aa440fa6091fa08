import os
import weakref

import pytest

from pibuzz.audio import clip_cache
from pibuzz.audio.clip import RATE
from pibuzz.core.cues import Say
from pibuzz.flow.forecast import forecast
from pibuzz.replay.player import Observer
from tests.support.evening import Evening
from tests.support.voices import NO_PACK, CountingEngine, voice_with


def say(folder, engine, *texts):
    voice = voice_with(NO_PACK, engine, cache=folder)
    return [len(voice.clip(Say((text,)), "en").samples) for text in texts]


def test_a_clip_is_rendered_once(tmp_path):
    engine = CountingEngine()
    assert say(tmp_path, engine, "Five", "Five", "...") == [50, 50, 0]
    assert (say(tmp_path, engine, "Five"), engine.texts) == ([50], ["Five"])


DAMAGE = {
    "cut short": lambda path: os.truncate(path, path.stat().st_size - 10),
    "empty": lambda path: os.truncate(path, 0),
    "zeros": lambda path: path.write_bytes(bytes(4)),
    "junk body": lambda path: path.write_bytes(path.read_bytes()[:-40] + b"junk" * 10),
    "claims 4 GB": lambda path: path.write_bytes(b"RIFF\xff\xff\xff\xffWAVEdata\xff\xff\xff\xff"),
    "4 GB long": lambda path: os.truncate(path, 2**32),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_clip_is_rendered_again_and_mended(tmp_path, damage):
    engine = CountingEngine()
    say(tmp_path, engine, "Five")
    DAMAGE[damage](*tmp_path.iterdir())
    assert say(tmp_path, engine, "Five") + say(tmp_path, engine, "Five") == [50, 50]
    assert engine.texts == ["Five", "Five"]


def test_a_cache_that_cannot_be_written_costs_no_speech(tmp_path):
    (tmp_path / "file").touch()
    assert say(tmp_path / "file" / "voice", CountingEngine(), "Five") == [50]


def test_the_cache_stays_bounded_while_the_box_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(clip_cache, "MOST_CLIPS", 4)
    voice, sizes = voice_with(NO_PACK, CountingEngine(), cache=tmp_path), []
    for text in "abcdefgh":
        voice.clip(Say((text,)), "en")
        sizes.append(len(list(tmp_path.iterdir())))
    assert sizes == [1, 2, 3, 4, 3, 4, 3, 4]


def test_pruning_spares_an_old_clip_that_is_still_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(clip_cache, "MOST_CLIPS", 4)
    engine = CountingEngine()
    for text in ("Five", "a", "b", "c"):
        say(tmp_path, engine, text)
        for clip in tmp_path.iterdir():
            os.utime(clip, (clip.stat().st_mtime - 60,) * 2)
    say(tmp_path, engine, "Five", "d")
    say(tmp_path, engine, "Five", "a")
    assert engine.texts == ["Five", "a", "b", "c", "d", "a"]


def test_clips_in_the_old_format_are_cleared_away_and_other_files_are_not(tmp_path):
    (tmp_path / f"{'5e' * 12}.wav").touch()
    (tmp_path / "mine.wav").touch()
    say(tmp_path, CountingEngine(), "Five")
    assert [each.name for each in tmp_path.glob("*.wav")] == ["mine.wav"]


@pytest.mark.parametrize("game", ["check 4", "check 5", "textstory 3", "quiz 3"])
def test_every_line_is_forecast_a_step_ahead(game):
    unforeseen = []

    class Watcher(Observer):
        def stepped(self, box, step):
            expected = {say.text for say, _ in forecast(step.before, step.instant, box.library)}
            if step.before.match:
                lines = {cue.text for cue in step.cues.items if isinstance(cue, Say)}
                unforeseen.extend(lines - expected)

    turn = "tap yes; wait 4; tap p1; wait 2; tap p2; wait 4; tap p3; wait 4; "
    evening = Evening(f"start {game}; {turn * 8}", watcher=Watcher())
    assert len(evening.said) > 10
    assert unforeseen == []


class SlowTalker(CountingEngine):
    def render(self, utterance):
        """Thirteen letters a second, which is slower than the pack."""
        return bytes(2 * (len(utterance.text) * RATE // 13))


@pytest.mark.parametrize(
    "start",
    [
        *("start check 24 trios", "start check 24 solo", "start textstory 24", "start quiz 24"),
        *("start quiz 24 teams", "set page.buzzers true"),  # the last lets 24 seats join
    ],
)
@pytest.mark.parametrize("teach", ["never", "always"])
def test_a_whole_forecast_fits_in_memory(start, teach):
    evening, voice = (
        Evening(start, teach=teach, edition=2),
        voice_with(NO_PACK, SlowTalker()),
    )
    for action in ("tap yes", "wait 4", "tap p1", "wait 2", "tap p2", "wait 7") * 4:
        box = evening.do(action).box
        lines = {say.pieces: say for say, _ in forecast(box.state, box.now, box.library)}
        ahead = [weakref.ref(voice.clip(say, "en", ahead=True)) for say in lines.values()]
        assert all(clip() for clip in ahead)
