"""Has a child process read a set of questions. On a thread, the parser would hold up the game."""

import gc
import pickle
import subprocess
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from pibuzz.core.questions import Media, Question, QuestionSet
from pibuzz.core.text import Refused, Text
from pibuzz.files import workers
from pibuzz.files.text import cannot_be_read, in_file

READ_WITHIN = 300.0  # seconds, with room for 10,000 questions on a Pi Zero
_BETWEEN_PIECES = 0.001


class Outline(NamedTuple):
    questions: int
    weight: int  # bytes of memory
    remarks: tuple[Text, ...]


class SetReader:
    """For one thread at a time, but any may `close` it."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None

    def outline(self, path: Path, room: int) -> Outline:
        """Raises `Refused` if it cannot be played, or would take more than `room` in memory."""
        with closing(self._messages(path, room)) as messages:
            outline: Outline = next(messages)
        return outline

    def read(self, path: Path, room: int) -> tuple[QuestionSet, Outline]:
        questions: list[Question] = []
        recordings: dict[str, Media] = {}
        outline = next(messages := self._messages(path, room))
        for piece in messages:
            if isinstance(piece, list):
                questions += piece
            else:
                recordings |= piece
            gc.freeze()  # the collector stops the game while it looks through the questions
            time.sleep(_BETWEEN_PIECES)
        found = QuestionSet(questions, recordings)
        _ = found.is_predictable  # worked out here, and not in the step that first deals from it
        return found, outline

    def close(self) -> None:
        if self._worker:
            self._worker.kill()

    def _messages(self, path: Path, room: int) -> Generator[Any, None, None]:
        try:
            with workers.started(
                "pibuzz.files.set_worker", str(path), within=READ_WITHIN
            ) as worker:
                self._worker = worker
                assert worker.stdout
                while (message := pickle.load(worker.stdout)) is not None:
                    if isinstance(message, Refused):
                        raise message
                    if isinstance(message, Outline) and message.weight > room:
                        cause = Text("the box's memory is full of questions: delete a set")
                        raise in_file(path.name, cause)
                    yield message
        except (EOFError, pickle.UnpicklingError):
            raise unreadable(path) from None
        except OSError as error:
            raise in_file(path.name, cannot_be_read(error)) from None


def unreadable(path: Path) -> Refused:
    return in_file(path.name, Text("reading it takes too much time or memory: make it smaller"))
