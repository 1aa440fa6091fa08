"""Every value that a release stored is still there when it is loaded today."""

import json
import shutil
import sqlite3
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import pytest

from pibuzz.core.kit.game import Game
from pibuzz.core.names.people import People
from pibuzz.core.settings import NAMES, VOLUME, Settings
from pibuzz.files.schema import SETTINGS
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.saved import Saved, boot, saved_from
from pibuzz.games import GAMES
from pibuzz.replay.script import editions, read_script
from pibuzz.store import schema
from pibuzz.store.history import past_games
from tests.store import make_fixture
from tests.store.stores import Opened, sql
from tests.support.evening import Evening

HERE = Path(__file__).parent
STORES_1 = sorted(HERE.glob("fixtures/format-1*.sqlite3"))
UNFINISHED_GAMES = {
    2: {"check", "textstory", "quiz"},
    3: {"check", "textstory", "quiz", "show"},
    4: {"check", "textstory", "quiz", "show", "potato", "reflex"},
}
RECORDINGS_1 = sorted(HERE.glob("*/format-1-*.txt"))


def each(paths):
    return pytest.mark.parametrize("fixture", paths, ids=lambda path: path.stem)


def plain(value):
    """As JSON would have it, worked out with no help from the store's own code."""
    if isinstance(value, Settings):
        return plain(value.given)
    if is_dataclass(value):
        named = {field.name: plain(getattr(value, field.name)) for field in fields(value)}
        return {"rulebook": value.rulebook.name, **named} if isinstance(value, Game) else named
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    return [*map(plain, value)] if isinstance(value, tuple) else value


def leaves(value, path=()):
    if value and isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return {
            at: leaf for key, inner in pairs for at, leaf in leaves(inner, (*path, key)).items()
        }
    return {path: (type(value), value)}


def by_seat(value, settings):
    """As a box with these settings has it, but with each person known by their seat."""
    state = boot(settings, 0, "later", value)
    seats = {person.id: person.seat for person in state.people.by_id.values()}
    return recast(replace(saved_from(state), people=People()), seats), state


def as_format_2(saved, settings):
    """Says where each value that format 3 moved has gone."""
    by_seats, state = by_seat(saved, settings)
    people, loaded = (
        state.people.by_id,
        json.loads(json.dumps(plain(by_seats)).replace('"players": ["p', '"buttons": ["p')),
    )
    for match, real in zip((loaded["match"], *loaded["shelved"]), state.play.kept, strict=True):
        match["names"] = {people[each].seat: people[each].name for each in real.game.players}
    wins = [(win.match, people[win.player]) for win in state.roster.wins]
    loaded["roster"] = {
        "players": [*by_seats.roster.players],
        "wins": [{"match": match, "button": who.seat, "name": who.name} for match, who in wins],
    }
    return loaded


def assert_holds(stored, loaded):
    found = leaves(loaded)
    assert {path: found.get(path) for path in leaves(stored)} == leaves(stored)


def as_format_1(match):
    """Says where each value that format 2 moved has gone. All others have kept their names."""

    def holder(each):
        game = each.game
        moved = {
            "game": game.rulebook.name,
            "sides": [[*side.players] for side in game.sides],
            "scores": [*game.scores],
            "themes_played": [*game.material_used],
            "turns": getattr(game, "turns", None),
        }
        return {**plain(each), "play": {**plain(game), **moved}}

    def entry(each):  # a correction has gained the button that format 1 did not store
        return {**holder(each), "about": None if each.points else each.about}

    return {**holder(match), "undo": [*map(entry, match.undo)]}


def assert_nothing_lost(stored, saved):
    assert_holds(stored, as_format_1(by_seat(saved, Settings())[0].match))


def rows(path, query):
    """With the first column parsed, and its version taken off."""
    parsed = (json.loads(text) for (text,) in sql(path, query))
    return [{key: value for key, value in each.items() if key != "version"} for each in parsed]


def stored_matches(path, stacks):
    return [
        match
        | {
            stack: rows(
                path, f"SELECT snapshot FROM {stack} WHERE game = '{match['id']}' ORDER BY depth"
            )
            for stack in stacks
        }
        for match in rows(
            path, "SELECT snapshot FROM games WHERE snapshot NOTNULL ORDER BY -number"
        )
    ]


