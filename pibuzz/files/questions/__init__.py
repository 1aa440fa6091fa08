"""Reads a set of quiz questions from a file, a folder or a .zip."""

from pathlib import Path
from typing import NamedTuple

from pibuzz.core.questions import QuestionSet
from pibuzz.core.text import Text
from pibuzz.files.entries import bare_name
from pibuzz.files.questions.limits import MOST_MEDIA, SUFFIXES
from pibuzz.files.text import naming

__all__ = ["MOST_MEDIA", "SUFFIXES", "SetReading", "read_set", "set_name"]


class SetReading(NamedTuple):
    found: QuestionSet
    remarks: tuple[Text, ...]  # those about what is left out come first


def read_set(path: Path) -> SetReading:
    """Raises `Refused` if nothing can be played, or the set is ambiguous or past a limit."""
    from pibuzz.files.questions.reading import read  # late: a box with no set never pays for it

    with naming(path.name or path):
        return SetReading(*read(path))


def set_name(file_name: str) -> str:
    return bare_name(file_name, SUFFIXES)
