"""What must hold however the box is mashed."""

from collections import Counter
from random import Random

import pytest

from pibuzz.flow.facts import facts
from pibuzz.games import GAMES
from pibuzz.screen.drawing import draw
from tests.support.evening import Evening
from tests.support.matrix import matrix
from tests.support.players import JUDGED_GAMES

STARTS = [
    f"start {name} {6 if each.in_teams else 3} {each.name}"
    for name, game in GAMES.items()
    for each in game.rulebook.formats
]
JUDGED = [start for start in STARTS if start.split()[1] in JUDGED_GAMES]


def mash(lot, menus=True):
    button = lot.choice(["p1", "p2", "p3", "p4", "p9", "yes", "yes", "no", *["menu"] * menus])
    place = f"{lot.randint(1, 15)} {lot.randint(1, 15)} {lot.choice(['across', 'down'])}"
    steps = {
        f"tap {button}": 50,
        f"down {button}; wait {lot.choice([0, 0.0004, 0.002, 0.03])}": 6,
        f"up {button}": 6,
        f"wait {lot.choice([0.3, 1, 3, 7, 20])}": 25,
        f"phone p{lot.randint(1, 3)} lay {place}": 12,
        f"phone p{lot.randint(1, 3)} swap {lot.randint(1, 4)}": 5,
        f"phone host {lot.choice(['undo', 'pause', 'resume', 'correct p1 1'])}": 2 * menus,
        f'phone {lot.choice(["p1", "host"])} ask 10 "key"': menus,
        "power-cut": menus,
    }
    return lot.choices(list(steps), list(steps.values()))[0]


AN_EVENING = "phone host evening 30 p1 p2 p3 p4 p9; tap yes"


@matrix(
    start=["", AN_EVENING, *STARTS],
    seed=range(3),
    usual=[(start, 0) for start in ("", AN_EVENING, *STARTS[::2])],
)
def test_mashing_never_crashes_or_strands_the_box(start, seed):
    lot = Random(f"{start}{seed}")
    evening = Evening(f"set seed {seed}; {start}", edition=2 - seed % 2)
    for count in range(500):
        screen = evening.do(mash(lot)).display.oled
        if count % 10 == 0:
            assert draw(screen, 126, 63).shortened == []  # as when it drifts
            assert draw(screen).shortened == []
    # From wherever it ended up, the controls alone lead out.
    evening.do("up yes; up no; up menu; phone host withdraw; wait 1")
    if evening["phase"] == "menu":
        evening.tap("menu")
    if evening.state.play.parked:
        evening.do("menu end; wait 1")
    if evening.state.stage == "play" and evening["phase"] != "over":
        evening.do("menu end; tap yes; wait 1")
    if evening.state.programme and evening["phase"] not in ("resume", "finale"):
        evening.do("menu end_evening; tap yes; wait 1")
    if evening["phase"] == "finale":
        evening.do("wait 120")
    if evening["phase"] in ("join", "plan", "format"):
        evening.do("menu choose")
    for _ in range(2):  # a game and its evening may each be waiting to be resumed
        if evening["phase"] != "choose":
            evening.do("tap no; wait 1")
    assert evening["phase"] == "choose"


class Watcher:
    def __init__(self):
        self.steps = []

    def stepped(self, box, step):
        self.steps.append(step)

    def waited(self, box, until):
        pass

    def refused(self, box, cause):
        pass


def mashed_game(start, seed):
    """The steps of one game, played with no menu."""
    lot, watcher = Random(f"{start}{seed}"), Watcher()
    evening = Evening(f"set seed {seed}; set textstory.bag 40; {start}", watcher=watcher)
    match = evening.state.match.id
    for _ in range(900):
        if evening.do(mash(lot, menus=False))["phase"] == "over":
            break
    return evening, [s for s in watcher.steps if s.before.match and s.state.match.id == match]


def expected_change(step):
    """Worked out from the rules alone, by button."""
    before, after, pressed = step.before.game, step.state.game, getattr(step.event, "button", None)
    if (before.phase, pressed) in (("verdict", "yes"), ("answer", "yes")) and after is not before:
        solo = before.format == "solo" and before.phase == "verdict"
        return {before.owner: 2, before.guesser: 1} if solo else {before.owner: 1}
    if before.rulebook.name == "textstory" and before.phase != after.phase == "result":
        if before.phase in ("compose", "perform"):
            return {before.owner: -10}
        return dict.fromkeys(
            (before.owner, after.finder), 5 * (before.tiles - 2) + sum(after.bonuses)
        )
    return {}


@matrix(start=JUDGED, seed=range(3), usual=[(start, 0) for start in JUDGED])
def test_the_scores_equal_the_verdicts_given(start, seed):
    evening, steps = mashed_game(start, seed)
    points = Counter()
    for step in steps:
        points.update(expected_change(step))
    assert points
    assert evening["scores"] == [
        sum(points[b] for b in side.players) for side in evening.state.game.sides
    ]


@matrix(start=JUDGED, seed=range(2), usual=[(start, 1) for start in JUDGED])
def test_undo_walks_back_through_every_ruling_to_the_start(start, seed):
    evening, steps = mashed_game(start, seed)
    rulings = [s.before for s in steps if len(s.state.match.undo) > len(s.before.match.undo)]
    assert len(rulings) > 3
    evening.do("up yes; up no; wait 0.01")
    if evening["phase"] != "over":
        evening.do("power-cut; tap yes; phone host pause")
        while len(evening.state.match.undo) > len(rulings):
            evening.do("phone host undo")
        evening.do("phone host resume")
    for before in reversed(rulings):
        assert facts(evening.do("phone host undo").state) == facts(before)
    assert (evening.state.match.undo, set(evening["scores"])) == ((), {0})


@pytest.mark.parametrize("seed", range(4))
def test_tiles_on_phones_are_conserved_through_swaps_undo_and_power_cuts(seed):
    lot, evening = Random(seed), Evening(f"set seed {seed}; start textstory 3 phones")
    match, all_tiles = evening.state.match.id, Counter(evening.game.pouch)
    assert all_tiles.total() == 102
    for _ in range(900):
        evening.do("phone host resume" if evening["phase"] == "menu" else mash(lot))
        if not evening.game or evening.state.match.id != match:
            break
        play = evening.game
        found = [tile for word in play.board for tile in word.tiles]
        assert Counter((*play.pouch, *play.rack, *found)) == all_tiles
        assert play.bag + len(found) == 102
