"""Random presses and phones, with latecomers, undo and power cuts, in every game.

A scorekeeper who sees only what people were shown keeps the score beside the box.
"""

from collections import Counter, defaultdict
from random import Random

from pibuzz.core.buttons import HOST
from pibuzz.core.kit.context import DrawContext
from pibuzz.core.settings import LANGUAGE
from pibuzz.flow.display import display
from pibuzz.flow.events import Command, Due, Pressed
from pibuzz.flow.facts import facts
from pibuzz.flow.match import practice
from pibuzz.flow.people.seating import with_request
from pibuzz.flow.step import step
from pibuzz.games import GAMES
from pibuzz.web.link import Snapshot
from pibuzz.web.messages import for_seats
from tests.support.evening import Evening
from tests.support.matrix import matrix
from tests.support.players import JUDGED_BY_PEOPLE, ONE_OF_EACH_KIND

SETTINGS = "set page.enabled true; set textstory.seconds 20; set check.search_seconds 15"
HOUSE_RULES = [
    *(f"{rule.key} true" for game in GAMES.values() if (rule := game.rulebook.tiebreak)),
    *("check.rounds 1", "textstory.half_hour true", "quiz.arming true", "quiz.questions 4"),
]
BUTTONS = [f"p{n}" for n in range(1, 8)]


class Scorekeeper:
    def __init__(self):
        self.rulings = defaultdict(list)  # by match: whether a correction, and points by button
        self.undone = defaultdict(list)
        self.seen_by_host = {}  # by prompt
        self.keys, self.seats = {}, {}  # by code, and by seat
        self.unfinished = []
        self.tally = Counter()

    def waited(self, box, until):
        pass

    def refused(self, box, cause):
        self.tally["refused"] += 1

    def stepped(self, box, taken):
        before, event = taken.before, taken.event
        ctx = before.context(DrawContext, taken.instant, box.library)
        state, screen, button = before, display(before, [], taken.instant, ctx).screen, None
        if isinstance(event, Command) and event.prompt:
            if event.seat == HOST and event.verb not in ("pause", "resume"):  # these never go stale
                state, screen = self.seen_by_host[event.prompt]
            button = event.verb
        elif isinstance(event, Pressed):
            deaf = (
                event.button in ("yes", "no") and taken.instant < before.asking.controls_deaf_until
            )
            button = None if deaf else event.button
        if (
            button in ("yes", "no")
            and not getattr(screen, button)
            and "test" not in str(state.menu)
        ):
            assert facts(taken.state) == facts(before), "a button with no label did something"
        self.follow_the_seats(box, taken, screen, button)
        if (match := taken.state.match) and not taken.state.play.parked:
            self.unfinished = [each for each in self.unfinished if each != match.id]
            self.unfinished += [match.id] * (not match.game.over)
        if before.match and taken.state.match and before.match.id == taken.state.match.id:
            self.follow_the_score(taken, state, screen, button)

    def follow_the_seats(self, box, taken, screen, button):
        before, after = taken.before, taken.state
        if screen.title == "A phone asks" and button == before.phones.request.seat.replace(
            "host", "yes"
        ):
            self.seats[before.phones.request.seat] = self.keys[int(screen.count)]
            self.tally["paired"] += 1
            if before.running and not before.game.over:
                unasked = with_request(before, None)
                assert (
                    step(unasked, Pressed(button), taken.instant, box.library)[0].game
                    is before.game
                )
        if before.menu and before.menu.item == "page_off" and not after.phones.keys:
            self.seats = dict(after.phones.keys)

    def follow_the_score(self, taken, state, screen, button):
        match, after = taken.before.match, taken.state.match
        rulings, undone = self.rulings[match.id], self.undone[match.id]
        marked = next((row.name for row in screen.rows if row.marked), None)
        chosen = marked if button == "yes" else button
        if chosen in ("Undo", "undo"):
            undone.append(rulings.pop())
        elif chosen in ("Redo", "redo"):
            rulings.append(undone.pop())
        else:
            correction = self.correction(taken.event, state, screen, button)
            points = correction or self.points(taken, state.game, screen, button)
            if len(after.undo) > len(match.undo):
                rulings.append((bool(correction), points))
                undone.clear()
            elif points:  # a word's points come once its crossings are known
                next(each for corrected, each in reversed(rulings) if not corrected).update(points)
            chosen = "corrected" if correction else "scored" if points else None
        self.tally[chosen and chosen.lower()] += 1
        self.tally["came or went"] += after.game.present != match.game.present

    def correction(self, event, state, screen, button):
        if button == "correct":
            return Counter({state.people.at(event.details[0]).id: event.details[1]})
        if button in ("yes", "no") and getattr(screen, button).startswith(("+", "-")):
            return Counter(
                {state.people.at(state.menu.buttons[0]).id: int(getattr(screen, button))}
            )
        return None

    def points(self, taken, game, screen, button):
        label, after = getattr(screen, str(button), None), taken.state.game
        if label == "Right":
            return Counter({game.owner: 1})
        if label == "Score" and game.format == "solo":
            return Counter({game.owner: 2, game.guesser: 1})
        if label == "Score":
            rival = game.guesser not in (None, *game.side_of(game.owner).players)
            return Counter([game.owner, *[game.guesser] * rival])
        timed_out = isinstance(taken.event, Due) and game.phase in ("compose", "perform")
        timed_out &= "has gone" not in screen.text  # a dead phone costs no points
        if label in ("Give up", "Penalty") or (timed_out and after.phase == "result"):
            return Counter({game.owner: -10})
        asked = (
            game.phase in ("finder", "crossing", "shape", "alike", "both") and not taken.before.menu
        )
        if asked and after.phase == "result":
            worth = 5 * (game.tiles - 2) + sum(after.bonuses)
            return Counter({game.owner: worth, after.finder: worth})
        return Counter()

    def check(self, evening):
        state = evening.state
        kept = [match for match in (state.play.parked or state.match, *state.play.shelved) if match]
        for match in kept:
            points = Counter()
            for _, each in self.rulings[match.id]:
                points.update(each)
            expected = [sum(points[b] for b in side.players) for side in match.game.sides]
            assert list(match.game.scores) == expected
        scored = [each for each in self.unfinished if self.rulings[each]]
        assert set(scored[-5:]) <= {match.id for match in kept}, "a game was lost"

        assert state.phones.keys == self.seats
        for key in set(self.seats.values()) if getattr(state.game, "rack", ()) else ():
            held = [seat for seat, holder in self.seats.items() if holder == key]
            snapshot = Snapshot(state, evening.display, evening.box.library, (), "")
            if "rack" in for_seats(snapshot, held):
                assert self.seats[evening.game.owner] == key
                self.tally["rack"] += 1
        game = state.running
        if game and game.deadline and game.deadline > state.game_time(evening.box.now):
            assert evening.screen.title != "A phone asks", "a running clock is hidden"


