"""TextStory on phones, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from pibuzz.games.textstory.board import Tile
from tests.pages import tour
from tests.support.browser import SMALL_PHONE, TV, in_each_browser, in_phase, in_view, pair
from tests.support.rig import QUIET, eventually

pytest_plugins = ["tests.pages.fixtures"]


@pytest.fixture
def rig(rigs):
    rules = "teach = 'never'\n[textstory]\ndie = [5]\nrandom_first = false"
    return rigs(f"{QUIET}{rules}", simulator=True)


def stack_the_bag(rig, tiles):
    """Puts these tiles on top, as "character colour shape"."""

    def stack(box):
        match = box.state.match
        top = tuple(Tile(*tile.split()) for tile in tiles)
        play = replace(match.game, pouch=top + match.game.pouch[len(top) :])
        box.state = box.state.having(replace(box.state.play, match=replace(match, game=play)))

    rig.on_loop(stack)


@in_each_browser
def test_the_preview_foretells_each_kind_of_crossing(rig, visit):
    tv, phones = visit(rig, "/table", TV), {}
    for seat in ("p1", "p2", "p3"):
        pair(rig, phones.setdefault(seat, visit(rig, "/phone", SMALL_PHONE)), seat)
    rig.start("textstory", 3, "phones")
    turns = [
        ("S red round", "8,6", 15),
        ("S blue square", "8,6", 15 + 5),
        ("@ red square", "8,7", 15 + 10),
        ("P blue round", "8,8", 15 + 10),
        ("* red round", "8,10", 15 + 20),
    ]
    for turn, (first, cell, points) in enumerate(turns):
        poser, finder, before = f"p{turn % 3 + 1}", f"p{(turn + 1) % 3 + 1}", rig["scores"]
        phone = phones[poser]
        others = "APIN" if turn == 0 else "WXYZ"
        stack_the_bag(rig, [first, *(f"{char} red round" for char in others)])
        rig.tap(poser)
        expect(phone.locator(".rack .tile")).to_have_count(5)
        expect(phones[finder].locator(".rack")).to_have_count(0)
        if turn == 1:
            phone.click("[data-cell='8,7']")
            expect(phone.locator("#advice")).to_contain_text("not lie along it")
            expect(phone.locator("#lay")).to_be_disabled()
        phone.click(f"[data-cell='{cell}']")
        expect(phone.locator("#advice")).to_contain_text(f"{points} points")
        expect(phone.locator(".below")).to_have_count(min(turn, 1))
        assert all(in_view(phone, each) for each in ("#lay", "#tile-5", "#clock"))
        phone.click("#lay")
        expect(tv.locator(".tile.face-down")).to_have_count(5)
        rig.reach("perform")
        rig.tap(poser)
        rig.skip(1)
        rig.tap(finder)
        gains = sorted(b - a for a, b in zip(before, rig["scores"], strict=True))
        assert gains == [0, points, points]
        expect(tv.locator(".cell.stacked")).to_have_count(turn)
        expect(tv.locator(".frame")).to_have_count(turn + 1)
        rig.reach("ready")


def test_tiles_are_exchanged_and_swapped_and_rest_during_a_pause(rig, visit):
    pair(rig, phone := visit(rig, "/phone", SMALL_PHONE), "p1")
    pair(rig, host := visit(rig, "/phone", SMALL_PHONE), "host")
    rig.start("textstory", 3, "phones")
    stack_the_bag(rig, [f"{char} red round" for char in "SAPINZ"])
    rig.tap("p1")
    phone.click("#tile-4")
    phone.click("#tile-5")
    expect(phone.locator(".rack .tile")).to_have_text([*"SAPNI"])
    expect(phone.locator(".rack [aria-pressed=true]")).to_have_count(0)
    phone.click("#swap-1")
    expect(phone.locator(".rack .tile")).to_have_text([*"ZAPNI"])
    phone.reload()
    expect(phone.locator(".rack .tile")).to_have_text([*"ZAPNI"])
    expect(host.locator(".board")).to_be_visible()
    rig.tap("menu")
    expect(phone.locator("#now")).to_contain_text("Paused")
    expect(phone.locator("#hand button")).to_have_count(0)


def test_a_lent_phone_hides_the_rack_until_its_owner_asks(rig, visit):
    pair(rig, phone := visit(rig, "/phone", SMALL_PHONE), "p2")
    rig.start("textstory", 3, "phones")
    expect(phone.locator("#now")).to_contain_text("Red has no phone")
    phone.click("#lend")
    phone.locator("#check-code").wait_for()
    rig.tap("p1")
    eventually(lambda: "p1" in rig.box.state.phones.keys)
    rig.tap("p1")
    in_phase(phone, "compose")
    expect(phone.locator(".rack")).to_have_count(0)
    phone.click("#reveal")
    expect(phone.locator(".rack .tile")).to_have_count(5)
    phone.click("[data-cell='8,8']")
    phone.click("#lay")
    in_phase(phone, "card")
    expect(phone.locator(".rack")).to_have_count(0)


def test_an_unlaid_word_keeps_its_place_through_a_lost_seat_and_a_reload(stands):
    toured = {each.name: each for each in tour.moments(tour.Cast("en", 2, tour.USUAL))}
    first, stand = toured["phones-first-word"], stands("small")
    stand.show(first.labels, told := first.for_a_phone("p1"))
    stand.click("[data-cell='8,8']")
    stand.show(first.labels, {key: value for key, value in told.items() if key != "rack"}, told)
    assert stand.page.locator("[data-cell='8,8'] .ghost").count() == 1
    stand.page.reload()
    stand.page.evaluate("(told) => stand.begin(...told)", [first.labels, told])
    assert stand.page.locator("[data-cell='8,8'] .ghost").count() == 1
    stand.show(first.labels, toured["phones-ready"].for_a_phone("p1"), told)
    assert stand.page.locator(".ghost").count() == 0
