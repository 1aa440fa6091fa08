"""A script replays as its edition did, whatever a later box offers."""

import sys

import pytest

from pibuzz.core.settings import Setting
from pibuzz.flow import events, repeats
from pibuzz.flow.menu import tree
from pibuzz.games import GAMES
from pibuzz.games.check import rulebook, state
from pibuzz.replay.forms import BadScript
from pibuzz.replay.player import Player, StepFailed
from pibuzz.replay.script import editions, read_script
from tests.support.evening import Evening


def test_a_script_with_no_edition_line_is_of_the_first():
    assert [read_script(text).edition.number for text in (b"tap yes", b"edition 2")] == [1, 2]
    with pytest.raises(BadScript, match='line 1: unknown edition "3": expected one of 2, 1'):
        read_script(b"edition 3")
    with pytest.raises(BadScript, match="must come before"):
        read_script(b"tap yes\nedition 2")


def test_the_first_edition_keeps_its_menu_and_its_formats():
    old, new = (Evening("start quiz 4 pairs", edition=n).menu_items() for n in (1, 2))
    assert (old[:4], len(old)) == (["scores", "skip", "correct", "volume"], 12)
    assert new == ["scores", "skip", "end", "help", "people", "learning", "box"]
    proposing = "no no yes p1 p2 p3 p4 yes no"
    assert [Evening(edition=n).tap(proposing)["format"] for n in (1, 2)] == ["solo", "pairs"]


def test_a_new_order_default_or_wait_leaves_it_alone(monkeypatch):
    def play(edition):
        evening = Evening("start check 4", edition=edition)
        return evening.menu_items(), evening.game.turns, evening.tap("yes").game.span

    old = play(1)
    monkeypatch.setitem(tree._LEVELS, tree.TOP, ("box", "scores"))
    monkeypatch.setitem(vars(rulebook.ROUNDS), "default", 2)
    monkeypatch.setitem(vars(state.DRAW), "default", 1_000_000)
    assert play(1) == old
    assert play(2) == (["box", "scores"], 6, 1_000_000)


def test_it_fixes_every_house_rule_and_wait_of_the_games_that_it_had():
    had = {key.partition(".")[0] for key in editions()["1"].defaults} & set(GAMES)
    assert had >= set(editions()["1"].lists["games"])
    packages = tuple(f"pibuzz.games.{name}." for name in had)
    modules = [repeats, *(m for name, m in sys.modules.items() if name.startswith(packages))]
    declared = {each.key for m in modules for each in vars(m).values() if isinstance(each, Setting)}
    assert declared >= {rule.key for name in had for rule in GAMES[name].rulebook.house_rules}
    assert declared - {"page.enabled"} <= set(editions()["1"].defaults)  # it is the box's own


def test_a_step_takes_a_menu_item_by_its_name():
    evening = Evening("start quiz 2; tap p1; tap yes; menu undo", edition=2)
    assert (evening["phase"], evening["scores"]) == ("answer", [0, 0])
    assert evening.do("menu end; tap yes")["phase"] == "over"
    with pytest.raises(StepFailed, match="line 1: the menu has no undo now, only volume, "):
        Player(read_script(b"menu undo")).play()


@pytest.mark.parametrize(
    "line",
    [
        *("start quiz 6 pairs", "menu undo", 'phone p24 name "Zo\\u00e9" ""', "phone host pause"),
        *("usb plugged p1 p24", "usb unplugged", "usb learn", "usb key 3", "wifi available"),
        *("wifi open pibuzz-1234 000000000000", "wifi failed lost", "report available"),
        "report problems",
    ],
)
def test_an_event_writes_the_line_that_it_was_read_from(line):
    [(_, event)] = read_script(line.encode()).actions
    assert event.line == line


def test_events_of_different_kinds_differ_and_none_is_false():
    assert events.Pressed("p1") != events.Held("p1")
    assert events.Due() and events.Due() != events.Woken()
