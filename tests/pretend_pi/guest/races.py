"""Races that are played into the kernel while the daemon is stopped, and a deadline passes."""

import os
import signal
import time
from functools import partial
from random import Random

from pibuzz.core.game import LEAST_ON_RESUMING
from pibuzz.core.games.check.state import DRAW
from tests.pretend_pi.guest import pi, saves

PLAYERS = {**{button: pi.PINS[button] for button in ("p1", "p2", "p3", "p4")}, "p5": 7}
SEARCH = LEAST_ON_RESUMING / 1e6  # after a boo, the search has this long
BEFORE_THE_DEADLINE = 0.7  # the emulator can pause for some tenths of a second


def race(first, second):
    """`first` bounces, and `second` closes cleanly just after it."""
    pulls = {b: os.open(pi.line(PLAYERS[b], "pull"), os.O_WRONLY) for b in (first, second)}
    edges = [(first, b"down"), (second, b"down"), *[(first, b"up"), (first, b"down")] * 3]
    # Ahead of the box, but behind the kernel's interrupt threads, which must see each edge.
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(40))
    for button, pull in edges:
        os.write(pulls[button], b"pull-" + pull)
        time.sleep(0.001)  # contacts too long for spikes, so a pause of the emulator does no harm
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
    time.sleep(0.2)
    for descriptor in pulls.values():
        os.write(descriptor, b"pull-up")
        os.close(descriptor)


def wrong_winners(count):
    """Plays on a box with no saves. A boo puts each race's winner back into the search."""
    pi.sh("systemctl stop pibuzz; rm -rf /var/lib/pibuzz/*")
    clocks = f"search_seconds = {SEARCH}\nretry_seconds = {SEARCH}\nhint_seconds = 0"
    pi.CONFIG.write_text(
        f"language = 'en'\nteach = 'never'\naudio.device = 'none'\n[check]\n{clocks}\n"
    )
    pi.sh("systemctl start pibuzz")
    daemon, lot, wrong = int(pi.service("MainPID")), Random(0), []
    pi.tap("yes")
    for pin in PLAYERS.values():
        pi.tap_pin(pin)
    pi.tap("yes", "yes")
    game = saves.reach("theme")
    assert game.solo
    for number in range(count):
        first, second = lot.sample([b for b in game.still_in if b != game.owner], 2)
        os.kill(daemon, signal.SIGSTOP)
        deadline = time.monotonic() + SEARCH + (0 if number else DRAW / 1e6)
        pi.tap("no" if number else "yes")
        _sleep_until(deadline - BEFORE_THE_DEADLINE)
        race(first, second)
        _sleep_until(deadline + 0.1)
        os.kill(daemon, signal.SIGCONT)
        game = pi.wait_for(partial(_moved_on_from, game), f"race {number}")
        if (game.phase, game.turn, game.owner) != ("hint", 1, first):
            wrong.append((number, first, game.phase, game.owner))
    return wrong


def _moved_on_from(before):
    game = saves.saved_game()
    return game.phase in ("hint", "result") and game.owner != before.owner and game


def _sleep_until(moment):
    time.sleep(max(0, moment - time.monotonic()))
