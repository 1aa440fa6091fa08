"""People with reaction times, who play Reflex on the virtual clock."""

from pibuzz.core.units import MS
from pibuzz.games.reflex.rulebook import LIGHTNING


def slap(evening, **times):
    """Each seat slaps so many milliseconds after the next signal. Returns all that was heard."""
    heard = [*evening.do("until signal").lines]
    signal = evening.box.now
    for seat, time in sorted(times.items(), key=lambda each: each[1]):
        wait = max(0, signal + time * MS - evening.box.now) / 1e6
        heard += evening.do(f"wait {wait:.6f}; down {seat}").lines
    heard += evening.do("; ".join(["wait 0.05", *(f"up {seat}" for seat in times)])).lines
    if evening["phase"] == "signal":
        heard += evening.do("until times").lines
    evening.lines[:] = heard
    return evening


def coming(evening):
    """The secret of a wait: each cue's figure, and its time from the start."""
    game = evening.game
    return [(cue.figure, cue.at - game.since) for cue in filter(None, (game.cue, *game.to_come))]


def play_a_game(evening, lot):
    """Adults of various speeds, who fall for one decoy in eight. Returns the transcript."""
    speeds = {seat: lot.gauss(310, 35) for seat in evening.game.present}
    lines = [*evening.lines]
    while True:
        lines += evening.do("until steady").lines
        for figure, at in coming(evening):
            if figure != LIGHTNING:
                wait = evening.game.since + at + 300 * MS - evening.state.game_time(evening.box.now)
                fooled = [seat for seat in speeds if lot.random() < 1 / 8]
                steps = [f"{way} {seat}; wait 0.005" for way in ("down", "up") for seat in fooled]
                lines += evening.do("; ".join([f"wait {wait / 1e6:.6f}", *steps])).lines
                if evening["phase"] != "steady":
                    break
        else:
            waiting = evening.game.yet_to_slap
            times = {seat: max(120, round(lot.gauss(speeds[seat], 45))) for seat in waiting}
            lines += slap(evening, **times).lines
        while evening["phase"] == "times":
            lines += evening.do("wait 0.1").lines
        if evening["phase"] == "over":
            return lines
