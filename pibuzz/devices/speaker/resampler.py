"""Changes the rate of a stream of 16-bit mono samples, a period at a time."""

import math
from collections.abc import Callable

_WIDTH = 2
_SETTLING = 64  # input samples, after which the converter's filter has forgotten its start
_AHEAD = 2  # input samples past the last one that is interpolated


class Resampler:
    """Plays `render` at another rate.

    miniaudio's Python binding converts only whole sounds, and periods converted one by one would
    click at each join. So each is converted with a little of what came before, from a point where
    a sample of both rates falls on the same instant.
    """

    def __init__(self, render: Callable[[int], bytes], rate_in: int, rate_out: int) -> None:
        self._render, self._rate_in, self._rate_out = render, rate_in, rate_out
        common = math.gcd(rate_in, rate_out)
        self._cycle_in, self._cycle_out = rate_in // common, rate_out // common
        self._kept = b""
        self._played = 0  # output samples since the start of what is kept

    def render(self, frames: int) -> bytes:
        from miniaudio import ffi, lib

        end = self._played + frames
        needed = end * self._cycle_in // self._cycle_out + _AHEAD
        self._kept += self._render(needed - len(self._kept) // _WIDTH)
        converted = ffi.new("int16_t[]", end)
        target = (converted, end, lib.ma_format_s16, 1, self._rate_out)
        source = (self._kept, needed, lib.ma_format_s16, 1, self._rate_in)
        lib.ma_convert_frames(*target, *source)
        period: bytes = ffi.buffer(converted)[self._played * _WIDTH :]
        spent = max(0, needed - _AHEAD - _SETTLING) // self._cycle_in
        self._kept = self._kept[spent * self._cycle_in * _WIDTH :]
        self._played = end - spent * self._cycle_out
        return period
