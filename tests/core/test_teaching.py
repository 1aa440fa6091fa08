"""A first game teaches itself, and holds nobody up."""

import pytest

from pibuzz.core.kit.context import Context
from pibuzz.core.kit.lessons import Guide
from pibuzz.games import GAMES
from tests.support.evening import Evening
from tests.support.players import JUDGED_BY_PEOPLE, STARTS, play_on, spoken

SHORT = "set check.rounds 2; set textstory.turns_each 2; set quiz.questions 8"
IDEA = "Find a word that fits my theme, and starts with my letter."


def whole_game(start, teach, settings=""):
    evening = Evening(f"{SHORT}; {settings}; {start}", teach=teach)
    return evening, play_on(evening)


def guide_of(evening, format=None):
    ctx = Context(0, evening.state.settings, evening.box.library)
    guide = evening.game.guide(format or evening.game.format, ctx)
    return Guide(*(tuple(line.told(ctx.words) for line in lines) for lines in guide))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("start", STARTS)
def test_the_first_game_gives_the_idea_and_an_example_once_and_the_second_does_not(start, language):
    evening, lines = whole_game(start, "first", f'set language "{language}"')
    guide = guide_of(evening)
    introduction = [*guide.idea, *guide.example]
    assert [line for line in spoken(lines) if line in introduction] == introduction
    lessons = set(spoken(lines)) - set(
        spoken(whole_game(start, "never", f'set language "{language}"')[1])
    )
    again = spoken(play_on(evening.do(f"power-cut; {start}")))
    assert len(lessons) > len(introduction) + 3
    assert {line for line in lessons if len(line) > 45} & set(again) == set()


@pytest.mark.parametrize("start", JUDGED_BY_PEOPLE)
def test_teaching_delays_nothing(start):
    taught, plain = (
        [x for x in whole_game(start, t)[1] if "state" in x] for t in ("first", "never")
    )
    assert taught == plain


@pytest.mark.parametrize(
    ("start", "other"),
    [
        ("start check 4 pairs", "solo"),
        ("start check 4 solo", "pairs"),
        ("start textstory 4 paper", "tiles"),
    ],
)
def test_only_the_format_in_play_is_taught(start, other):
    evening, lines = whole_game(start, "first")
    ours, theirs = ({*g.tips, *g.example} for g in (guide_of(evening), guide_of(evening, other)))
    assert theirs - ours
    assert set(spoken(lines)) & (theirs - ours) == set()


@pytest.mark.parametrize("start", JUDGED_BY_PEOPLE)
def test_no_word_is_asked_for_over_a_hint_a_count_or_a_performance(start):
    _, lines = whole_game(start, "always")
    phase, since, counting = "", 0, {"Five", "Four", "Three", "Two", "One"}
    names = {"Red", "Blue", "Green", "Yellow", "White", "Black"}
    for line in lines:
        if "state" in line and line["state"]["phase"] != phase:
            phase, since = line["state"]["phase"], line["t"]
        elif "say" in line:
            elapsed = line["t"] - since
            assert phase != "perform"
            assert phase != "countdown" or line["say"] in counting | names
            assert phase != "hint" or elapsed > 0.89
            assert phase != "verdict" or elapsed > 3.99
            assert phase != "answer" or elapsed < 0.01


def test_the_first_slap_verdict_and_miss_each_have_a_line():
    evening = Evening("start check 3 solo; tap yes", teach="first")
    assert "Slap, and say your hint" in evening.do("until search").said[-1]
    assert evening.do("tap p1; wait 1").said == [
        "Red",
        "Who knows the word? Slap, and say it on zero.",
    ]
    assert "Press yes or no" in evening.do("tap p2; until verdict; wait 4").said[-1]
    assert "The others can still slap" in evening.tap("no").said[1]
    assert evening.do("tap p3; wait 1").said == ["Green"]


def test_a_lesson_that_a_pause_or_a_power_cut_breaks_off_is_given_again():
    evening = Evening("start check 4", teach="first")
    assert IDEA in evening.tap("menu menu").said
    assert IDEA in evening.do("power-cut; tap yes").said
    assert IDEA not in evening.tap("no").said


