"""The quiz show on phones and the TV, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from pibuzz.core.questions import CHOICE, Question, QuestionSet
from tests.pages import questions, tour
from tests.pages.stand import landscape
from tests.support.browser import MARKUP, SMALL_PHONE, TV, in_phase, in_view, pair
from tests.support.rig import QUIET

pytest_plugins = ["tests.pages.fixtures"]

PLANET, _, EVEREST, SISTINE, *_ = questions.USUAL
RULES = "teach = 'never'\npage.buzzers = true\nquestions.set = 'ours'\nshow.seconds = 600"
SETTLED = 0.85  # longer than any control is deaf
# The page's clock moves only when it is told to, so that a busy machine cannot stretch a gap.
CLOCK = "() => { window.clock = Date.now(); Date.now = () => clock; }"


@pytest.fixture
def rig(rigs):
    return rigs(QUIET + RULES, simulator=True)


@pytest.fixture
def phone(rig, visit):
    def holding(*seats):
        page = visit(rig, "/phone", SMALL_PHONE)
        for seat in seats:
            if page.locator("#tab-players").is_visible():
                page.click("#tab-players")
                page.eval_on_selector("#free-fold", "(fold) => (fold.open = true)")
            pair(rig, page, seat)
        return page

    return holding


def ask(rig, question, phase):
    def offer(box):
        box.library = replace(box.library, sets={"ours": QuestionSet([question])})

    rig.on_loop(offer)
    rig.start("show", 2, "solo")
    rig.tap("yes")
    rig.reach(phase)


def test_a_tile_answers_and_only_the_reveal_tells_who_chose_what(rig, visit, phone):
    tv, first, second = visit(rig, "/table", TV), phone("p1"), phone("p2")
    ask(rig, Question(MARKUP, "Yes", CHOICE, ("No", MARKUP, "Yes", "Maybe")), "choosing")
    expect(tv.locator(".show-card")).to_have_text(MARKUP)
    expect(first.locator(".buzzer, #choices button")).to_have_count(0)
    assert all(in_view(first, f"#pick-p1-{move}") for move in "abcd")
    first.locator(".show-tile", has_text="Yes").click()
    expect(first.locator(".show-tile[aria-pressed=true] .fit")).to_have_text("Yes")
    expect(first.locator(".show-tile:enabled")).to_have_count(0)
    expect(tv.locator(".show-badges li:not(.unlit)")).to_have_text(["1"])
    expect(tv.locator(".show-tile .chip, .show-tile.right")).to_have_count(0)

    second.locator(".show-tile", has_text=MARKUP).click()
    expect(tv.locator(".show-tile.right .chip")).to_have_text(["1"])
    expect(tv.locator(".show-tile", has_text=MARKUP).locator(".chip")).to_have_text(["2"])
    expect(tv.locator("#sides .gain")).to_have_text(["+1"])
    expect(first.locator("#result-p1")).to_contain_text("Right answer+1")
    expect(second.locator("#result-p2")).to_contain_text("Wrong answer")


def test_a_title_card_in_sudden_death_counts_no_question_past_the_last(rigs, visit):
    rig = rigs(f"{QUIET}{RULES}\nshow.questions = 1\nshow.tiebreak = true", simulator=True)
    tv, ours = visit(rig, "/table", TV), QuestionSet([Question("1?", "A"), Question("2?", "B")])
    rig.on_loop(lambda box: setattr(box, "library", replace(box.library, sets={"ours": ours})))
    rig.start("show", 2, "solo")
    rig.tap("yes")
    rig.reach("reveal")
    rig.reach("intro")
    expect(tv.locator(".show-number + *")).to_contain_text("Sudden death")


def test_a_number_is_kept_while_others_answer_and_may_be_negative(rig, visit, phone):
    tv, first, second = visit(rig, "/table", TV), phone("p1"), phone("p2")
    ask(rig, replace(EVEREST, answer="-12"), "guessing")
    first.locator("#guess-p1").press_sequentially("12,")
    second.fill("#guess-p2", "many")
    second.click("#send-p2")
    expect(second.locator("#toast")).to_contain_text("Type a number")
    second.fill("#guess-p2", "12")
    rig.skip(SETTLED)
    second.press("#guess-p2", "Enter")
    expect(second.locator(".show-result")).to_contain_text("12")
    rig.tap("menu")
    in_phase(first, "menu")
    rig.tap("menu")
    first.click("#minus-p1")
    first.keyboard.type("5")
    expect(first.locator("#guess-p1")).to_have_value("-12,5")
    first.click("#send-p1")
    expect(tv.locator(".show-value")).to_have_text(["-12,5", "-12", "12"])
    expect(tv.locator(".closest .show-off")).to_have_text("(−0.5)")
    assert rig["scores"] == [1, 0]


def test_a_double_tap_does_not_answer_for_the_next_person_on_the_phone(rig, phone):
    shared = phone("p1", "p2")
    ask(rig, PLANET, "choosing")
    box = shared.locator("#pick-p1-b").bounding_box()
    shared.evaluate(CLOCK)

    def touch(after):
        rig.skip(SETTLED)  # so that only the page's rule stands in the way
        shared.evaluate("(ms) => (clock += ms)", after * 1000)
        shared.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(shared.locator("#toast.pending")).to_have_count(0)

    touch(SETTLED)
    shared.locator("#pick-p2-b").wait_for()
    touch(0.3)
    assert len(rig.box.state.game.given) == 1
    touch(SETTLED)
    expect(shared.locator(".show-result")).to_have_count(2)


def test_only_the_hosts_phone_has_the_answer_to_judge(rig, visit, phone):
    tv, host, player = visit(rig, "/table", TV), phone("host"), phone("p1")
    ask(rig, SISTINE, "open")
    in_phase(host, "open")
    expect(host.locator("#expected")).to_be_hidden()
    player.click("#buzz-p1.lit")
    expect(host.locator("#expected")).to_contain_text(SISTINE.answer)
    assert all(in_view(host, each) for each in ("#expected", "#yes", "#no"))
    for page in (tv, player):
        in_phase(page, "answer")
        assert SISTINE.answer not in page.content()
    rig.skip(SETTLED)
    host.click("#yes")
    expect(tv.locator(".show-answer")).to_contain_text(SISTINE.answer)
    expect(host.locator("#expected")).to_be_hidden()


def toured(*names):
    moments = tour.quiz_show(tour.Cast("en", 3, tour.USUAL))
    return [each for each in moments if each.name in names]


def test_choices_that_have_gone_by_cannot_be_touched(stands):
    stand, [moment] = stands("small"), toured("show-in-turn")
    stand.show(moment.labels, moment.for_a_phone("p1"))
    expect(stand.page.locator(".show-tile:enabled .show-letter")).to_have_text([*"BCD"])


def test_each_picture_is_fetched_once_however_often_its_scene_changes(stands):
    stand, fetched = stands("720p"), []

    def serve(route):
        fetched.append(route.request.url)
        route.fulfill(body=landscape(), headers={"Cache-Control": "no-store"})

    stand.page.route("**/picture?*", serve)
    for moment in toured("show-picture", "show-judged", "show-reopened", "show-picture-choices"):
        stand.show(moment.labels, moment.for_the_tv())
        stand.page.eval_on_selector(".show-photo img", "(image) => image.decode()")
    assert len(fetched) == len(set(fetched)) == 2


def test_a_picture_that_fails_leaves_the_question_and_says_so(stands):
    stand, [moment] = stands("720p"), toured("show-picture-choices")
    stand.page.route("**/picture?*", lambda route: route.fulfill(status=404))
    stand.show(moment.labels, moment.for_the_tv())
    expect(stand.page.locator(".show-photo")).to_have_text("The picture did not load.")
    expect(stand.page.locator(".show-tile")).to_have_count(4)
    assert stand.faults() == []
