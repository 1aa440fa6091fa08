import csv
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from pibuzz.content import FOLDER
from pibuzz.content.languages import languages
from pibuzz.core.kit.context import Context
from pibuzz.core.kit.themes import deck_in_play
from pibuzz.core.library import Theme
from pibuzz.core.settings import DECK, LANGUAGE, Settings
from pibuzz.files.decks import built_in_decks, read_deck
from pibuzz.files.folders import Folders
from pibuzz.files.loading import built_in_library, load
from pibuzz.flow.menu.dials import describe
from pibuzz.games.check.rulebook import USUAL_LETTERS

CARDS = {"en": 35, "fr": 35, "kids-en": 20, "kids-fr": 20}


def by_theme(path):
    return dict(csv.reader(path.read_text("utf-8").splitlines()))


def initial(word):
    return unicodedata.normalize("NFD", word.upper().replace("Œ", "OE"))[0]


def test_each_language_has_a_deck():
    assert set(languages()) <= set(built_in_decks()) == set(CARDS)


@pytest.mark.parametrize("name", CARDS)
def test_a_deck_is_whole_cards_of_different_themes(name):
    path = FOLDER / "decks" / f"{name}.csv"
    reading = read_deck(path.name, path.read_bytes())
    assert (reading.notes, reading.problems) == ((), ())
    assert [theme.line for theme in reading.deck] == [1, 2, 3, 4, 5, 6] * CARDS[name]
    assert (
        tuple(theme._replace(hard_letters="") for theme in built_in_decks()[name]) == reading.deck
    )


@pytest.mark.parametrize("name", CARDS)
def test_each_usual_letter_has_a_word_or_is_hard(name):
    deck, words = built_in_decks()[name], by_theme(Path(__file__).parent / f"words/{name}.csv")
    usual = set(languages()[name.removeprefix("kids-")].tr(USUAL_LETTERS))
    listed = by_theme(FOLDER / f"decks/hard-letters/{name}.csv")
    assert set(listed) <= set(words) == {theme.text for theme in deck}
    assert len(usual) == 18
    for theme in deck:
        with_a_word = set(map(initial, words[theme.text].split()))
        assert set(theme.hard_letters) == usual - with_a_word, theme.text


@pytest.mark.parametrize(("language", "shown"), [("en", "children"), ("fr", "enfants")])
def test_the_childrens_deck_is_one_choice_that_follows_the_language(language, shown):
    library = replace(built_in_library(), decks={"zoo": (Theme("Apes", 1),)})
    ctx = Context(0, Settings({DECK.key: "kids", LANGUAGE.key: language}), library)
    assert DECK.options(library) == ["", "zoo", "kids"]
    assert [*map(library.is_built_in, ("", "zoo", "kids"))] == [True, False, True]
    assert deck_in_play(ctx) == built_in_decks()[f"kids-{language}"]
    assert ctx.words.typed(describe(DECK, "kids", ctx)) == shown


def test_a_users_own_deck_named_kids_wins(tmp_path):
    (config := tmp_path / "c.toml").write_text("themes.deck = 'kids'")
    folders = Folders(tmp_path / "data", tmp_path / "cache", config)
    assert load(folders).settings[DECK] == "kids"
    folders.decks.mkdir(parents=True)
    (folders.decks / "kids.txt").write_text("Apes")
    loaded = load(folders)
    ctx = Context(0, loaded.settings, loaded.library)
    assert (deck_in_play(ctx), describe(DECK, "kids", ctx)) == ((Theme("Apes", 1),), "kids")
    assert (loaded.library.deck_names, loaded.library.is_built_in("kids")) == (["", "kids"], False)


def test_the_childrens_deck_is_remembered(rigs):
    rig = rigs(simulator=True)
    assert rig.seated("host").command("host", "set", "themes.deck", "kids") is None
    rig.stop()
    assert rigs().box.state.settings[DECK] == "kids"
