"""How long the box speaks, by the pack's own clips. With -s, the longest stretches are printed."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import pytest

from pibuzz.audio.clip import RATE
from pibuzz.audio.pack import Pack
from pibuzz.audio.parts import key, parts
from pibuzz.audio.schedule import PAUSE
from pibuzz.content.languages import languages
from pibuzz.core.cues import Say
from pibuzz.core.kit.lessons import PLAYERS_JUDGE, TEAMS_JUDGE
from pibuzz.core.kit.score_news import PRAISE
from pibuzz.core.text import Name
from pibuzz.core.units import SECOND
from pibuzz.games import GAMES
from pibuzz.replay.player import Observer
from tests.support.evening import Evening
from tests.support.players import ONE_OF_EACH_KIND, STARTS, play_on, spoken
from tools.voice import script

PACK = Pack()
SHORT = "set check.rounds 4; set textstory.turns_each 2; set quiz.questions 12"
MOST_HURRIED = 1.25
each_language = pytest.mark.parametrize("language", ["en", "fr"])


@cache
def clip_seconds(part, language):
    return len(PACK.samples(part, language)) / RATE


def unhurried(say, language):
    found = parts(say.pieces, PACK.index(language))
    assert found, f"the pack lacks {say.text}"
    return sum(clip_seconds(part.source, language) + part.pause for part in found)


def speech(says, language):
    return sum(min(unhurried(say, language), (say.within or 1e9) / SECOND) for say in says)


def longest(texts, language):
    return sorted(texts, key=lambda text: -clip_seconds(key(text), language))


class Moment(NamedTuple):
    game: object
    scored: bool
    says: list


class Listener(Observer):
    """Watches a box, and keeps what each step of a game says at once."""

    def __init__(self):
        self.moments = []

    def stepped(self, box, step):
        if game := step.state.game:
            before = self.moments[-1].game if self.moments else game
            lines = (cue for cue in step.cues.items if isinstance(cue, Say))
            says = [line for line in lines if line.after < SECOND or line.example]
            self.moments.append(Moment(game, sum(game.scores) > sum(before.scores), says))


def table(start, language="en", teach="never", talk="usual", settings=SHORT):
    """Its players have the names that take longest to say."""
    names = longest(script.first_names(language), language)[: int(start.split()[2])]
    naming = "; ".join(f'set players.p{n}.name "{name}"' for n, name in enumerate(names, 1))
    steps = f'set language "{language}"; set talk "{talk}"; {naming}; {settings}; {start}'
    listener = Listener()
    return Evening(steps, watcher=listener, teach=teach, edition=2), listener.moments


def after_each_point(moments, phase):
    """What is said from a point until this phase opens, with the game as it then is."""
    says = None
    for moment in moments:
        says = [] if moment.scored else says
        if says is not None:
            says += moment.says
            if moment.game.phase == phase:
                yield moment.game, says
                says = None


def at_its_longest(says, game, language):
    """With the theme and the letter that take longest, whichever were dealt."""
    letters = languages()[language].tr("ABCDEFGHILMNOPRSTW")
    themes = script.themes(language)
    worst = dict.fromkeys(themes, longest(themes, language)[0])
    worst[game.letter] = longest(letters, language)[0]
    return [replace(s, pieces=(worst[s.text],)) if s.text in worst else s for s in says]


def assert_within(limit, stretches, language, what):
    worst = max(stretches, key=lambda says: speech(says, language))
    print(f"\n{what}, {language}: {speech(worst, language):.2f} s")
    assert speech(worst, language) <= limit, [say.text for say in worst]
    for say in (say for says in stretches for say in says if say.within):
        assert unhurried(say, language) <= MOST_HURRIED * say.within / SECOND, say.text


@each_language
@pytest.mark.parametrize(
    ("start", "settings"),
    [
        *((start, "set textstory.half_hour true") for start in STARTS),
        ("start quiz 4", "set quiz.arming true"),
        ("start textstory 4 phones", "set textstory.half_hour false; set textstory.die [0, 0, 5]"),
    ],
)
def test_a_first_lesson_with_its_question_takes_at_most_25_seconds(start, settings, language):
    evening, moments = table(start, language, "first", settings=settings)
    says = [say for moment in moments for say in moment.says]
    if evening.game.phase == "pass":  # one turn may be lost before anyone is asked to play
        evening.do("until ready")
        says += moments[-1].says
    if evening.game.phase == "pick":
        says = evening.tap("yes") and moments[-1].says
    if start.startswith("start check"):
        says = at_its_longest(says, evening.game, language)
    seconds = speech(says, language) + (len(says) - 1) * PAUSE / RATE
    print(f"\nlesson, {start}, {language}: {seconds:.1f} s")
    assert {say.example for say in says} >= {0, 1, 2}
    assert seconds <= 25


@each_language
@pytest.mark.parametrize(
    "players", ["2 shared", "4 pairs", "3 solo", "9 trios", "24 pairs", "24 solo", "24 teams"]
)
def test_three_seconds_to_the_next_letter_and_eight_across_a_theme(players, language):
    evening, moments = table(f"start check {players}", language, settings="set check.rounds 6")
    play_on(evening)
    stretches = {False: [], True: []}
    for game, says in after_each_point(moments, "search"):
        stretches[game.turn % 3 == 1].append(at_its_longest(says, game, language))
    assert_within(3, stretches[False], language, "letter")
    assert_within(8, stretches[True], language, "theme")


@each_language
@pytest.mark.parametrize("players", ["2 solo", "4 pairs", "9 trios", "24 solo", "24 teams"])
def test_three_seconds_to_the_next_question_and_eight_with_the_standings(players, language):
    evening, moments = table(f"start quiz {players}", language, settings="set quiz.questions 30")
    play_on(evening)
    found = list(after_each_point(moments, "open"))
    assert_within(3, [says for game, says in found if game.turn % 5 != 1], language, "question")
    assert_within(8, [says for game, says in found if game.turn % 5 == 1], language, "quiz round")


@each_language
@pytest.mark.parametrize(("players", "turns"), [("3 paper", 6), ("5 tiles", 4), ("24 paper", 2)])
def test_six_seconds_to_the_next_poser_and_eight_across_a_round(players, turns, language):
    settings = f"set textstory.turns_each {turns}; set textstory.die [3, 4, 5]"
    evening, moments = table(f"start textstory {players}", language, settings=settings)
    play_on(evening)
    found = list(after_each_point(moments, "ready"))
    assert_within(6, [says for game, says in found if not game.opens_a_round], language, "poser")
    assert_within(8, [says for _, says in found], language, "round")


@each_language
@pytest.mark.parametrize("players", ["2 solo", "4 pairs", "9 trios", "24 solo", "24 teams"])
def test_an_ending_with_one_winner_takes_at_most_eight_seconds(players, language):
    evening, moments = table(f"start quiz {players}", language, settings="set quiz.target 1")
    assert evening.tap("p1 yes")["phase"] == "over"
    assert_within(8, [next(m.says for m in moments if m.game.over)], language, "ending")


def opening(say):
    """The first word that is not a name or a number."""
    words = " ".join(piece for piece in say.pieces if not isinstance(piece, Name))
    return next(iter(re.findall(r"[^\W\d]+", words)), "")


@each_language
def test_each_word_of_praise_opens_in_its_own_way(language):
    assert len({languages()[language].tr(each).split()[0] for each in PRAISE}) == len(PRAISE) == 11


@each_language
@pytest.mark.parametrize("start", [*ONE_OF_EACH_KIND, "start check 2 shared", "start quiz 2"])
def test_no_wording_covers_more_than_a_sixth_of_a_games_points(start, language):
    settings = "set quiz.questions 14; set textstory.turns_each 4"
    evening, moments = table(start, language, settings=settings)
    for seed in range(2):
        play_on(evening, seed)
        points = [moment for moment in moments if moment.scored and not moment.game.over]
        assert 6 * max(Counter(opening(m.says[0]) for m in points).values()) <= len(points)
        moments[:] = []
        evening.do(f"wait 9; {start}")


def test_a_see_saw_does_not_wear_out_the_news():
    evening, moments = table("start quiz 2", settings="set quiz.questions 0")
    evening.tap("p1 yes p2 yes p2 yes p1 yes " * 3)
    assert max(Counter(opening(m.says[0]) for m in moments if m.scored).values()) <= 2


@pytest.mark.parametrize("start", ONE_OF_EACH_KIND)
def test_terse_says_less_and_chatty_more_and_the_game_is_the_same(start):
    seconds, states = [], []
    for talk in ("terse", "usual", "chatty"):
        evening, moments = table(start, talk=talk)
        states.append([line for line in play_on(evening) if "state" in line])
        seconds.append(sum(speech(moment.says, "en") for moment in moments))
    print(f"\ntalk, {start}: {[round(each) for each in seconds]} s")
    assert seconds[0] < 0.9 * seconds[1] < 0.81 * seconds[2]
    assert states[0] == states[1] == states[2]


def test_a_terse_box_still_says_all_that_it_takes_to_play():
    evening = Evening('set talk "terse"; start check 4', edition=2)
    assert evening.said[-2:] == [evening["theme"], "Yes to play it. No for another theme."]
    assert evening.do("tap yes; until search").said[-1] == evening["letter"]
    said = evening.do("tap p1; until verdict; wait 5; tap no").said
    assert (said[0], said[-1]) == ("Red", "Red and Blue are out.")
    assert "?" in said[-2]


def test_sides_that_are_level_each_have_a_line():
    evening = Evening("set quiz.questions 2; start quiz 3", edition=2).tap("p1 yes p2 yes")
    assert evening.said[-4:-1] == ["It's a tie for first place!", "Red, 1 point", "Blue, 1 point"]
    evening = Evening("set quiz.questions 5; start quiz 12 solo", edition=2)
    said = evening.tap("p1 yes p2 yes p3 yes p4 yes p5 yes").said
    assert said[-4:-1] == ["Red, 1 point", "Blue, 1 point", "3 others, 1 point each"]


def test_the_podium_sets_level_teams_apart():
    evening = Evening("set quiz.questions 2; start quiz 4 pairs", edition=2).tap("p1 yes p3 yes")
    assert str(evening.screen.text) == "Red + Blue / Green + Yellow"


def test_the_evenings_wins_join_only_partners():
    start = "start quiz 4 pairs"
    evening = Evening(f'set talk "chatty"; set quiz.target 1; {start}', edition=2).tap("p1 yes")
    said = evening.do(f"wait 9; {start}").tap("p3 yes").said
    assert said[-4:-1] == ["Wins tonight:", "Red and Blue, one win", "Green and Yellow, one win"]


@pytest.mark.parametrize("start", STARTS)
def test_a_practice_turn_speaks_of_no_points(start):
    for seed in range(4):
        evening = Evening(f"set textstory.die [3]; {start}").take("practice")
        said = spoken(play_on(evening, seed, until=lambda evening: not evening.state.play.parked))
        first = said.index("A practice turn, with no points.") + 1
        turn = said[first : said.index("That was only practice. Now it counts!")]
        assert len(turn) > 4
        assert [line for line in turn if re.search("point|gets two", line)] == []


@pytest.mark.parametrize("format", GAMES["check"].rulebook.formats, ids=lambda each: each.name)
def test_the_first_lesson_says_who_judges(format):
    said = Evening(f"start check 6 {format.name}", teach="first", edition=2).said
    assert str(PLAYERS_JUDGE if format.name == "solo" else TEAMS_JUDGE) in said


@pytest.mark.parametrize("on_phones", [(), ("host", "p1", "p2", "p3", "p4", "p5", "p6"), ("p1",)])
@pytest.mark.parametrize("start", ONE_OF_EACH_KIND)
def test_each_instruction_fits_what_people_hold(start, on_phones, monkeypatch):
    monkeypatch.setattr("pibuzz.flow.state.BoxState.on_phones", on_phones)
    evening, _ = table(start, teach="first")
    said = " ".join(spoken(play_on(evening))).lower()
    assert "hold" not in said
    assert ("menu" in said, "presses undo" in said) == (not on_phones, "host" in on_phones)
    assert ("need a phone" in said) == (start.endswith("phones") and "p2" not in on_phones)
