"""The rules of the quiz show."""

from collections import Counter
from dataclasses import replace

import pytest

from pibuzz.core.questions import CHOICE, Question, QuestionSet, number_in
from pibuzz.screen.drawing import draw
from tests.support.evening import Evening
from tests.support.players import play_on
from tests.support.shows import (
    CHOICE_ONE,
    NUMBER_ONE,
    OPEN_ONE,
    PICTURE,
    RIGHT,
    SONG,
    TRUE_ONE,
    WRONG,
    asked,
    show,
    told_to,
)

PHONES = "p1 p2 p3"


def numbered(count, **more):
    return [Question(f"Question {n}?", f"Answer {n}", **more) for n in range(count)]


def when_up(evening, place):
    while evening.game.up != place:
        evening.do("wait 0.1")
    return evening


@pytest.mark.parametrize("language", ["en", "fr"])
def test_wired_buttons_alone_play_a_whole_built_in_quiz(language):
    evening = Evening(f"set language '{language}'; start show 4; tap yes", edition=2)
    while asked(evening)["phase"] != "over":
        question = evening.game.question
        if question.choices:
            when_up(evening, question.choices.index(question.answer)).tap("p1 p2")
        else:
            evening.do("tap p3; until verdict; wait 1; tap yes")
        evening.do("until reveal")
    assert evening["scores"] == [6, 6, 6, 0]


def test_with_no_judge_the_box_tells_the_answer_and_the_table_rules():
    evening = show(OPEN_ONE, CHOICE_ONE)
    assert evening.tap("p2 p2").said == ["Blue"]
    assert evening.do("wait 1; tap p2").said == ["The answer:", "Austen", "Did they get it?"]
    assert evening.do("wait 1; tap no").said == ["Not this time, Blue.", "In 1815."]
    assert (evening["phase"], evening["scores"]) == ("reveal", [0, 0, 0])


def test_a_yes_that_was_meant_for_the_answer_gives_no_point():
    evening = show(OPEN_ONE).do("tap p1; until verdict; wait 0.2; tap yes")
    assert (evening["phase"], evening["scores"]) == ("verdict", [0, 0, 0])


def test_nobody_else_can_bring_the_answer_out_before_it_is_spoken():
    evening = show(OPEN_ONE, players="4 pairs").do("wait 6")
    assert evening.do("tap p1; tap yes; wait 1; tap p2")["phase"] == "answer"


def test_the_table_can_vote_on_a_verdict():
    evening = show(OPEN_ONE, CHOICE_ONE).do("tap p1; until verdict; wait 1; tap no; menu vote")
    assert evening.do("wait 1; tap p1; tap p2; tap p3; until reveal")["scores"] == [1, 0, 0]


def test_a_host_who_only_watches_sees_the_answer_and_the_others_may_try():
    evening = show(OPEN_ONE, phones="host", rules="set show.wrong -1")
    assert told_to(evening, "host")["host"]["answer"] == ""
    assert told_to(evening.tap("p1"), "host")["host"]["answer"] == "Austen"
    said = evening.do("wait 60; tap no").said
    assert said == ["No luck, Red. Anyone else?", "Who wrote Emma?"]
    assert evening.tap("p1 p2 yes")["scores"] == [-1, 1, 0]


@pytest.mark.parametrize(
    ("phones", "rules"), [("host+p1", ""), ("host", "set show.host_plays true")]
)
def test_a_host_who_plays_is_not_shown_the_answer(phones, rules):
    evening = show(OPEN_ONE, phones=phones, rules=rules).tap("p2")
    assert "Austen" not in str(told_to(evening, "host", "p1"))
    assert evening.do("until verdict").said[1] == "Austen"


def test_if_the_judges_phone_dies_the_box_can_tell_the_answer():
    evening = show(OPEN_ONE, phones="host").do("tap p1; phone host gone; wait 2; tap yes")
    assert (evening["phase"], evening["scores"]) == ("verdict", [0, 0, 0])


