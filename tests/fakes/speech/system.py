"""What the stand-ins for Windows and macOS share."""

import runpy
import sys
from types import ModuleType, SimpleNamespace

LOUD = 12_000


def spoken(text, pitch, words_a_minute, sample_rate):
    """A square wave between two silences. A character lasts 50 ms at 200 words a minute."""
    length = round(len(text) * 10 / words_a_minute * sample_rate)
    tone = [LOUD if 2 * pitch * at // sample_rate % 2 else -LOUD for at in range(length)]
    silence = [0] * (sample_rate // 10)
    return silence + tone + silence


def provide(name, **contents):
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(contents)
    return module


def run_worker(platform, path):
    """pyttsx3 picks its driver as it would there. No `aifc` or `audioop`, as in Python 3.13."""
    import pyttsx3.engine

    pyttsx3.engine.sys = SimpleNamespace(platform=platform)
    sys.modules.update(aifc=None, audioop=None)
    runpy.run_path(path, run_name="__main__")
