"""The manual's pictures of the TV, the phones and the simulator."""

import base64
import io
from pathlib import Path
from random import Random

from PIL import Image

from tests.pages.stand import Stand
from tests.pictures.party import NAMES, SEATS, Party
from tests.pictures.whole_evening import after_the_finale

SIZES = {"table": (1280, 720), "phone": (375, 740), "sim": (1280, 760)}
MOST_TRIES = 50


def take(browser, folder: Path) -> None:
    stands = {kind: Stand(browser, kind, size) for kind, size in SIZES.items()}
    stands["table"].page.wait_for_selector("body.idle", state="attached")  # its tools have gone
    for scenes in (_give_me_five, _lesson, _textstory, _quiz_show, _potato, _reflex):
        for name, kind, party, told, *taps in scenes():
            _save(_still(stands[kind], party, told, *taps), folder / f"{name}.webp")
    evenings = {language: after_the_finale(language) for language in NAMES}
    for language, party in evenings.items():
        finale = _still(stands["table"], party, party.for_the_tv())
        _save(finale, folder / f"finale-{language}.webp")
    _save(_keepsake(stands["phone"], evenings["en"]), folder / "keepsake.webp")
    for stand in stands.values():
        stand.close()


def _save(png: bytes, path: Path) -> None:
    Image.open(io.BytesIO(png)).save(path, quality=90)


def _still(stand: Stand, party: Party, told: dict, *taps: str) -> bytes:
    stand.show(party.labels, told)
    for selector in taps:
        stand.click(selector)
    assert not (faults := stand.faults()), f"{party['phase']}: {faults}"
    return _settled(stand.page)


def _keepsake(stand: Stand, party: Party) -> bytes:
    """From a phone that came after the finale, so that it has no date to change each day."""
    stand.show(party.labels, party.do("tap no").for_a_phone("p1"))
    return base64.b64decode(stand.page.get_attribute("#keep img", "src").partition(",")[2])


def _settled(page) -> bytes:
    """A stand has no CSS animation. What a script moves has settled when two pictures agree."""
    before = b""
    for _ in range(MOST_TRIES):
        if (picture := page.screenshot(animations="disabled")) == before:
            return picture
        before = picture
    raise AssertionError("The page never stops moving")


def _on_the_tv(name: str, party: Party):
    return name, "table", party, party.for_the_tv()


def _give_me_five():
    party = Party("en")
    yield "phone-name", "phone", party, party.for_a_phone()
    party.do("tap yes; tap p1; tap p2; tap p3; tap p4; wait 9")
    yield _on_the_tv("table-join", party)
    party.do("tap p5; tap p6; tap yes; wait 1; tap yes; wait 1")
    for _ in range(7):
        party.play_a_letter()
    party.do("until search; wait 4")
    yield _on_the_tv("table", party)
    yield "phone-buzzer", "phone", party, party.for_a_phone("p4")
    yield "simulator", "sim", party, party.for_the_simulator()
    party.do("tap p1; wait 3.3")
    yield _on_the_tv("table-count", party)
    party.do("until verdict; wait 2")
    yield "phone-host", "phone", party, party.for_a_phone("host")
    party.do("tap yes; wait 8")
    while party["phase"] != "over":
        party.play_a_letter()
    assert len(party["winners"]) == 2, "The podium needs one winning pair"
    yield _on_the_tv("podium", party)


def _lesson():
    party = Party("en", teach="always").do("start check 6")
    for _ in range(60):
        if "banana" in party.do("wait 0.5").caption:
            break
    assert "banana" in party.caption
    yield _on_the_tv("table-example", party)


def _textstory():
    party = Party("en", "seed 1180", "textstory.die [4]", "textstory.random_first false")
    party.do("start textstory 4 phones")
    turns = (("p1", "LOVE", "6 6 across"), ("p2", "RACE", "8 4 down"), ("p3", "", "9 8 across"))
    for poser, word, place in turns:
        rack = "".join(tile.char for tile in party.do(f"wait 1; tap {poser}; wait 1").game.rack)
        if word:
            party.do(f"phone {poser} order {' '.join(str(rack.index(c) + 1) for c in word)}")
        party.do(f"wait 1; phone {poser} lay {place}; until perform; wait 14")
        if poser == "p3":
            yield _on_the_tv("table-textstory", party)
        party.do(f"tap {poser}; wait 1; tap p4; until ready")
    party.do("wait 1; tap p4; wait 9")
    yield "phone-rack", "phone", party, party.for_a_phone("p4"), "[data-cell='4,8']"


def _quiz_show():
    party = Party("en", "seed 5", 'show.style "choices"')
    party.do("start show 6 solo; tap yes; until choosing; wait 5")
    question = party.game.question
    right = question.choices.index(question.answer)
    for seat, off in zip(SEATS, (0, 1, 0, 0, 2, 0), strict=True):
        party.do(f"phone {seat} {'abcd'[right - off]}")
    yield _on_the_tv("table-show", party.do("until reveal; wait 2"))


def _potato():
    party = Party("en", "seed 3").do("start potato 6 solo")
    for _ in range(2):
        party.do("wait 4; tap yes")
        while party.do("wait 2.5")["phase"] == "ticking":
            party.do(f"tap {party['owner']}")
        party.do("until unlit")
    yield _on_the_tv("table-potato", party.do("wait 4; tap yes; wait 4"))


def _reflex():
    party, dice = Party("en", "reflex.decoys false").do("start reflex 6 solo"), Random(1)
    for _ in range(4):
        *in_time, early = dice.sample(SEATS, len(SEATS))
        party.do(f"until steady; wait 0.5; tap {early}; until signal; wait 0.2")
        for seat in in_time:
            party.do(f"wait {dice.uniform(0.01, 0.06):.3f}; down {seat}")
        party.do("; ".join(("wait 0.1", *(f"up {seat}" for seat in in_time), "until times")))
    yield _on_the_tv("table-reflex", party.do("wait 1.5"))