def test_phones_answer_at_once_and_the_last_answer_closes_the_question():
    evening = show(CHOICE_ONE, phones=PHONES).send("p1", RIGHT).send("p2", WRONG)
    assert evening.do("wait 1").send("p2", RIGHT).refusals
    assert (evening.lamps, told_to(evening)["play"]["answered"]) == ("p3", ["p1", "p2"])
    assert evening.send("p3", RIGHT).said == ["The answer:", "Perch", "Well played, Red and Green!"]
    assert evening["scores"] == [1, 0, 1]


@pytest.mark.parametrize("thinking", [0, 20])
def test_a_dead_phone_has_five_seconds_once_the_others_have_answered(thinking):
    evening = show(replace(CHOICE_ONE, seconds=300), phones=PHONES)
    evening.do(f"phone p3 gone; wait {thinking}").send("p1", RIGHT).send("p2", WRONG)
    assert evening.do("wait 4.9")["phase"] == "choosing"
    assert evening.do("wait 0.2" if thinking else "wait 9")["scores"] == [1, 0, 0]


def test_an_answers_time_counts_from_the_first_reading():
    evening = show(CHOICE_ONE, phones=PHONES).do("wait 3").send("p1", RIGHT)
    first, second = evening.do("tap menu; wait 9; tap menu").send("p2", RIGHT).game.given
    assert first.after < second.after < first.after + 1_000_000


def test_a_question_that_needs_its_choices_keeps_them_with_none_of_these_last():
    listed = [
        Question(f"{n}?", "None of these", CHOICE, ("None of these", *"abc")) for n in range(9)
    ]
    evening = show(*listed, kind=QuestionSet, rules="set show.style 'open'")
    for _ in range(8):
        assert evening.game.question.choices[-1] == "None of these"
        evening.do("menu skip")


def test_at_a_mixed_table_a_phone_has_no_more_time_hindsight_or_bonus_than_a_button():
    evening = show(CHOICE_ONE, phones="p1 p2", rules="set show.speed true").send("p1", RIGHT)
    assert evening.tap("p3").game.yet_to_answer == ["p2", "p3"]
    when_up(evening, 1).tap("p3")
    assert told_to(evening)["play"]["answered"] == []
    assert when_up(evening, 2).send("p2", RIGHT).refusals == ["That choice has gone by."]
    assert evening.do("until reveal")["scores"] == [1, 0, 1]


def test_a_slap_chooses_once():
    evening = show(CHOICE_ONE)
    when_up(evening, 0).tap("p1")
    assert when_up(evening, 1).lamps == "p2 p3"
    assert evening.tap("p1 p2").do("until reveal")["scores"] == [0, 1, 0]


def test_pads_answer_at_once_by_colour():
    evening = show(TRUE_ONE, rules="usb pads p1 p2 p3")
    assert evening.do("wait 8").said == ["Blue", "True", "Orange", "False"]
    assert evening.do("phone p1 b; phone p2 a; phone p3 b")["scores"] == [1, 0, 1]


@pytest.mark.parametrize(
    ("between", "scores"), [("wait 1", [1, 2, 0]), ("tap menu; wait 1; tap menu", [1, 1, 0])]
)
def test_the_fastest_scores_double_unless_a_pause_came_between(between, scores):
    evening = show(CHOICE_ONE, phones=PHONES, rules="set show.speed true").send("p3", WRONG)
    assert evening.send("p2", RIGHT).do(between).send("p1", RIGHT)["scores"] == scores


def test_a_team_answers_by_its_majority_and_then_by_its_first():
    evening = show(CHOICE_ONE, players="6 trios", phones="p1 p2 p3 p4 p5 p6")
    for seat, move in {"p1": RIGHT, "p2": WRONG, "p3": WRONG, "p5": RIGHT, "p4": WRONG}.items():
        evening.send(seat, move)
    assert evening.do("until reveal")["scores"] == [0, 1]


@pytest.mark.parametrize(
    ("guesses", "scores"),
    [(("300", "1 000", "-330"), [1, 0, 0]), (("329,9", "330.1", "331"), [1, 1, 0])],
)
def test_the_closest_number_wins(guesses, scores):
    evening = show(NUMBER_ONE, phones=PHONES)
    assert evening.send("p1", "guess", "nan").refusals == ["Type a number, such as 1250 or 3.5."]
    for seat, guess in zip(PHONES.split(), guesses, strict=True):
        evening.send(seat, "guess", guess)
    assert evening["scores"] == scores


