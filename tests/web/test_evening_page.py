"""A whole evening on the TV and on phones, and the picture that is kept of it."""

import base64
import io
from datetime import date
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect

from pibuzz.web.link import Party
from tests.pages import tour
from tests.support.browser import DESKTOP, MARKUP, SMALL_PHONE, in_each_browser, in_phase, pick
from tests.support.matrix import matrix
from tests.support.rig import QUIET, eventually
from tests.web.test_layout import TOO_SMALL

pytest_plugins = ["tests.pages.fixtures"]

EIGHT = tour.Cast("en", 8, tour.USUAL)
GOLD = (255, 201, 60)
# Notes each text that is put on a canvas, with its box.
WRITTEN = """{
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, most) {
        const width = Math.min(most, this.measureText(text).width);
        const left = x - width * { left: 0, center: 0.5, right: 1 }[this.textAlign];
        const half = 0.4 * parseFloat(this.font.match(/([0-9.]+)px/)[1]);
        written.push([String(text), left, y - half, left + width, y + half]);
        fillText.call(this, text, x, y, most);
    };
}"""
AT_ONCE = (
    "{ const later = setTimeout; setTimeout = (run, ms) => later(run, ms === 9000 ? 0 : ms); }"
)


@pytest.fixture(scope="module")
def moments():
    return {each.name.removeprefix("evening-"): each for each in tour.whole_evening(EIGHT)}


def texts(stand, selector):
    return stand.page.locator(selector).all_text_contents()


def kept(page):
    source = page.get_attribute("#keep img", "src")
    return base64.b64decode(source.removeprefix("data:image/png;base64,"))


def test_a_host_runs_an_evening_and_a_guest_downloads_its_picture(rigs, visit):
    rig = rigs(QUIET + "teach = 'never'", party=Party(first_phone_hosts=True))
    phones = []
    for seat in ("p1", "p2"):
        pick(phone := visit(rig, "/phone", SMALL_PHONE), seat)
        phone.locator(f"#seats .{seat}").wait_for(state="attached")
        phones.append(phone)
    (host, guest), tv = phones, visit(rig, "/table", DESKTOP)
    host.on("dialog", lambda question: question.accept())

    def touch(control, then):
        rig.skip(1)
        host.click(control)
        in_phase(host, then)

    host.click("#invite-evening")
    host.click("#minutes-30")
    touch("#start", "plan")
    expect(tv.locator("#stage .lead")).to_have_text("Half an hour")
    rig.skip(1)
    host.select_option("#plan-1", "quiz")
    expect(tv.locator(".run .fit").first).to_have_text("Quiz")
    expect(guest.locator("#plan .name").first).to_have_text("Quiz")
    touch("#yes", "format")
    expect(tv.locator("#progress")).to_contain_text("Game 1 of")
    rig.skip(1)
    host.click("#yes")
    eventually(lambda: rig.box.state.match)
    rig.skip(1)
    rig.tap("p2 yes")
    host.click("#tab-games")
    expect(host.locator("#new-game")).to_be_hidden()
    touch("#act-end", "over")
    expect(guest.locator("#mine")).to_have_text("2Place 1 of 2+1010stars")
    touch("#act-end_evening", "finale")
    expect(guest.locator("#keepsake")).to_be_hidden()
    eventually(lambda: rig.skip(5) or rig.display.screen.no)
    expect(tv.locator(".spotlight .names")).to_have_text("Blue")
    guest.locator("#keep img").wait_for()
    assert guest.eval_on_selector("#keep img", "(img) => img.decode().then(() => true)")

    touch("#no", "choose")
    rig.stop()
    guest.locator("#cut-off").wait_for()
    guest.click("#tab-standings")
    with guest.expect_download() as download:
        guest.click("#save-keepsake")
    assert download.value.suggested_filename == f"pibuzz-{date.today()}.png"
    picture = Image.open(io.BytesIO(download.value.path().read_bytes()))
    assert (picture.format, picture.width) == ("PNG", 1080)
    assert picture.tobytes() == Image.open(io.BytesIO(kept(guest))).tobytes()
    assert {colour[:3]: n for n, colour in picture.getcolors(1 << 24)}[GOLD] > 50_000


