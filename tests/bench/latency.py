"""From a slap to its lamp, to its sound, and through its countdown, on the live daemon."""

import time
from array import array
from random import Random
from statistics import median

from pibuzz.audio.clip_cache import ClipCache
from pibuzz.audio.tones import tone_clip
from pibuzz.audio.voice import Voice
from pibuzz.core.cues import Say
from pibuzz.core.settings import Settings
from pibuzz.core.tones import CHIRPS
from tests.bench import stage, stalls
from tests.bench.table import Row, percentile
from tests.listening import bursts

SLAPS = 200
NUMBERS = ("Five", "Four", "Three", "Two", "One")


def taps(box, buttons):
    for button in buttons.split():
        box.tap(button)


def lamp_delays(box, slaps):
    """Each slap comes while the frame and the save of the `yes` before it are still under way."""
    lot, delays = Random(0), []
    for _ in range(slaps):
        box.tap("yes", hold=0.01, rest=lot.uniform(0.02, 0.08))
        slapped = box.tap("p1", rest=0.34)
        delays.append(1000 * (box.lamp_change_after(slapped) - slapped))
    return delays


def measure_lamp(scratch):
    delays = {}
    with stage.sound_server(scratch) as environment:
        for name, flood in (("ours", False), ("flooded", True)):
            with stage.watched_box(scratch / name, environment, flood) as box:
                taps(box, "no no yes p1 p2 yes yes")
                delays[name] = lamp_delays(box, SLAPS)
                if not flood:
                    memory = sum(box.peak_memory())
        for name in ("recipe", "floor"):
            with stage.contestant(name, scratch / name, environment) as box:
                delays[name] = lamp_delays(box, SLAPS // 2)
    middle, worst = ({k: percentile(v, share) for k, v in delays.items()} for share in (0.5, 0.99))
    rows = [
        Row(f"Slap to lamp, {name}", "ms", d["ours"], d["recipe"], d["floor"], limit, modelled=True)
        for name, d, limit in (("median", middle, 6), ("p99", worst, 12))
    ]
    return [
        *rows,
        Row(
            "Slap to lamp, times sooner than the recipe",
            "",
            middle["recipe"] / middle["ours"],
            at_least=8,
        ),
        Row("Slap to lamp while a client floods, median", "ms", middle["flooded"], at_most=6),
        Row("Slap to lamp while a client floods, p99", "ms", worst["flooded"], at_most=12),
        Row("Peak memory with ten pages and the speech process", "MB", memory, at_most=100),
    ]


def count_down_twice_round_the_table(box):
    taps(box, "yes p1 p2 p3 p4 p5 p6 p7 p8 p9 yes no yes yes")  # after trios comes shared
    slaps = []
    for _ in range(2):
        time.sleep(3)
        for button in (f"p{n}" for n in range(1, 10)):
            slaps.append((button, box.tap(button, rest=6.6)))
            box.tap("no", rest=2)
        time.sleep(2)
    return slaps


def beat_errors(heard, slaps, clips):
    """Each number must be in the recording sample for sample, or it has had a dropout."""
    errors, dropouts = [], 0
    for button, slapped in slaps:
        start = heard.offset_at(slapped)
        window = heard.data[start : start + 2 * 7 * stage.RATE]
        chirp = window.find(tone_clip(CHIRPS[button]).samples.tobytes())
        for beat, clip in enumerate(clips):
            if min(chirp, found := window.find(clip)) < 0:
                dropouts += 1
            else:
                errors.append(1000 * abs((found - chirp) / 2 / stage.RATE - 1.5 - beat))
    return max(errors, default=float("inf")), dropouts


def measure_sound(scratch):
    stage.fill_voice_cache(scratch)
    voice = Voice(Settings(), ClipCache(scratch / "cache/voice"), None, print)
    clips = [voice.clip(Say(n, within=700_000), "en").samples.tobytes() for n in NUMBERS]
    with stage.sound_server(scratch) as environment, stage.recording(environment) as heard:

        def delay(moments):
            return median(1000 * (heard.first_sound_after(moment) - moment) for moment in moments)

        with (
            stalls.watching(scratch) as stalled,
            stage.watched_box(scratch / "ours", environment) as box,
        ):
            slaps = count_down_twice_round_the_table(box)
        with stage.contestant("recipe", scratch / "counting", environment) as box:
            recipe = [box.tap("p1", rest=10) for _ in range(3)]
        with stage.contestant("floor", scratch / "floor", environment) as box:
            time.sleep(1)
            floor = [box.tap("p1", rest=0.2 + n / 1000) for n in range(30)]
        delays = [delay(each) for each in ([moment for _, moment in slaps], recipe, floor)]
    error, dropouts = beat_errors(heard, slaps, clips)
    during = [late for at, late in stalled if any(0 < at - slap < 6.5 for _, slap in slaps)]
    counted = heard.data[heard.offset_at(recipe[0]) : heard.offset_at(recipe[1])]
    starts = [start for start, _ in bursts(array("h", counted), stage.RATE, gap=0.5)]
    drift = max(1000 * abs(start - starts[0] - beat) for beat, start in enumerate(starts))
    return [
        Row("Slap to first sample, median", "ms", *delays, at_most=25, modelled=True),
        Row(f"Worst of {5 * len(slaps)} numbers off its beat", "ms", error, drift, at_most=5),
        Row("Numbers with a dropout", "", dropouts, at_most=0),
        Row("Longest stall of the machine in those counts", "ms", 1000 * max(during, default=0)),
    ]