@pytest.mark.parametrize(
    ("language", "typed", "value"),
    [("en", "1,250", 1250), ("fr", "1,250", 1.25), ("en", "2,5", 2.5), ("en", "-.5", -0.5)],
)
def test_a_number_is_read_as_its_language_writes_it(language, typed, value):
    evening = show(NUMBER_ONE, phones=PHONES, rules=f"set language '{language}'")
    assert number_in(evening.send("p1", "guess", typed).game.given[0].said) == value


def test_a_team_cannot_cover_more_numbers_by_being_larger():
    evening = show(NUMBER_ONE, players="6 trios", phones="p1 p2 p3 p4 p5 p6")
    for seat, guess in {"p1": 330, "p2": 900, "p3": 2000, "p4": 400}.items():
        evening.send(seat, "guess", guess)
    assert evening.do("until reveal")["scores"] == [0, 1]


def test_a_number_is_an_open_question_if_anyone_lacks_a_phone():
    assert show(NUMBER_ONE, phones="p1 p2")["phase"] == "open"


def test_rounds_points_and_time_limits_come_from_the_set():
    second = replace(CHOICE_ONE, round="Rivers", points=5, seconds=40)
    evening = show(replace(TRUE_ONE, round="Caves"), second, phones=PHONES)
    assert evening.do("until intro").said[-4:] == [
        "New round!",
        "Rivers",
        "Last question!",
        "5 points",
    ]
    assert asked(evening).do("wait 45").send("p1", RIGHT).do("until over")["scores"] == [5, 0, 0]


def test_music_plays_until_the_slap():
    class Ear:
        def __init__(self):
            self.cues = []

        def stepped(self, box, step):
            self.cues.append(step.cues)

        def waited(self, box, until):
            pass

    evening = show(SONG, watcher=(ear := Ear()))
    assert ear.cues[-1].items[-1].recording == SONG.sound
    assert evening.lines[-1]["sound"] == "music"
    assert evening.do("wait 29; tap p1")["owner"] == "p1"
    assert ear.cues[-1].cut.name == "EVERYTHING"


def test_pictures_are_left_out_while_the_page_is_off():
    no_page = "set page.buzzers false; set page.enabled false"
    assert show(PICTURE, OPEN_ONE, rules=no_page).game.length == 1
    evening = show(PICTURE, rules=no_page)
    assert evening["phase"] == "pick"
    assert "These questions are pictures. They need the page, on a TV." in evening.said


def test_undoing_a_marked_question_voids_it_since_its_answer_is_known():
    evening = show(CHOICE_ONE, TRUE_ONE, OPEN_ONE, phones=PHONES).send("p1", RIGHT)
    asked(evening.do("until reveal")).do("menu undo")
    assert (evening["scores"], evening["turn"], evening.game.log) == ([0, 0, 0], 1, ())
    assert (asked(evening).game.question, evening.game.length) == (TRUE_ONE, 2)


def test_a_redo_does_not_bring_back_a_question_that_was_told_meanwhile():
    evening = show(CHOICE_ONE, TRUE_ONE, OPEN_ONE, phones=PHONES).send("p1", RIGHT)
    asked(evening.do("until reveal")).do("menu undo; until reveal; menu redo")
    assert (evening["scores"], evening.game.question) == ([1, 0, 0], OPEN_ONE)


def test_a_judges_verdict_that_is_undone_does_not_reopen_a_told_question():
    evening = show(OPEN_ONE, TRUE_ONE, phones="host").do("tap p1; tap yes; wait 1; menu undo")
    assert (evening.do("wait 1; tap no")["phase"], evening["scores"]) == ("reveal", [0, 0, 0])


def test_a_skipped_question_is_replaced_and_comes_back_on_undo():
    evening = show(*numbered(40))
    first = evening.game.question
    assert asked(evening.do("menu skip")).game.question != first
    assert (evening.do("menu undo").game.question, evening["turn"]) == (first, 1)


