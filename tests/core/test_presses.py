from collections import Counter
from random import Random

import pytest

from pibuzz.core.flow.step import Started
from pibuzz.core.input.debounce import Edge
from tests.evening import Evening
from tests.races import MS, race
from tests.virtual_loop import VirtualLoop


def presses(text, seed=0):
    """From edges such as "p1+0 p1-8", in ms after 100 ms; "@" gives a late arrival."""
    arrivals = []
    for word in text.split():
        time, _, late = word[3:].partition("@")
        edge = Edge(round((100 + float(time)) * MS), word[:2], word[2] == "+")
        arrivals.append((round((100 + float(late or time)) * MS), edge))
    box = VirtualLoop(seed)
    box.deliver(arrivals)
    return [f"{button} {time / MS - 100:g}" for time, button in box.presses]


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        ("p1+0 p1-0.05 p1+3.05 p1-3.1 p1+6.1 p1-7 p1+10 p1-18 p1+21 p1-23 p1+26 p1-28", ["p1 0"]),
        ("p1+0 p1-8", ["p1 0"]),
        ("p1+0 p1-8 p1+9 p1-10 p1+50 p1-58", ["p1 0", "p1 50"]),
        ("p1+0 p1-50 p1+69.5 p1-70.4 p1+90 p1-140", ["p1 0", "p1 90"]),
        ("p1+0 p1-50 p1+68.9 p1-69.8 p1+90 p1-140", ["p1 0", "p1 90"]),
        ("p1+0 p1-0.999", []),
        ("p1+0 p1-0.9@2.9", []),
        ("p1+0 p1-0.6 p1+2 p1-2.6", []),
        ("p1+0 p1-0.5 p2+6 p1+7", ["p2 6", "p1 7"]),
        ("p2+0 p1+0.05 p2-0.06 p2+3 p2-3.1 p2+6 p2-6.1 p2+9", ["p2 0", "p1 0.05"]),
        ("p1+0.1 p2+0@2", ["p2 0", "p1 0.1"]),
        ("p1+0 p1+500", ["p1 0", "p1 500"]),
        ("p1+0 p1+2 p1-60 p1-61", ["p1 0"]),
        ("p1+0 p1-300 p1+300.2 p1-400", ["p1 0"]),
    ],
    ids=[
        "bounce on press and release",
        "short slap",
        "second press",
        "second press after a late spike",
        "second press after an early spike",
        "spike",
        "spike whose end is reported late",
        "two spikes",
        "a spike does not backdate a press",
        "bouncing first beats clean second",
        "out of order",
        "unreported release",
        "repeated levels",
        "glitch while held",
    ],
)
def test_what_counts_as_a_press(edges, expected):
    assert presses(edges) == expected


def test_a_cable_that_never_stops_spiking_holds_nobody_back():
    box = VirtualLoop()
    noise = [Edge(t * 2 * MS + lag, "p1", not lag) for t in range(1, 40) for lag in (0, 100)]
    for edge in sorted([*noise, Edge(20 * MS, "p2", True)]):
        box.run_until(edge.time)
        box.loop.edge(edge.button, edge.closed, edge.time / 1e6)
        box.loop.turn(box.box)
    assert box.presses == [(20 * MS, "p2")]


def test_an_exact_tie_is_drawn_by_lot():
    winners = Counter(presses("p1+0 p2+0", seed)[0] for seed in range(200))
    assert 70 < winners["p1 0"] < 130


@pytest.mark.parametrize("gap", [50, 200, 1_000, 5_000, 20_000])
def test_bouncing_races_have_no_wrong_winner_ghost_or_lost_press(gap):
    lot, box = Random(gap), VirtualLoop()
    for _ in range(300):
        edges, truth = race(lot, gap, box.time + 100 * MS)
        box.presses.clear()
        box.deliver(edges)
        assert box.presses == truth


def test_a_deadline_is_judged_by_the_timestamp_and_not_the_arrival():
    box = VirtualLoop()
    box.box.submit(Started("check", ("p1", "p2"), "shared"))
    box.deliver([(0, Edge(0, "yes", True)), (50 * MS, Edge(50 * MS, "yes", False))])
    deadline = 46_500 * MS
    box.deliver([(deadline + 1_900, Edge(deadline - 100, "p2", True))])
    assert (box.box.state.phase, box.box.state.game.owner) == ("countdown", "p2")


def test_a_button_closed_at_start_up_is_named_once_and_is_no_press():
    evening = Evening("held p2; tap yes; wait 60; tap p1")
    assert evening.said.count("The Blue button is stuck.") == 1
    assert evening["joined"] == ["p1"]
    assert evening.screen.alert
    evening.do("up p2; wait 0.002; down p2; wait 0.002; up p2; wait 1")
    assert evening["joined"] == ["p1"]
    assert not evening.screen.alert
    assert evening.tap("p2")["joined"] == ["p1", "p2"]


def test_a_button_held_for_ten_seconds_is_named_once_and_the_others_play_on():
    evening = Evening("start quiz 3")
    assert evening.heard("down p3; wait 30")[2:] == [(10, "The Green button is stuck.")]
    evening.do("tap yes; wait 30; tap p1")
    assert evening["owner"] == "p1"
    assert "The Green button is stuck." not in evening.said


def test_a_jam_is_not_announced_over_a_countdown_or_the_word_at_zero():
    evening = Evening("start check 4; down p9; tap yes; until search; wait 8")
    heard = evening.heard("tap p1; wait 11")
    assert (10.5, "The Pink button is stuck.") in heard
