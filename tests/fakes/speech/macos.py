"""Runs the speech worker over a stand-in for NSSpeechSynthesizer and its run loop.

Arguments: the worker's path, and the encoding of the files: "AIFF" or an AIFF-C one such as "twos".
"""

import struct
import sys
from pathlib import Path
from types import SimpleNamespace

from system import provide, run_worker, spoken

SAMPLE_RATE, SAMPLE_RATE_IN_80_BITS = 44_100, bytes.fromhex("400eac44000000000000")
VOICES = {
    "Anna": ("de_DE", 100),
    "Samantha": ("en_US", 200),
    "Thomas": ("fr_FR", 300),
    "Odd": (None, 400),
}
PREFIX = "com.apple.voice.compact."


def chunk(name, body):
    return name + struct.pack(">I", len(body)) + body + bytes(len(body) % 2)


def aiff(samples, encoding):
    common = struct.pack(">HIH", 1, len(samples), 16) + SAMPLE_RATE_IN_80_BITS
    form = b"AIFF"
    if encoding != form:
        form = b"AIFC" + chunk(b"FVER", bytes.fromhex("a2805140"))
        common += encoding + b"\x03PCM"
    sound = struct.pack(f"{'<' if encoding == b'sowt' else '>'}{len(samples)}h", *samples)
    parts = chunk(b"COMM", common) + chunk(b"FLLR", bytes(3_999)) + chunk(b"SSND", bytes(8) + sound)
    return chunk(b"FORM", form + parts)


class NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)

    def init(self):
        return self


class RunLoop:
    """Nothing that is pending happens unless the loop is run."""

    def __init__(self):
        self.pending = []

    def runUntilDate_(self, date):
        due, self.pending = self.pending, []
        for call in due:
            call()

    def runMode_beforeDate_(self, mode, date):
        self.runUntilDate_(date)
        return True

    def limitDateForMode_(self, mode):
        return None

    def schedule(self, interval, target, selector, info, repeats):
        self.pending.append(lambda: getattr(target, selector.replace(":", "_"))(None))


class Stopper(NSObject):
    current, shouldStop = None, False

    def shouldRun(self):
        return not self.shouldStop

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        Stopper.current = stopper

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        Stopper.current = None


class Synthesizer(NSObject):
    """It writes its file in the background, over several turns of the run loop."""

    def initWithVoice_(self, voice):
        self._voice, self._rate, self._left = PREFIX + "Anna", 180, []
        return self

    @staticmethod
    def availableVoices():
        return [PREFIX + name for name in VOICES]

    @staticmethod
    def attributesForVoice_(voice):
        name = voice.removeprefix(PREFIX)
        return {
            "VoiceIdentifier": voice,
            "VoiceName": name,
            "VoiceLocaleIdentifier": VOICES[name][0],
        }

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        self._voice, self._rate = voice, 180

    def rate(self):
        return self._rate

    def setRate_(self, rate):
        self._rate = rate

    def volume(self):
        return 1.0

    def setVolume_(self, volume):
        pass

    def startSpeakingString_toURL_(self, text, path):
        pitch = VOICES[self._voice.removeprefix(PREFIX)][1]
        self._path, self._written = path, []
        self._left = spoken(text, pitch, self._rate, SAMPLE_RATE)
        loop.pending.append(self._go_on)

    def stopSpeaking(self):
        self._left = []

    def _go_on(self):
        self._written += self._left[: SAMPLE_RATE // 5]
        del self._left[: SAMPLE_RATE // 5]
        self._path.write_bytes(aiff(self._written, sys.argv[2].encode()))
        if self._left:
            loop.pending.append(self._go_on)
        else:
            self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)


loop = RunLoop()
provide("objc", super=super, python_method=lambda method: method)
provide("AppKit", NSSpeechSynthesizer=Synthesizer)
provide(
    "Foundation",
    NSObject=NSObject,
    NSDefaultRunLoopMode="default",
    NSURL=SimpleNamespace(fileURLWithPath_=Path),
    NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
    NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
    NSTimer=SimpleNamespace(
        scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=loop.schedule
    ),
)
helper = provide(
    "PyObjCTools.AppHelper",
    PyObjCAppHelperRunLoopStopper=Stopper,
    stopEventLoop=lambda: loop.pending.append(Stopper.current.stop),
)
provide("PyObjCTools", AppHelper=helper)
run_worker("darwin", sys.argv[1])
