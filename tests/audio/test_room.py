"""A line fits the room that the game leaves for it, as each real voice says it."""

from contextlib import closing

import pytest

from pibuzz.audio.clip import RATE
from pibuzz.audio.tones import tone_clip
from pibuzz.core.cues import Say
from pibuzz.core.kit import tones
from pibuzz.core.units import SECOND
from pibuzz.games.check.speech import SIGNAL
from pibuzz.games.check.state import RESULT
from pibuzz.replay.player import Observer
from tests.support.evening import Evening
from tests.support.players import play_on
from tests.support.voices import voice_with


class Results(Observer):
    """Watches a box, and keeps the lines that open a result."""

    def __init__(self):
        self.lines = set()

    def stepped(self, box, step):
        if step.state.phase == "result":
            self.lines |= {Say(cue.pieces) for cue in step.cues.items if isinstance(cue, Say)}


@pytest.mark.parametrize("engine", ["pack", "pyttsx3"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_result_is_over_before_the_next_letter_cuts_it_off(language, engine):
    results = Results()
    for seed, start in enumerate(["check 9 trios", "check 8 pairs", "check 9 solo"] * 3):
        play_on(Evening(f'set language "{language}"; start {start}', watcher=results), seed)
    room = (RESULT.default + SIGNAL) / SECOND - len(tone_clip(tones.WIN).samples) / RATE
    with closing(voice_with({"voice.engine": engine})) as voice:
        lengths = {it.text: len(voice.clip(it, language).samples) / RATE for it in results.lines}
    assert len(lengths) > 40
    assert {text: length for text, length in lengths.items() if length > room} == {}
