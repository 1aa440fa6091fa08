"""Reads a file as any editor saved it, or refuses it clearly; and writes one whole."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from pibuzz.core.rows import at_line
from pibuzz.core.text import Refused, Text, phrase

LARGEST_FILE = 1_000_000
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_NOT_TEXT = phrase("this is not text, or its encoding is unknown: save the file as UTF-8")
_CONTROL = "[\x00-\x08\x0e-\x1f\x7f-\x9f]"
_TWICE_ENCODED = "\ufffd|Ã[\x80-\x9f¡-ª¬-º¼-¿€‰ˆ‡Š]|â€|Å[“’]|Â[«»°\u00a0]"
# What Mac Roman, DOS and non-Western code pages look like when read as Windows-1252.
_MISREAD = r"[Žˆ˜‚†‡ƒ‰‹›¤¦¯¸]|[À-ÿ]{4}|([A-Za-z][™ž”•³¹¿]|[ao]‘)[a-z]|ï»¿|\A[^ -~]+\Z"


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """Reads just enough past the limit for `decode` to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise Refused("no such file") from None
    except (OSError, ValueError) as error:
        raise cannot_be_read(error) from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Leaves either the old file or the whole new one, whenever the power goes."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)


def write_if_changed(path: Path, data: bytes) -> None:
    if not path.exists() or path.read_bytes() != data:
        write_whole(path, data)


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def cannot_be_read(error: Exception) -> Refused:
    return Refused("cannot be read: {cause}", cause=reason(error))


def in_file(name: object, cause: Text) -> Refused:
    if isinstance(name, str):  # a file's name may hold bytes that are not text
        name = name.encode(errors="replace").decode()
    return Refused("{where}: {cause}", where=name, cause=cause)


@contextlib.contextmanager
def naming(name: object) -> Iterator[None]:
    """Starts any refusal with the name of the file or the key that it is about."""
    try:
        yield
    except Refused as cause:
        raise in_file(name, cause) from None


def refuse_if_too_large(data: bytes, limit: int = LARGEST_FILE) -> None:
    if len(data) > limit:
        raise Refused("too large: {limit} kB at most", limit=limit // 1000)


def decode(data: bytes, limit: int = LARGEST_FILE) -> str:
    """The text, with plain newlines and no byte-order marks."""
    refuse_if_too_large(data, limit)
    if data.startswith(_DOCUMENTS):
        raise Refused("this is a formatted document: save it as plain text or CSV")
    text, is_sure = _characters(data)
    text = _LINE_END.sub("\n", text.replace("\ufeff", "")).rstrip("\x1a\x00")
    if found := re.search(_CONTROL, text):
        cause = Refused(_NOT_TEXT)
    elif found := re.search(_TWICE_ENCODED if is_sure else f"{_TWICE_ENCODED}|{_MISREAD}", text):
        cause = Refused("an accent is garbled: retype it, and save the file as UTF-8")
    else:
        return text
    raise at_line(text.count("\n", 0, found.start()) + 1, cause)


def _characters(data: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding is beyond doubt."""
    is_wide = 4 * data.rstrip(b"\0").count(0) > len(data)  # as against a stray zero
    with contextlib.suppress(UnicodeDecodeError):
        if not is_wide:  # most files are UTF-8, and spare the box the library's 2 MB
            return data.decode(), True
    from charset_normalizer import from_bytes

    # Its own ranking takes a short list with many accents for noise, or for Chinese. But a wrong
    # reading swells a text, as when a letter becomes an ideogram, so the shortest is the right one.
    encodings = ["utf_16", "utf_32", *(["utf_16_le", "utf_16_be"] if is_wide else ["cp1252"])]
    readings = from_bytes(data, cp_isolation=encodings, threshold=float("inf"))
    if not readings:
        raise Refused(_NOT_TEXT)
    shortest = min(readings, key=lambda reading: len(str(reading).encode()))
    return str(shortest), shortest.bom