def test_nothing_tells_the_final_ranking_before_its_moment(stands, moments):
    tv, phone, told = stands("720p"), stands("small"), []
    first, second, third = (each["name"] for each in evening(moments["winner"])["ranking"][:3])
    for name, moment in moments.items():
        if name == "last-over" or name.startswith("finale"):
            assert evening(moment)["ranking"] == []
            tv.show(moment.labels, moment.for_the_tv())
            phone.show(moment.labels, moment.for_a_phone("p1"))
            assert not tv.page.locator(".ranking").count()
            assert not phone.page.locator("#ranking li, #mine *, #keep *").count()
            told.append(texts(tv, ".ceremony .who"))
    assert [each for each in told if each] == [["?", "?", third], ["?", second, third]]
    assert tv.show(moment.labels, moments["winner"].for_the_tv()) == [[]]
    assert texts(tv, ".spotlight .names") == [first]


def evening(moment):
    return moment.for_the_tv()["evening"]


def test_after_the_winner_the_tv_shows_everything_by_itself(stands):
    *_, second, winner = tour.finale(EIGHT, 3, 2, 1)
    (stand := stands("720p", AT_ONCE)).show(winner.labels, second.for_the_tv(), winner.for_the_tv())
    expect(stand.page.locator(".together .who")).to_have_text(list(tour.USUAL[:3]))
    assert texts(stand, ".together .leaders .fit") == list(tour.USUAL[3:8])
    assert "Photo finish" in texts(stand, ".awards .title")


def test_stars_are_shown_as_gained_only_after_their_own_game(stands, moments):
    stand, gains = stands("720p"), {}
    for name in ("over", "second"):
        stand.show(moments[name].labels, moments[name].for_the_tv())
        assert texts(stand, ".leaders .stars")[:2] == ["10stars", "8stars"]
        gains[name] = texts(stand, ".gained")[:2]
    assert gains == {"over": ["+10", "+8"], "second": []}


def test_a_phone_has_its_next_team_and_the_ranking_in_place_of_the_wins(stands, moments):
    stand, told = stands("small"), moments["teams"].for_a_phone("p1")
    stand.show(moments["teams"].labels, told)
    team = next(each for each in told["teams"] if "p1" in each)
    assert texts(stand, ".partners .name") == [told["names"][s] for s in team if s != "p1"] != []
    stand.click("#tab-standings")
    assert told["wins"] and stand.page.is_hidden("#wins")
    assert stand.page.locator("#ranking li:visible").count() == 8


def test_the_picture_folds_away_for_the_next_game(stands, moments):
    stand, after = stands("small"), moments["after"]
    stand.show(after.labels, moments["done"].for_a_phone("p2"), after.for_a_phone("p2"))
    assert stand.page.is_visible("#buzz-p2") and stand.page.is_hidden("#keepsake")
    stand.page.click("#tab-standings")
    stand.page.click("#keepsake summary")
    # It came too late to know the date.
    expect(stand.page.locator("#save-keepsake")).to_have_attribute("download", "pibuzz.png")


TIES = [(3, 2, 1), (1,) * 24, (2, 1, 1, 1, 1), (2, 2, 2, 2, 1), (3, 2, 1, 1, 1, 1), (2, 2, 1, 1)]


@matrix(language=["en", "fr"], players=[2, 10, 24], usual=[("fr", 24), ("en", 2)])
def test_any_finale_can_be_read_on_the_tv(stands, language, players):
    stand, found, cast = stands("720p"), [], tour.Cast(language, players, tour.LONGEST)
    lobby = next(tour.moments(cast))
    for scores in TIES:
        steps = tour.finale(cast, *scores)
        for moment in (*steps, lobby, steps[-1]):
            faults = stand.show(moment.labels, moment.for_the_tv())[0]
            found += [(scores, moment.name, f) for f in faults + stand.page.evaluate(TOO_SMALL)]
        assert stand.page.is_visible(".together")
    assert found == []


@in_each_browser
@pytest.mark.parametrize("scores", TIES[:3])
def test_the_picture_names_two_dozen_people_and_no_text_meets_another(stands, scores):
    names = (MARKUP, "عبد الرحمن", "李小龙", *tour.LONGEST[3:])
    stand, moment = stands("small", WRITTEN), tour.finale(tour.Cast("fr", 24, names), *scores)[-1]
    stand.show(moment.labels, moment.for_a_phone("p5"))
    png = kept(stand.page)
    assert len(png) < 1_000_000  # Chrome cannot save an image whose address is over 2 MB
    written, (width, height) = stand.page.evaluate("written"), Image.open(io.BytesIO(png)).size
    assert set(names) <= {text for text, *_ in written}
    assert all(
        0 < x < right < width and 0 < y < foot < height
        for _, x, y, right, foot in written
        if x < right
    )
    meeting = [
        (one, other)
        for (one, *a), (other, *b) in combinations(written, 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]
    assert meeting == []
