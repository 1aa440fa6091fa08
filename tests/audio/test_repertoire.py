from dataclasses import replace

import pytest

from pibuzz.audio.repertoire import MOST_THEMES, repertoire
from pibuzz.core.kit.context import Context
from pibuzz.core.kit.themes import OPENINGS
from pibuzz.core.library import Theme
from pibuzz.core.settings import DECK, LANGUAGE, NAMES, Settings
from pibuzz.core.text import Text
from pibuzz.files.loading import built_in_library
from pibuzz.games.check import guide as check_guide
from pibuzz.games.check import speech as check
from pibuzz.games.textstory import speech as textstory

LIBRARY = built_in_library()


@pytest.fixture(scope="module", params=["en", "fr"])
def usual(request):
    """A context for translating, and the texts of the repertoire in its language."""
    settings = Settings().changed(LANGUAGE, request.param)
    return Context(0, settings, LIBRARY), [line.text for line in repertoire(settings, LIBRARY)]


def test_it_has_the_count_the_names_and_the_letters():
    settings = Settings().changed(NAMES["p2"], "R2D2")
    lines = {(line.text, line.within) for line in repertoire(settings, LIBRARY)}
    assert {("Five", 700_000), ("Pink", None), ("Red", 600_000), ("W", None)} <= lines
    assert ("R2D2", 600_000) in lines


@pytest.mark.parametrize(
    ("given", "name"),
    [({"pins.players": tuple(range(4, 16))}, "Gold"), ({"players.p20.name": "Zork"}, "Zork")],
)
def test_it_has_the_names_of_a_table_of_more_than_nine(given, name):
    lines = repertoire(Settings({"language": "en", **given}), LIBRARY)
    assert any(line.text == name and line.within for line in lines)


def test_it_has_every_built_in_theme_and_stays_small(usual):
    ctx, texts = usual
    deck = LIBRARY.deck("", ctx.words.language)
    assert {theme.say_as or theme.text for theme in deck} <= set(texts)
    assert len(texts) < 750


def test_it_has_every_wording_of_the_fixed_lines(usual):
    ctx, texts = usual
    wordings = (*OPENINGS, *check._QUESTION, *check._LOST, *check._BOO, *textstory._FINDER)
    assert set(map(ctx.words.tr, wordings)) - set(texts) == set()


def test_it_has_the_lessons(usual):
    ctx, texts = usual
    lessons = [
        "A practice turn, with no points.",
        "On zero, say the word together.",
        "If nobody has, press no.",
        "Turn the word face up.",
        "For a wrong ruling, press menu, then yes to undo it.",
    ]
    expected = set(map(ctx.words.tr, lessons))
    for card in textstory.CARDS.values():
        expected.add(ctx.words.tr("{card}, and slap when it's found.", card=Text(card)))
    for guide in (check_guide.guide(each, ctx) for each in ("pairs", "trios", "solo")):
        expected |= {text.told(ctx.words) for text in (*guide.idea, *guide.example)}
    assert expected - set(texts) == set()


def test_it_has_a_whole_evening_from_its_plan_to_its_podium(usual):
    ctx, texts = usual
    lines = [
        "How long have you got?",
        "The last game counts double, and whoever has the most stars wins the evening.",
        "Yes for the next game.",
        "So who has won the evening? Press yes to find out.",
        "Well played, everyone!",
    ]
    assert set(map(ctx.words.tr, lines)) - set(texts) == set()


def test_a_huge_deck_is_sampled_after_the_count_and_the_lessons():
    deck = tuple(
        Theme(f"Theme {n}".translate(str.maketrans("0123456789", "abcdefghij")), 1)
        for n in range(10_000)
    )
    lines = repertoire(Settings().changed(DECK, "huge"), replace(LIBRARY, decks={"huge": deck}))
    texts = [line.text for line in lines]
    assert len(set(texts) & {theme.text for theme in deck}) == MOST_THEMES
    assert texts.index("Five") < texts.index("Give Me Five") < 100
    assert texts.index("Your answer?") < texts.index(deck[0].text)
