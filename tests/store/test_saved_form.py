"""What a `restore` step accepts, which is also what a row of the store may hold."""

import json
from pathlib import Path

import pytest

from pibuzz.files.loading import built_in_library
from pibuzz.flow.saved import Saved
from pibuzz.replay.recorder import Recorder
from pibuzz.store.saved_form import Unreadable, dumps
from pibuzz.store.schema import FORMAT
from pibuzz.store.vetting import restored
from tests.store import make_fixture
from tests.store.stores import POINTS, Opened, sql
from tests.support.evening import Evening

RECORDINGS = Path(__file__).with_name("recordings")


def read(fields):
    return restored(json.dumps(fields), built_in_library())


def format_1(name):
    text = (RECORDINGS / f"format-1-{name}.txt").read_text()
    return json.loads(text.partition("\nrestore ")[2].partition("\n")[0])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"turn":', '"extra":0,"turn":', "match.game.extra is unknown"),
        ('"turn":4,', "", "match.game.turn is missing"),
        ('"shelved":[],', "", "shelved is missing"),
        ('"turn":4', '"turn":"4"', "match.game.turn has the wrong type"),
        ('"turn":4', '"turn":4.0', "match.game.turn has the wrong type"),
        ('"score":3', '"score":true', "match.game.sides.0.score has the wrong type"),
        ('"corrected":false', '"corrected":0', "match.game.corrected has the wrong type"),
        ('"out":[]', '"out":""', "match.game.out has the wrong type"),
        ('"format":"solo"', '"format":null', "match.game.format has the wrong type"),
        ('"owner":null', '"owner":"p7"', "contradicts itself"),
        ('"verdict"', '"verdicu"', "contradicts itself"),
        (f'"version":{FORMAT}', '"version":99', "cannot read a save of format 99"),
        (f'"version":{FORMAT},', "", "cannot be read"),
    ],
)
def test_the_saved_form_is_strict(old, new, cause):
    text = dumps(Saved(Evening(POINTS).state.match))
    assert old in text
    with pytest.raises(Unreadable, match=cause):
        restored(text.replace(old, new, 1), built_in_library())


def test_a_recording_restores_all_but_the_keys_of_the_phones(path, tmp_path):
    state, saved = make_fixture.write(path), Opened(path).saved
    recorder = Recorder(script := tmp_path / "evening.txt")
    recorder.begin(state, saved, [])
    recorder.end(0, state)
    replayed = Evening(script.read_text(), teach="first").state
    assert (replayed.match, replayed.play.shelved) == (state.match, state.play.shelved)
    assert (replayed.evening, replayed.phones.keys.keys()) == (state.evening, saved.seats.keys())
    assert set(replayed.phones.keys.values()).isdisjoint(saved.seats.values())


def corrected(fields, scores, **present):
    """A format-1 game that was corrected where `fields` has it, and has come to these scores."""
    match = fields["match"]
    match["undo"] = [{"ruling": "correction", "play": match["play"], "clock": 0, "about": None}]
    totals = [before + gain for before, gain in zip(match["play"]["scores"], scores, strict=True)]
    match["play"] = {**match["play"], "scores": totals, **present}
    (entry,) = read(fields).match.undo
    return entry.about and entry.about.partition("@")[0], entry.points


def test_the_points_of_a_format_1_correction_are_worked_out():
    assert corrected(format_1("check-pairs-search"), [0, -2], turn=4) == ("p3", -2)
    assert corrected(format_1("textstory-tiles-crossing"), [5, 0, 0], phase="shape") == ("p1", 5)


def test_the_points_of_a_format_1_correction_are_not_guessed():
    assert corrected(format_1("check-pairs-search"), [0, 0]) == (None, None)
    assert corrected(format_1("check-pairs-search"), [1, 1]) == (None, None)
    # A word scored 5 for two players, and the correction had taken 5 from one of them.
    crossing = format_1("textstory-tiles-crossing")
    assert corrected(crossing, [5, 0, 0], phase="result") == (None, None)


def test_a_correction_followed_by_a_lost_row_keeps_its_snapshot(path):
    path.write_bytes((RECORDINGS.parent / "fixtures/format-1-textstory.sqlite3").read_bytes())
    whole = [entry.points for entry in Opened(path).saved.match.undo]
    assert [at for at, points in enumerate(whole) if points] == [0, 4, 6]
    sql(path, "UPDATE undo SET snapshot = '' WHERE depth = 1")
    assert [entry.points for entry in Opened(path).saved.match.undo] == [None, *whole[2:]]
