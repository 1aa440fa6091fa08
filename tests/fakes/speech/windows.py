"""Runs the speech worker over a stand-in for SAPI 5, as comtypes presents it.

Arguments: the worker's path, and "working" or "failing".
"""

import sys
import wave
from array import array
from types import SimpleNamespace

from system import provide, run_worker, spoken

SAMPLE_RATE = 22_050
CREATE_FOR_WRITE = 3
unread_events = []


class Token:
    def __init__(self, name, language, pitch):
        self.Id = rf"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices\Tokens\{name.upper()}"
        self.name, self.pitch = name, pitch
        self._attributes = {"Language": language, "Gender": "Female", "Age": "Adult"}

    def GetDescription(self):
        return self.name

    def GetAttribute(self, name):
        return self._attributes[name]


TOKENS = [Token("Hedda", "407", 100), Token("Zira", "409;9", 200), Token("Hortense", "40C", 300)]


class FileStream:
    def Open(self, path, mode):
        assert mode == CREATE_FOR_WRITE
        self._path, self.samples = path, array("h")

    def close(self):
        with wave.open(self._path, "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes(self.samples)


class Voice:
    Voice, Rate, AudioOutputStream, sink = TOKENS[0], 0, None, None

    def GetVoices(self):
        return TOKENS

    def Speak(self, text, flags=0):
        """With no flags it returns when it is done; its events wait for the message pump."""
        if sys.argv[2] == "failing":
            raise OSError("0x8004503A")
        assert self.AudioOutputStream, "spoken aloud"
        assert not unread_events, "the events of the last line were never read"
        rate = 157 * 3 ** (self.Rate / 10)
        self.AudioOutputStream.samples.extend(spoken(text, self.Voice.pitch, rate, SAMPLE_RATE))
        sink = self.sink
        unread_events.extend(
            [sink._ISpeechVoiceEvents_StartStream, sink._ISpeechVoiceEvents_EndStream]
        )


def pump():
    while unread_events:
        unread_events.pop(0)(1, 0)


CLASSES = {"sapi.spvoice": Voice, "sapi.spfilestream": FileStream}
client = provide(
    "comtypes.client",
    CreateObject=lambda name: CLASSES[name.lower()](),
    GetEvents=lambda source, sink: setattr(source, "sink", sink),
)
provide("comtypes", client=client)
provide("comtypes.gen", SpeechLib=SimpleNamespace(SSFMCreateForWrite=CREATE_FOR_WRITE))
provide("pythoncom", PumpWaitingMessages=pump)
run_worker("win32", sys.argv[1])