def test_answers_outlast_a_power_cut_and_the_shelf():
    evening = show(CHOICE_ONE, phones=PHONES).send("p1", RIGHT).do("power-cut; tap no")
    evening.do("wait 1; menu shelved_1; wait 1; tap yes")
    assert (evening.said[-1], evening.lamps) == (CHOICE_ONE.text, "p2 p3")
    assert evening.do("until reveal")["scores"] == [1, 0, 0]


def test_a_set_that_has_gone_is_named_and_the_game_goes_on_with_another():
    evening = show(*numbered(5)).do("tap p1; until verdict; wait 1; tap yes")
    evening.box.library = replace(evening.box.library, sets={})
    assert "I cannot find those questions." in evening.do("until pick").said
    assert (asked(evening.tap("yes"))["turn"], evening["scores"]) == (2, [1, 0, 0])


@pytest.mark.parametrize(
    ("questions", "rules"),
    [(numbered(36), ""), (numbered(36, round="One"), "set show.questions 12")],
    ids=["drawn", "in order"],
)
def test_later_games_ask_what_has_not_been_asked(questions, rules):
    evening, seen = show(*questions, rules=rules), Counter()
    for _ in range(3):
        play_on(evening)
        seen.update(each.question for each in evening.game.log)
        evening.do("power-cut; start show 3")
    assert (len(seen), set(seen.values())) == (36, {1})


def test_choices_are_shuffled_and_cut_to_four_when_the_right_one_is_always_first():
    questions = [Question(f"{n}?", "a", CHOICE, tuple("abcdef")) for n in range(24)]
    evening, places = show(*questions, kind=QuestionSet), set()
    for _ in range(20):
        choices = evening.game.question.choices
        assert len(choices) == 4
        places.add(choices.index("a"))
        evening.do("menu skip")
    assert places == {0, 1, 2, 3}


def test_a_table_that_has_walked_off_loses_only_two_questions():
    evening = show(*numbered(9)).do("wait 900")
    assert (evening["phase"], evening["turn"], evening.said[-1]) == (
        "reveal",
        2,
        "Press yes to go on.",
    )


def test_a_phone_that_asks_for_a_seat_is_shown_after_the_question():
    evening = show(*numbered(9)).do('phone p4 ask 42 "key"; until reveal')
    assert evening.do("wait 20").screen.title == "A phone asks"


def test_a_tie_goes_to_sudden_death():
    evening = show(*numbered(9), rules="set show.questions 2; set show.tiebreak true")
    for seat in ("p1", "p2"):
        asked(evening.do(f"tap {seat}; until verdict; wait 1; tap yes"))
    assert evening.lamps == "p1 p2"
    assert evening.do("tap p2; until verdict; wait 1; tap yes; until over")["winners"] == ["p2"]


def test_yes_skips_the_lesson():
    evening = Evening("start show 3; tap yes; wait 1; tap yes", teach="first", edition=2)
    assert evening["phase"] == "choosing"


@pytest.mark.parametrize("rules", ["", "usb pads p1 p2 p3"])
@pytest.mark.parametrize("length", [16, 17, 120])
def test_the_oled_shows_every_word_of_the_longest_question(length, rules):
    def words(letter, count):
        return " ".join(f"{letter}{n:03}word" for n in range(60))[:count].strip()

    choices = tuple(words(letter, length) for letter in "abcd")
    question = Question(words("q", 500), choices[1], CHOICE, choices, note=words("n", 300))
    evening, seen = show(question, rules=rules), set()
    while evening["phase"] != "over":
        assert draw(evening.display.oled, 126, 63).shortened == []
        screen = evening.screen
        for text in (screen.text, *(cell for row in screen.rows for cell in row[:2])):
            seen.update(text.replace("…", "").split())
        evening.do("wait 0.7")
    assert set(" ".join((question.text, question.note, *choices)).split()) <= seen


def test_a_question_for_no_points_is_still_won():
    evening = show(replace(CHOICE_ONE, points=0), TRUE_ONE, phones=PHONES).do("wait 15")
    evening.send("p1", RIGHT).send("p2", WRONG).send("p3", WRONG).do("until reveal")
    assert (evening.game.scorers, evening["scores"]) == (["p1"], [0, 0, 0])
