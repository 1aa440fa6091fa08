"""Makes takes of each recording until the listener hears one well, and keeps the best."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from pibuzz.audio.clip import RATE
from pibuzz.content.languages import languages
from pibuzz.devices.speech.kokoro import Kokoro, Manner
from pibuzz.devices.speech.loudness import levelled
from tools.voice.listener import Hearing, Line, Listener
from tools.voice.noise import steady_noise
from tools.voice.script import Recording

MANNERS = (
    Manner(short=7),  # the quickest to render
    Manner(speed=0.88),
    Manner(speed=1.0, onset=1.08, style=25),
    Manner(speed=0.8, style=8),
    Manner(speed=0.92, onset=1.22, style=60),
    Manner(speed=0.86, onset=1.08, style=12, short=0),
)
_TAKES_OF_THE_REST = 3  # what is not vital
_PHONEMES_A_MISTAKE = 8  # and of such a line, the listener may miss this share
_AT_A_TIME = 96
_AFTER_THE_WORD_LETTER = np.zeros(RATE // 4, np.float32)


class Take(NamedTuple):
    samples: np.ndarray
    hearing: Hearing


@dataclass
class _Session:
    recording: Recording
    takes: list[Take] = field(default_factory=list)

    @property
    def best(self) -> Take:
        return min(self.takes, key=lambda take: take.hearing.mistakes)

    @property
    def is_over(self) -> bool:
        hearing = self.best.hearing
        if self.recording.vital:
            return not hearing.mistakes or len(self.takes) == len(MANNERS)
        allowed = int(len(hearing.expected) / _PHONEMES_A_MISTAKE + 0.5)
        return hearing.mistakes <= allowed or len(self.takes) == _TAKES_OF_THE_REST


def best_takes(
    recordings: Sequence[Recording], language: str, speaker: Kokoro, listener: Listener
) -> Iterator[tuple[Recording, Take]]:
    """What is vital is judged through a steady hiss, so that a take that only just passes fails."""
    letter = Recording(languages()[language].tr("Letter"), language)
    before_a_letter = Line(letter.text, _said(speaker, letter, MANNERS[0]))
    for vital in (True, False):
        waiting = [_Session(each) for each in recordings if each.vital == vital]
        # Neighbours that follow one another, as A and B do, would let the listener guess.
        Random(0).shuffle(waiting)
        queue = deque(waiting)
        while queue:
            batch = [queue.popleft() for _ in range(min(_AT_A_TIME, len(queue)))]
            said = [_said(speaker, s.recording, MANNERS[len(s.takes)]) for s in batch]
            lines = [
                _in_context(Line(session.recording.spelling, samples), before_a_letter)
                for session, samples in zip(batch, said, strict=True)
            ]
            hearings = listener.hear(lines, language, steady_noise if vital else None)
            for session, *take in zip(batch, said, hearings, strict=True):
                session.takes.append(Take(*take))
                if session.is_over:
                    yield session.recording, session.best
                else:
                    queue.append(session)


def _said(speaker: Kokoro, recording: Recording, manner: Manner) -> np.ndarray:
    sound = speaker.say(recording.spelling, recording.language, RATE, manner, recording.runs_on)
    return np.array(levelled((sound * 32_768).tolist(), RATE), np.float32) / 32_768


def _in_context(line: Line, before_a_letter: Line) -> Line:
    if not (len(line.text) == 1 and line.text.isupper()):
        return line
    samples = np.concatenate([before_a_letter.samples, _AFTER_THE_WORD_LETTER, line.samples])
    return Line(f"{before_a_letter.text}, {line.text}.", samples)