def test_a_theme_that_is_taken_in_the_middle_of_the_lesson_is_said_with_its_letter():
    evening = Evening("start check 4; wait 3; tap yes", teach="first").do("until search")
    assert evening["theme"] in evening.said


def test_the_setting_and_the_menu_bring_the_teaching_back():
    evening, _ = whole_game("start check 4", "first")
    assert IDEA not in evening.tap("yes").said
    assert IDEA in evening.take("new_guests").said
    play_on(evening)
    assert IDEA in evening.do('phone host set teach "always"; wait 1; tap yes').said
    assert IDEA in Evening("start check 4", teach="never").take("new_guests").said


@pytest.mark.parametrize("start", STARTS)
def test_a_practice_turn_scores_nothing_and_leaves_the_game_as_it_was(start):
    evening = Evening(f"set textstory.die [3]; {start}; phone host correct p1 3")
    real = evening.state.match
    lines = play_on(
        evening.take("practice"), 1, until=lambda evening: not evening.state.play.parked
    )
    assert {tuple(line["state"]["scores"]) for line in lines if "state" in line} == {
        real.game.scores
    }
    assert {guide_of(evening).idea[0], "That was only practice. Now it counts!"} <= set(
        spoken(lines)
    )
    match = evening.state.match
    assert (match.id, match.undo, match.game.phase, match.game.turn) == (
        real.id,
        real.undo,
        real.game.phase,
        1,
    )
    assert (evening.state.play.shelved, evening.roster.wins) == ((), ())


def test_a_practice_turn_is_offered_with_the_format_and_has_a_line_at_its_slap():
    evening = Evening(teach="first").tap("yes p1 p2 p3 p4").tap("yes")
    assert "practice turn" in evening.said[-1]
    heard = evening.do("down p3; wait 1.1; up p3; tap yes; until search").heard("tap p1; wait 4")
    assert [words for _, words in heard[1:]] == ["Red", "On zero, say the word together.", "Five"]
    assert (1.5, "Five") in evening.do("until verdict; tap no").heard("tap p3; wait 2")


@pytest.mark.parametrize("way_out", ["power-cut", "end"])
def test_a_practice_turn_that_is_broken_off_gives_the_real_game_back(way_out):
    evening = Evening("start quiz 2; tap p1; tap yes").take("practice").tap("p2")
    evening.take("end") if way_out == "end" else evening.do("power-cut; tap yes")
    assert "That was only practice. Now it counts!" in evening.said
    assert (evening["phase"], evening["turn"], evening["scores"]) == ("open", 2, [1, 0])
    assert evening.tap("p2 yes")["scores"] == [1, 1]


@pytest.mark.parametrize("start", STARTS)
def test_holding_menu_gives_the_rules_that_people_check_and_the_scoring(start):
    evening = Evening(start).tap("menu+")
    guide = guide_of(evening)
    assert evening.said[3:] + evening.do("wait 200").said == [*guide.rules, *guide.scoring]


def test_holding_menu_gives_the_rules_during_a_pause_too():
    evening = Evening("start check 4; tap yes; until search; tap p1; tap menu").tap("menu+")
    assert (evening.do("wait 20")["item"], evening.game.phase) == ("help", "countdown")


def test_the_quizs_scoring_follows_its_house_rules():
    said = (
        Evening("set quiz.right 2; set quiz.wrong -1; set quiz.target 9; start quiz 2")
        .tap("menu+")
        .do("wait 60")
        .said
    )
    assert said[-3:] == [
        "A right answer scores 2 points.",
        "A wrong answer costs 1 point.",
        "The first to 9 points wins.",
    ]


@pytest.mark.parametrize("start", STARTS)
def test_a_screen_that_waits_for_a_slap_says_so(start):
    def check(evening):
        screen, phase = evening.do("wait 0").screen, evening["phase"]
        if phase in waiting and not evening["out"]:
            words = f"{screen.corner} {screen.text} {screen.note}".lower()
            assert "slap" in words or "phone" in words
            seen.add(phase)
        return phase == "over"

    seen, phases = set(), GAMES[start.split()[1]].rulebook.phases
    waiting = {"search", "hint", "open", "compose", "perform"}.intersection(phases)
    play_on(Evening(f"{SHORT}; {start}"), until=check)
    assert bool(seen) == bool(waiting)
