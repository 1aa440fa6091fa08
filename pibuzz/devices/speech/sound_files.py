"""Gives the samples of a file that a system's speech engine wrote."""

import io
import struct
import sys
import wave
from array import array
from contextlib import suppress

AIFF_BYTE_ORDERS = {b"NONE": "big", b"twos": "big", b"sowt": "little"}


def samples_of(content: bytes, rate: int) -> "array[int]":
    wav = _aiff_as_wav(content) if content.startswith(b"FORM") else content
    # espeak's files need no converting, which spares this process miniaudio's 3 MB.
    with suppress(wave.Error, EOFError), wave.open(io.BytesIO(wav)) as file:
        if file.getparams()[:3] == (1, 2, rate):
            return array("h", file.readframes(file.getnframes()))
    import miniaudio

    return array("h", miniaudio.decode(wav, nchannels=1, sample_rate=rate).samples)


def _aiff_as_wav(content: bytes) -> bytes:
    """macOS writes AIFF-C, which miniaudio cannot read; and Python 3.13 has no `aifc`."""
    chunks, at = {}, 12
    while at + 8 <= len(content):
        name, size = struct.unpack_from(">4sI", content, at)
        chunks[name] = content[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    if b"COMM" not in chunks or b"SSND" not in chunks:
        raise OSError("the speech engine wrote no sound")
    # The sample rate is an 80-bit float.
    channels, _, bits, exponent, mantissa = struct.unpack_from(">HIHHQ", chunks[b"COMM"])
    encoding = chunks[b"COMM"][18:22] or b"NONE"
    if bits != 16 or encoding not in AIFF_BYTE_ORDERS:
        raise OSError(f"the speech engine wrote {bits}-bit {encoding.decode('latin-1')} sound")
    samples = array("h", chunks[b"SSND"][8 + int.from_bytes(chunks[b"SSND"][:4]) :])
    if AIFF_BYTE_ORDERS[encoding] != sys.byteorder:
        samples.byteswap()
    with wave.open(wav := io.BytesIO(), "wb") as file:
        file.setparams((channels, 2, round(mantissa * 2.0 ** (exponent - 16_446)), 0, "NONE", ""))
        file.writeframes(samples)
    return wav.getvalue()