def party(start, seed, length=700):
    lot, keeper, in_flight = Random(f"{start}{seed}"), Scorekeeper(), []
    rules = "; ".join(f"set {rule}" for rule in HOUSE_RULES if seed == 0)
    evening = Evening(
        f"set seed {seed}; {SETTINGS}; {rules}; {start}", watcher=keeper, teach="first"
    )

    def from_a_phone():
        state = evening.state
        place = (lot.randint(1, 11), lot.randint(1, 11), lot.choice(["across", "down"]))
        poser = (state.game and evening.game.owner) or "p1"
        options = [
            *[("host", button, (state.phase,)) for button in ("yes", "yes", "no")],
            *[("host", verb, ()) for verb in ("undo", "undo", "redo", "redo", "resume", "pause")],
            ("host", "correct", (lot.choice(BUTTONS), lot.choice([-2, 1, 5]))),
            *[(poser, "lay", place), (poser, "swap", (1,))] * 3 * (state.phase == "compose"),
        ]
        seat, *move = lot.choice(options)
        command = Command(seat, *move, evening.prompt(seat))
        keeper.seen_by_host[command.prompt] = state, evening.screen
        in_flight.extend([command] * lot.choice([0, 0, 1, 2]))  # late, or once more
        if lot.random() < 0.8:
            evening.player.do(command)

    def ask():
        code = lot.randrange(10, 100)
        keeper.keys[code] = key = f"phone of {(seat := lot.choice([*BUTTONS[:4], HOST]))}"
        evening.do(f'phone {seat} ask {code} "{key}"')

    def practise():
        if not (evening.state.menu or evening.state.phones.request) and practice.possible(
            evening.state
        ):
            evening.take("practice")

    def sensible_press():
        evening.tap(lot.choice([*sorted(evening.display.lamps), "yes"]))

    happenings = {
        sensible_press: 34,
        lambda: evening.tap(lot.choice([*BUTTONS, "yes", "no", "no", "no"])): 14,
        lambda: evening.do(f"wait {lot.choice([0.2, 1, 3, 7, 7])}"): 24,
        lambda: evening.tap("menu" if evening.state.menu or lot.random() < 0.3 else ""): 10,
        lambda: evening.tap(
            lot.choice(["menu {0}+ yes", "menu {0}+ {0} yes"]).format(lot.choice(BUTTONS))
        ): 3,
        from_a_phone: 16,
        lambda: in_flight and evening.player.do(in_flight.pop(lot.randrange(len(in_flight)))): 8,
        ask: 3,
        practise: 0.3,
        lambda: evening.do("power-cut").tap(lot.choice(["yes"] * 5 + ["no"])): 2,
    }
    for _ in range(length):
        idle = evening["phase"] == "choose" and not evening.state.phones.request
        if idle and evening.state.play.shelved and lot.random() < 0.5:
            evening.take("shelved_1").tap("yes")
        else:
            lot.choices(list(happenings), list(happenings.values()))[0]()
        keeper.check(evening)
        if evening.state.settings[LANGUAGE] != "en":  # the scorekeeper reads only English
            evening.do('phone host set language "en"')
    return keeper.tally


@matrix(start=JUDGED_BY_PEOPLE, usual=[(start,) for start in ONE_OF_EACH_KIND])
def test_the_score_is_what_people_were_shown_and_no_game_or_rack_goes_astray(start):
    tally = sum((party(start, seed) for seed in range(3)), Counter())
    happened = ("scored", "corrected", "undo", "redo", "refused", "paired", "came or went")
    assert min(tally[each] for each in happened) >= 3, tally
    assert tally["rack"] or "phones" not in start
