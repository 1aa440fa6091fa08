"""A timed game's cue reaches each page ahead, and its slaps keep the time of their touch."""

from playwright.sync_api import expect

from pibuzz.core.units import MS, SECOND
from pibuzz.flow.events import Started
from pibuzz.store.history import past_games
from pibuzz.web.link import Party
from tests.pages import tour
from tests.support.browser import DESKTOP, PHONE, in_phase
from tests.support.rig import QUIET, eventually
from tests.support.virtual_loop import VirtualLoop

pytest_plugins = ["tests.pages.fixtures"]

PLAIN = f"{QUIET}teach = 'never'\nreflex.decoys = false\nreflex.rounds = 1"
AHEAD = 987_654 * MS  # the phone's clock, against the box's
# Slaps a fifth of a second after the cue is uncovered, and notes what it took.
PLAYER = """new MutationObserver((_, watcher) => {
    if (!document.body.classList.contains("cued")) return;
    watcher.disconnect();
    const seen = performance.now();
    setTimeout(() => {
        const touch = new PointerEvent("pointerdown");
        window.took = touch.timeStamp - seen;
        document.querySelector(".buzzer").dispatchEvent(touch);
    }, 200);
}).observe(document.body, { attributes: true })"""
WATCHER = """new MutationObserver(() => {
    if (document.querySelector(".cued #cue .go")) window.sawTheSignal = true;
}).observe(document.body, { attributes: true })"""


def test_a_slow_slap_keeps_its_time_and_is_no_sign_of_a_slow_machine():
    box = VirtualLoop()
    box.box.submit(Started("reflex", 3, "solo"))
    while box.box.state.phase != "signal":
        box.run_until(box.time + MS)
    signal = box.box.state.game.since + box.box.state.play.epoch
    box.run_until(signal + 300 * MS)
    box.loop.edge("p2", True, box.time / SECOND)
    box.loop.turn(box.box)
    box.run_until(signal + 900 * MS)
    box.loop.slap("p1", signal + 212 * MS)
    box.loop.turn(box.box)
    box.run_until(signal + SECOND)
    assert (box.box.state.game.times, box.loop.late_edges) == ([212, 300], 0)


def test_a_lone_phone_is_told_the_instant_on_its_own_clock_and_timed_from_its_touch(rigs):
    rig = rigs(PLAIN, party=Party(first_phone_hosts=True))
    phone, loop, now = rig.visitor("phone"), rig.daemon.loop, [0]
    assert phone.ask(type="enter", name="Sam") is None

    def move_to(time):
        now[0] = time
        rig.on_loop(lambda box: None)

    now[0] = loop.now()
    loop._clock = lambda: loop._origin + now[0] / SECOND  # it moves only when told to
    for _ in range(3):  # those sent on the real clock are left unanswered
        number = phone.expect(lambda message: message["type"] == "ping")["number"]
    move_to(now[0] + 80 * MS)
    phone.ask(type="pong", number=number, at=(now[0] - 40 * MS + AHEAD) / MS)
    eventually(lambda: loop._behind_by, "a wait for the phone")
    rig.start("reflex", 1, "solo")
    eventually(lambda: not loop._behind_by, "the box keeping up")

    while not rig.box.state.game.cue:
        assert not any("cue_at" in message for message in phone.received)
        move_to(rig.box.due + 5 * MS)
    signal = rig.box.due
    assert phone.state(lambda state: "cue_at" in state)["cue_at"] == (signal + AHEAD) / MS
    move_to(signal + 900 * MS)
    assert phone.ask(type="slap", seat="p1", at=(signal + 212 * MS + AHEAD) / MS) is None
    assert eventually(lambda: rig["times"]) == [212]


def test_a_page_keeps_the_cue_covered_until_its_instant(stands):
    steps = ("set reflex.decoys false; start reflex 2", "until signal")
    moment = tour.after(tour.Cast("en", 2, ()), *steps)[-1]
    for screen, told in (("720p", moment.for_the_tv()), ("small", moment.for_a_phone("p2"))):
        stand = stands(screen)
        for cue_at, opacity in ((1e9, "0"), (0, "1")):
            stand.show(moment.labels, {**told, "cue_at": cue_at})
            expect(stand.page.locator(".cue")).to_have_css("opacity", opacity)


def test_one_person_plays_a_round_on_a_phone_beside_the_tv(rigs, visit):
    rig = rigs(PLAIN, party=Party(first_phone_hosts=True))
    tv, phone = visit(rig, "/table", DESKTOP), visit(rig, "/phone", PHONE)
    phone.fill("#entrance input", "Sam")
    phone.press("#entrance input", "Enter")
    phone.click("#tab-games")
    phone.click("#game-reflex")
    phone.evaluate(PLAYER)
    tv.evaluate(WATCHER)
    phone.click("#start")
    (time,) = eventually(lambda: rig["times"])
    clock = rig.daemon.loop._clock()
    rig.daemon.loop._clock = lambda: clock  # the times stay up, however slow the browser is
    assert time >= phone.evaluate("took") - 50  # a busy machine can only show the cue late
    expect(phone.locator(".buzzer .says")).to_have_text(f"{time} ms")
    expect(tv.locator("#stage")).to_contain_text(f"{time} ms")
    assert tv.evaluate("window.sawTheSignal")
    rig.reach("over")
    in_phase(tv, "over")
    expect(tv.locator(".podium")).to_contain_text("Sam")
    (past,) = eventually(
        lambda: [g for g in past_games(rig.folders.store) if g.status == "finished"]
    )
    assert [([*side.names], side.won) for side in past.summary.sides] == [(["Sam"], False)]
