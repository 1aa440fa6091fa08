"""The shipped pack has every line. After a change of text, `make voice` mends these tests."""

from functools import cache
from pathlib import Path

import pytest

from pibuzz.audio.clip import RATE
from pibuzz.audio.pack import INDEX, PACKS, Pack
from pibuzz.audio.parts import parts
from pibuzz.audio.rehearsal import rehearse
from pibuzz.content.languages import languages
from pibuzz.core.cues import Say
from pibuzz.core.kit.context import Context
from pibuzz.core.kit.pace import time_to_say
from pibuzz.core.settings import LANGUAGE, Settings
from pibuzz.core.text import Joined, Text, in_points
from pibuzz.core.units import SECOND
from pibuzz.devices.gpio import Refusal
from pibuzz.files.loading import built_in_library
from pibuzz.flow.menu import tree
from pibuzz.games.check.speech import NUMBERS
from pibuzz.live.pin_faults import pin_fault
from pibuzz.replay.player import Observer, Player
from pibuzz.replay.script import read_script
from tests.support.evening import Evening
from tests.support.players import STARTS, play_on
from tools.voice import script
from tools.voice.bundles import bundles

PACK = Pack()
RECORDED = sorted(path.parent.name for path in PACKS.glob(f"*/{INDEX}"))
each_language = pytest.mark.parametrize("language", RECORDED)


class Lacking(Observer):
    """Watches a box, and notes each line that needs an engine for more than an own name."""

    def __init__(self):
        self.lines, self.said = set(), 0

    def stepped(self, box, step):
        for cue in step.cues.items:
            if isinstance(cue, Say):
                self.said += 1
                if not can_say(cue, cue.language or step.state.settings[LANGUAGE]):
                    self.lines.add(cue.text)


@cache
def can_say(line, language):
    return parts(line.pieces, PACK.index(language)) is not None


def can_say_alone(text, language):
    """With no engine, even for a name."""
    found = parts(Say(languages()[language].line(text)).pieces, PACK.index(language))
    return found is not None and all(isinstance(part.source, str) for part in found)


def test_both_languages_fit_in_35_mb():
    assert RECORDED == ["en", "fr"]
    assert sum(path.stat().st_size for path in PACKS.rglob("*.*")) <= 35_000_000


@each_language
def test_it_holds_what_the_source_may_say_and_nothing_else(language):
    wanted, index = script.script(language), PACK.index(language)
    assert [each.text for each in wanted if each.key not in index] == []
    listed = {key: recorded.place.clip for key, recorded in index.items()}
    bundled = {each.key: b.name for b in bundles(language) for each in b.recordings}
    assert listed == {each.key: each.name for each in wanted} | bundled
    files = {path.name for path in (PACKS / language).iterdir()}
    assert (files - {each.file for each in index.values()}, PACK.damaged(language)) == ({INDEX}, 0)


@each_language
def test_it_says_all_of_a_random_evening(language):
    heard = rehearse(Settings().changed(LANGUAGE, language), built_in_library())
    lines = {line for line, _ in heard}
    assert {it.text for it in lines if not can_say_alone(Joined(*it.pieces), language)} == set()


@each_language
def test_it_says_whole_games_and_their_menus_around_own_names(language):
    lacking = Lacking()
    names = "set players.p1.name 'Zorglub'; set players.p2.name 'Dr. No 2'"
    for start in STARTS:
        evening = Evening(
            f"set language '{language}'; {names}; {start}", None, lacking, "always", 2
        )
        play_on(evening, until=lambda evening: evening.game.turn > 3 or evening.game.over)
        for steps in ("wait 1", "phone host act end; wait 1"):
            state = evening.do(steps).state
            for level in tree.levels(state, state.context(Context, 0, evening.box.library)):
                assert all(can_say_alone(item.label, language) for item in level.items)
            evening.tap("menu no no no no no no no").do("wait 1; tap menu")
    assert lacking.said > 500
    assert lacking.lines == set()


@each_language
def test_it_says_every_scenario(language, monkeypatch):
    monkeypatch.setenv("LANGUAGE", language)
    lacking, own = Lacking(), set()
    for path in Path(__file__).parents[1].joinpath("scenarios").glob("*.txt"):
        played = read_script(path.read_bytes(), path.parent)
        own |= {theme.text for deck in played.library.decks.values() for theme in deck}
        Player(played, [lacking]).play()
    assert lacking.said > 500
    assert lacking.lines - own == set()


@each_language
def test_it_says_the_wins_of_someone_whose_button_has_a_new_name(language):
    lacking = Lacking()
    start = (
        f"set language '{language}'; set players.p1.name 'Zork'; set quiz.target 1; start quiz 2"
    )
    evening = Evening(
        f"{start}; tap p1; tap yes; wait 5; phone p1 name Quux; wait 5", None, lacking
    )
    assert any("Zork" in line for line in evening.take("wins").said)
    assert lacking.lines == set()


@each_language
@pytest.mark.parametrize("owner", ["SPI", "I2S", ""])
def test_it_says_which_pins_are_in_use(language, owner):
    fault = pin_fault([Refusal("lamp", "p9", pin, owner, "") for pin in (9, 21)])
    assert can_say_alone(fault.explanation, language)


@each_language
def test_it_says_any_score_and_the_commonest_names(language):
    assert [n for n in range(-999, 1_000) if not can_say_alone(in_points(n), language)] == []
    assert sum(can_say_alone(name, language) for name in script.first_names(language)) > 130


@each_language
def test_a_clip_starts_at_once_and_lasts_about_as_long_as_its_words(language):
    odd = {}
    for each in (*script.script(language), *(r for b in bundles(language) for r in b.recordings)):
        samples = PACK.samples(each.key, language)
        seconds, letters = len(samples) / RATE, len(each.spelling)
        longest = 0.7 + 0.1 * letters + 0.5 * sum(map(str.isdigit, each.text))
        if not 0.03 + 0.025 * letters < seconds < longest or max(samples[: RATE // 20]) < 100:
            odd[each.text] = round(seconds, 2)
    assert odd == {}


@each_language
def test_no_built_in_question_or_choice_is_much_hurried(language):
    sets = [built_in_library().question_set(name, language) for name in ("", "kids")]
    texts = {
        text for each in sets for q in each.questions for text in (q.text, q.topic, *q.choices)
    }
    for text in texts:
        found = parts([text], PACK.index(language))
        seconds = sum(len(PACK.samples(part.source, language)) / RATE for part in found)
        assert seconds <= 1.25 * time_to_say(text) / SECOND, text


@each_language
def test_the_numbers_of_the_count_need_no_hurrying(language):
    for number in NUMBERS:
        (part,) = parts([Text(number).told(languages()[language])], PACK.index(language))
        assert len(PACK.samples(part.source, language)) <= 0.7 * RATE
