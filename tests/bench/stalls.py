"""A control for the sound figures: how long the machine itself stands still, as a virtual one does.

On each core, a process of real-time priority only sleeps, and reports when it wakes late.
"""

import contextlib
import os
import subprocess
import sys
import time

from tests.bench.stage import process

NAP = 0.002
LASTS_AT_MOST = 3_600


@contextlib.contextmanager
def watching(scratch):
    """Yields a list, which is then filled with each stall's start and length in seconds."""
    stalls, path = [], scratch / "stalls"
    with contextlib.ExitStack() as stack:
        log = stack.enter_context(path.open("ab"))
        for core in os.sched_getaffinity(0):
            command = (sys.executable, "-m", __name__, core)
            stack.enter_context(process(*command, stdin=subprocess.DEVNULL, stdout=log))
        yield stalls
    stalls += [tuple(map(float, line.split())) for line in path.read_text().splitlines()]


def main(core):
    os.sched_setaffinity(0, {core})
    with contextlib.suppress(PermissionError):  # it then also sees other programs' turns
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(50))
    end = time.monotonic() + LASTS_AT_MOST
    while (began := time.monotonic()) < end:
        time.sleep(NAP)
        if (late := time.monotonic() - began - NAP) > NAP / 2:
            os.write(1, b"%f %f\n" % (began, late))


if __name__ == "__main__":
    main(int(sys.argv[1]))
