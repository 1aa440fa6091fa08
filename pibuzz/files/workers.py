"""Child processes for work on anyone's files. They cannot take the box's memory or its time."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

_MOST_MEMORY = 256 * 2**20
_NICENESS = 10


@contextlib.contextmanager
def started(
    module: str,
    *arguments: str,
    within: float,
    stdin: int = subprocess.DEVNULL,
    stderr: int | None = None,
) -> Iterator["subprocess.Popen[bytes]"]:
    """It is killed after so many seconds, or on leaving the block."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    # In a group of its own, where Ctrl-C does not reach it.
    worker = subprocess.Popen(
        command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr, process_group=0
    )
    with worker:
        # From here, since Python's own start-up would else run at the daemon's high priority.
        with contextlib.suppress(AttributeError, OSError):  # Windows has no niceness
            os.setpriority(os.PRIO_PROCESS, worker.pid, _NICENESS)
        timer = threading.Timer(within, worker.kill)
        timer.daemon = True
        try:
            timer.start()
            yield worker
        finally:
            timer.cancel()
            worker.kill()


def limit_own_memory() -> None:
    """For a worker to call. If memory runs out all the same, Linux ends it and not the box."""
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        Path("/proc/self/oom_score_adj").write_text("1000")
