"""Puts the mixer's process ahead of all ordinary work."""

import contextlib
import os
import sys

PRIORITY = 4  # under PulseAudio's 5 and the kernel's interrupt threads; see LimitRTPRIO in the unit


def ask_for_real_time() -> None:
    """For every thread, since the audio callback waits for whichever holds the interpreter.

    It is refused on most Linux desktops. Windows and macOS raise the audio thread by themselves.
    """
    if sys.platform == "linux":
        policy = os.SCHED_RR | os.SCHED_RESET_ON_FORK
        with contextlib.suppress(OSError):
            for thread in os.listdir("/proc/self/task"):
                with contextlib.suppress(ProcessLookupError):
                    os.sched_setscheduler(int(thread), policy, os.sched_param(PRIORITY))
