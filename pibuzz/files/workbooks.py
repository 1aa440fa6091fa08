"""Has a child process turn a workbook into CSV text."""

import re
from subprocess import PIPE

from pibuzz.core.text import Refused, Text
from pibuzz.files import workers
from pibuzz.files.text import LARGEST_FILE, cannot_be_read, decode, refuse_if_too_large

_SECONDS, _LARGEST_UNPACKED = 15, 20_000_000


def from_workbook(
    data: bytes,
    limit: int = LARGEST_FILE,
    unpacked: int = _LARGEST_UNPACKED,
    seconds: float = _SECONDS,
) -> tuple[str, list[Text]]:
    """Its first sheet, and notes on it."""
    import pickle  # late: a box with no workbook never pays for it

    refuse_if_too_large(data, limit)
    program = ("pibuzz.files.workbook_worker", str(unpacked))
    try:
        with workers.started(*program, within=seconds, stdin=PIPE, stderr=PIPE) as worker:
            output, last_words = worker.communicate(data)
    except OSError as error:
        raise cannot_be_read(error) from None
    if worker.returncode:
        raise _refusal(last_words.decode(errors="replace"))
    text, notes = pickle.loads(output)
    return decode(text.encode(), limit), notes


def _refusal(last_words: str) -> Refused:
    if failure := re.search("(?m)^(ImportError|ModuleNotFoundError): (.*)", last_words):
        return Refused(
            "the workbook library does not load ({cause}): save as CSV", cause=failure[2]
        )
    # A worker that is killed, for its time or its memory, says nothing.
    if not last_words or re.search("MemoryError|memory allocation|Cell limit exceeded", last_words):
        return Refused("this workbook is too large: copy its rows into a new one")
    return Refused("this workbook is damaged or has a password: save it again, or as CSV")