def assert_the_other_tables_survive(path, store):
    query = "SELECT number, started, status, summary FROM games WHERE status != 'playing'"
    history = [[*row[:3], json.loads(row[3]) | {"version": 0}] for row in sql(path, query)]
    games = past_games(path)[::-1]
    assert len(games) == len(history)
    assert_holds(
        history, [[g.number, g.started, g.status, plain(g.summary) | {"version": 0}] for g in games]
    )
    assert [(text,) for text in store.saved.played] == sql(
        path, "SELECT text FROM themes ORDER BY position"
    )
    assert store.saved.seats == dict(sql(path, "SELECT * FROM seats")) != {}
    settings = sql(path, "SELECT key, value FROM settings")
    in_force = {key: plain(store.settings[SETTINGS[key]]) for key, _ in settings}
    assert in_force == {key: json.loads(text) for key, text in settings} != {}
    assert store.faults == {}


def assert_it_is_migrated_whole(path, store):
    history = [game.as_json() for game in past_games(path)]
    assert store.save([state := boot(store.settings, 0, "later", store.saved)])
    again = Opened(path)
    assert (again.saved, again.settings, again.faults) == (saved_from(state), store.settings, {})
    assert [game.as_json() for game in past_games(path)] == history
    assert sql(path, "PRAGMA user_version") == [(schema.FORMAT,)]


def test_a_released_store_keeps_its_games_and_settings_whose_defaults_have_changed(path):
    shutil.copy(HERE / "fixtures/format-2.sqlite3", path)
    store = Opened(path)
    rules = {}
    for match in boot(store.settings, 0, "later", store.saved).play.kept:
        rules |= match.rules.given
    assert (rules["quiz.questions"], rules["textstory.half_hour"]) == (0, False)
    sql(path, "INSERT INTO settings VALUES ('quiz.questions', '20', '0')")
    questions = SETTINGS["quiz.questions"]
    assert Opened(path).settings[questions] == 20
    assert Opened(path, **{questions.key: 10}).settings[questions] == 10  # the file was edited


def test_there_is_a_real_store_of_each_format():
    for number in schema.MIGRATIONS:
        assert (HERE / f"fixtures/format-{number}.sqlite3").read_bytes()[63] == number


def test_the_recordings_of_format_1_have_every_game_format_and_phase():
    games = [read_script(path.read_bytes()).saved.match.game for path in RECORDINGS_1]
    later_phases = {"alike", "both", "reading"}
    for name in ("check", "textstory", "quiz"):
        rulebook, its = GAMES[name].rulebook, [g for g in games if g.rulebook.name == name]
        assert {game.phase for game in its} == set(rulebook.phases) - later_phases
        assert {game.format for game in its} == set(editions()["1"].lists[name])


@each(RECORDINGS_1)
def test_every_value_of_a_format_1_recording_survives(fixture):
    (line,) = (each for each in fixture.read_text().splitlines() if each.startswith("restore "))
    stored, saved = json.loads(line.partition(" ")[2]), read_script(line.encode()).saved
    assert_nothing_lost(stored.pop("match"), saved)
    assert stored == {"played": [*saved.played], "seats": saved.seats}


@each(RECORDINGS_1)
@pytest.mark.parametrize("first", ["", "power-cut"])
def test_a_format_1_recording_plays_on_to_the_scores_of_its_release(fixture, first):
    setup, _, steps = fixture.read_text().partition("\ntap yes\n")
    assert "expect scores" in steps
    Evening(f"{setup}\n{first}\ntap yes\n{steps}")


@each(RECORDINGS_1)
def test_a_format_1_game_can_be_undone_to_its_start(fixture):
    evening = Evening(fixture.read_text().partition("\ntap yes\n")[0] + "; tap yes; tap menu")
    for entry in reversed(evening.state.match.undo):
        assert evening.do("phone host undo").game.scores == entry.game.scores
    assert set(evening.game.scores) == {0}


@each(STORES_1)
def test_every_value_of_a_format_1_store_survives_loading_and_migrating(fixture, path):
    shutil.copy(fixture, path)
    store, (stored,) = Opened(path), stored_matches(path, ["undo"])
    assert_nothing_lost(stored, store.saved)
    assert_the_other_tables_survive(path, store)
    assert_it_is_migrated_whole(path, store)


def test_a_format_1_store_plays_on(path):
    shutil.copy(HERE / "fixtures/format-1.sqlite3", path)
    store, evening = Opened(path), Evening()
    assert (store.settings[VOLUME], store.settings[NAMES["p1"]]) == (100, "Zoé")
    evening.box.state = boot(store.settings, 0, "later", store.saved)
    evening.do("tap yes; expect phase compose; expect scores 5 0 5; expect bag 99")
    assert (len(evening.game.board), len(evening.game.rack)) == (1, 3)
    evening.take("undo").do("expect phase finder; expect scores 0 0 0")


