"""From a slap to its lamp, on the live daemon."""

from random import Random

from pibuzz.files.questions.limits import MOST_QUESTIONS
from tests.bench import stage
from tests.bench.table import Row, percentile
from tests.support.sets import put, questions

SLAPS = 200
AN_ENDLESS_QUIZ = "quiz.questions = 0"
REST = 0.75  # with the press itself, long enough that the next is not taken for a repeat


def taps(box, buttons):
    for button in buttons.split():
        box.tap(button, rest=REST)


def lamp_delays(box, slaps):
    """Each slap comes while the frame and the save of the `yes` before it are still under way."""
    lot, delays = Random(0), []
    for _ in range(slaps):
        box.tap("yes", hold=0.01, rest=lot.uniform(0.02, 0.08))
        slapped = box.tap("p1", rest=REST)
        delays.append(1000 * (box.lamp_change_after(slapped) - slapped))
    return delays


def measure_loading(scratch):
    """The contestant loads any set that it has over and over."""
    put(scratch / "loading/data/questions/largest.csv", questions(MOST_QUESTIONS))
    rows, titles = [], {"idle": "with no set", "loading": "while 10,000 questions load"}
    with stage.sound_server(scratch) as environment:
        for name, title in titles.items():
            with stage.watched_box(scratch / name, environment, settings=AN_ENDLESS_QUIZ) as box:
                taps(box, "no no yes p1 p2 yes yes")
                delays = lamp_delays(box, SLAPS // 2)
                memory = stage.memory(box.pids()[0], "VmHWM")  # a reader may be ending
            rows += [
                Row(f"Slap to lamp {title}, median", "ms", percentile(delays, 0.5), at_most=2.5),
                Row(f"Slap to lamp {title}, p99", "ms", percentile(delays, 0.99), at_most=6),
                Row(f"Peak memory of the daemon {title}", "MB", memory),
            ]
    return rows


def measure_lamp(scratch):
    delays = {}
    with stage.sound_server(scratch) as environment:
        for name, flood in (("ours", False), ("flooded", True)):
            with stage.watched_box(scratch / name, environment, flood, AN_ENDLESS_QUIZ) as box:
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
        for name, d, limit in (("median", middle, 2.5), ("p99", worst, 6))
    ]
    return [
        *rows,
        Row(
            "Slap to lamp, times sooner than the recipe",
            "",
            middle["recipe"] / middle["ours"],
            at_least=8,
            ours_modelled=True,
        ),
        Row("Slap to lamp while a client floods, median", "ms", middle["flooded"], at_most=6),
        Row("Slap to lamp while a client floods, p99", "ms", worst["flooded"], at_most=12),
        Row("Peak memory with ten pages, all processes", "MB", memory, at_most=100),
    ]
