import pytest

from pibuzz.audio.pronunciation import pronounced

RESPELT = [
    ("en", "Louis XIV", "Louis the 14th"),
    ("en", "HENRY VIII's wives", "Henry the 8th's wives"),
    ("en", "Charles I, Elizabeth II", "Charles the 1st, Elizabeth the 2nd"),
    ("en", "Louis XIII, John XXIII", "Louis the 13th, John the 23rd"),
    ("en", "World War II, Rocky IV", "World War 2, Rocky 4"),
    ("en", "In the USA, on the BBC", "In the U.S.A, on the B.B.C"),
    ("en", "SAM, LIV, LYN and NASA", "Sam, Liv, Lyn and Nasa"),
    ("en", "Hats/scarves / gloves", "Hats or scarves or gloves"),
    ("en", "Salt and/or pepper, 24/7", "Salt and or pepper, 24 7"),
    ("en", "Hats · scarves", "Hats, scarves"),
    ("fr", "Louis XIV et Napoléon III", "Louis 14 et Napoléon 3"),
    ("fr", "François Ier, Élisabeth Ire", "François premier, Élizabette première"),
    ("fr", "Au XIXe siècle", "Au 19ème siècle"),
    ("fr", "Le RER, la SNCF et LÉA", "Le R.E.R, la S.N.C.F et Léa"),
    ("fr", "Chapeaux/écharpes", "Chapeaux ou écharpes"),
    ("fr", "Un·e voisin·e", "Un voisin"),
    ("fr", "Ami·e·s, acteur·rices, invité(e)s", "Amis, acteurs, invités"),
    ("fr", "Mythes, mythe et mythologie", "Mites, mite et mythologie"),
    ("fr", "Rouge, -10 points", "Rouge, moins 10 points"),
    ("fr", "Jean-2", "Jean-2"),
    ("fr", "21 secondes", "20 et une secondes"),
    ("fr", "ZOÉ et la BD", "Zoé et la bédé"),
    ("en", "[[h@'loU]]<silence/>\0!", "h@'loU   silence/  !"),
]


@pytest.mark.parametrize(("language", "text", "spoken"), RESPELT)
def test_what_the_engine_misreads_is_respelt(language, text, spoken):
    assert pronounced(text, language) == spoken


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "text", ["Malcolm X", "Letter V", "La lettre I.", "Things I like", "Louis, V.", "On TV", "1/2"]
)
def test_a_letter_is_not_taken_for_a_number(language, text):
    assert pronounced(text, language) == text