def test_commands_that_only_look_read_format_1_without_changing_it(path, pibuzz):
    shutil.copy(fixture := HERE / "fixtures/format-1.sqlite3", path)
    assert "won by Green + Yellow" in pibuzz("history", "--data-dir", path.parent).stdout
    assert "\nvolume = 100\n" in pibuzz("config", "--data-dir", path.parent).stdout
    assert (path.read_bytes(), sql(path, "PRAGMA user_version")) == (fixture.read_bytes(), [(1,)])


def test_a_migration_that_is_cut_short_leaves_the_old_format(path, monkeypatch):
    shutil.copy(HERE / "fixtures/format-1.sqlite3", path)
    before = sql(path, "SELECT * FROM sqlite_master")
    monkeypatch.setitem(schema.MIGRATIONS, 2, schema.MIGRATIONS[2] + "SELECT power_cut();")
    with closing(sqlite3.connect(path)) as db, pytest.raises(sqlite3.Error, match="power_cut"):
        schema.migrate(db)
    assert sql(path, "SELECT * FROM sqlite_master") == before


@pytest.mark.parametrize("number", range(2, schema.FORMAT + 1))
def test_every_value_of_a_later_store_survives_loading_and_migrating(number, path, monkeypatch):
    """If a field has just been added to an unreleased format, run `make store-fixture`."""
    shutil.copy(HERE / f"fixtures/format-{number}.sqlite3", path)
    parts = {name: json.loads(text)["value"] for name, text in sql(path, "SELECT * FROM parts")}
    saved_at, shelf = parts.pop("saved_at"), parts.pop("shelf")
    monkeypatch.setattr(time, "time", lambda: saved_at)
    store = Opened(path)
    assert_the_other_tables_survive(path, store)
    loaded = as_format_2(store.saved, store.settings) if number == 2 else plain(store.saved)
    matches = [loaded.pop("match"), *loaded.pop("shelved")]
    assert_holds(stored := stored_matches(path, ["undo", "redo"]), matches)
    assert [len(match["undo"]) for match in matches] == [len(match["undo"]) for match in stored]
    of_its_day = UNFINISHED_GAMES[number]
    assert {match["game"]["rulebook"] for match in matches} == of_its_day
    assert shelf == [match["id"] for match in matches[1:]]
    if number == 3:
        parts["roster"] |= {"feats": {}, "programme": None}
    assert parts == {name: loaded[name] for name in parts}
    assert_it_is_migrated_whole(path, store)


def test_a_format_2_store_plays_on_with_its_redo_undo_shelf_and_wins(path, monkeypatch):
    shutil.copy(HERE / "fixtures/format-2.sqlite3", path)
    monkeypatch.setattr(time, "time", lambda: 0)
    store, evening = Opened(path), Evening()
    evening.box.state = boot(store.settings, 0, "later", store.saved)
    evening.do("tap yes; expect scores 0 1 2 0; menu redo; expect scores 5 1 2 0")
    evening.do("menu undo; menu undo; menu undo; expect scores 0 1 0 0; expect owner p3")
    assert [row[:2] for row in evening.do("menu wins").screen.rows] == [("Zoé", "1")]
    evening.do("phone host act end; menu shelved_2; tap yes; expect scores 5 0 5; expect owner p2")


def test_a_format_2_game_whose_button_has_since_been_renamed_stays_with_its_player(path):
    shutil.copy(HERE / "fixtures/format-2.sqlite3", path)
    sql(path, """UPDATE settings SET value = '"Tom"' WHERE key = 'players.p1.name'""")
    sql(
        path, "UPDATE games SET snapshot = replace(snapshot, 'Zoé', 'Tom') WHERE status = 'playing'"
    )
    state = boot((store := Opened(path)).settings, 0, "later", store.saved)
    first = [state.people.by_id[match.game.players[0]].name for match in state.play.shelved]
    assert (first, state.people.at("p1").name) == (["Zoé", "Zoé"], "Tom")


def test_all_that_is_saved_comes_back(path):
    state, saved = make_fixture.write(path), Opened(path).saved
    assert saved == saved_from(state)
    assert [
        f.name for f in fields(Saved) if getattr(saved, f.name) == getattr(Saved(), f.name)
    ] == []


def test_the_fixture_of_a_released_format_is_never_made_again(monkeypatch, tmp_path):
    monkeypatch.setattr(make_fixture, "FIXTURES", tmp_path)
    monkeypatch.setattr(make_fixture, "LAST_RELEASED_FORMAT", schema.FORMAT)
    with pytest.raises(SystemExit, match="has been released"):
        make_fixture.main()
    assert not [*tmp_path.iterdir()]
