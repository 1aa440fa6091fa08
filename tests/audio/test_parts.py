import pytest

from pibuzz.audio.parts import key, parts

RECORDED = {
    *("well played,", "and,", "red,", "red.", "blue.", "zoé.", "c.", "sports."),
    *("−,", "100,", "5.", "35.", "35 points.", "points.", "5 points."),
}


def divided(text, *names):
    found = parts(text, RECORDED, names)
    return found and [part.text if part.recorded else f"<{part.text}>" for part in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bien joué,", "bien joué,"),
        ("Un point pour…", "un point pour,"),
        ("The theme is:", "the theme is,"),
        ("Éteindre ?", "éteindre?"),
        ("C’est bon ! Oui", "c'est bon oui."),
        ("1,5 seconde", "1,5 seconde."),
        ("...", ""),
    ],
)
def test_a_key_has_the_words_and_the_tune(text, expected):
    assert key(text) == expected


def test_a_name_has_the_tune_of_its_place_in_the_line():
    assert divided("Well played, Red and Red!") == ["well played,", "red,", "and,", "red."]
    assert divided("BLUE and zoé") == ["blue.", "and,", "zoé."]


def test_pauses_follow_the_punctuation():
    comma, word, stop, end = (part.pause for part in parts("Well played, Red and. Blue.", RECORDED))
    assert end == 0 < word < comma < stop


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("35 points", ["35 points."]),
        ("135 points", ["100,", "35 points."]),
        ("105", ["100,", "5."]),
        ("Red, -5 points", ["red,", "−,", "5 points."]),
        ("1,35 points", None),
        ("1135", None),
    ],
)
def test_numbers(text, expected):
    assert divided(text) == expected


def test_only_a_name_is_spoken_apart():
    assert divided("Red and Mr. X", "Mr. X") == ["red,", "and,", "<Mr. X>"]
    assert divided("Zoé and Red", "Zoé") == ["zoé.", "and,", "red."]
    assert divided("Sports and pastimes") is None
    assert divided("Sports and Redford", "Red") is None


@pytest.mark.parametrize("text", ["C++", "C#", "Red & Blue", "Red/Blue", "Red 🎉", "Red-Blue"])
def test_a_sign_is_never_passed_over(text):
    assert divided(text) is None
