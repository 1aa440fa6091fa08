"""What a backup holds, what it refuses, and what a power cut leaves."""

import errno
import itertools
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from pibuzz.core.settings import DECK
from pibuzz.core.text import Refused
from pibuzz.files.schema import SETTINGS
from pibuzz.games import HOUSE_RULES
from pibuzz.store import schema
from pibuzz.store.backup import form, swap
from pibuzz.store.backup.travelling import travels
from pibuzz.store.backup.unpacking import unpack
from pibuzz.store.history import past_games
from pibuzz.store.lock import finish_any_restore
from tests.store.stores import sql
from tests.support.backups import (
    FIXTURES,
    RELEASED,
    THEMES,
    backed_up,
    box,
    contents,
    full_pi,
    restore,
    rewritten,
    started,
)
from tests.support.sets import put, questions

LAPTOP = "volume = 20\nquiz.target = 3\npins.yes = 14\npage.port = 9000\nplayers.p8.name = 'Max'"


def in_force(folders):
    settings = started(folders)[1]
    return {key: settings[setting] for key, setting in SETTINGS.items()}


def history(folders):
    return [(game.number, game.started, game.summary) for game in past_games(folders.store)]


@pytest.mark.parametrize("store", ["format-1", "format-2", "format-3"])
def test_a_pi_goes_to_a_laptop_and_back_and_each_keeps_its_wiring(tmp_path, store):
    pi, laptop = full_pi(tmp_path / "pi", store), box(tmp_path / "laptop", LAPTOP)
    of_the_pi, of_the_laptop, played = in_force(pi), in_force(laptop), history(pi)
    card = contents(pi.boot)
    restore(laptop, backed_up(pi))
    assert in_force(laptop) == {
        k: (of_the_pi if travels(k) else of_the_laptop)[k] for k in SETTINGS
    }
    some = ("screen.idle_seconds", "players.p9.name", "players.p8.name", "pins.yes", "audio.device")
    assert [in_force(laptop)[key] for key in some] == [77, "Zoé", "", 14, ""]
    assert played and all(game in history(laptop) for game in played)
    assert sorted(contents(laptop.decks)) == ["Carte.txt", "Noël.txt"]
    assert sorted(contents(laptop.questions)) == ["ours.csv", "Été/q.csv"]

    offer = restore(pi, backed_up(laptop))
    assert (offer.on_the_card, offer.backup) == (["Carte", "Été"], offer.box)
    assert (in_force(pi), history(pi), contents(pi.boot)) == (of_the_pi, history(laptop), card)
    assert (started(pi)[2], started(laptop)[2]) == ({}, {})


def test_no_phone_and_no_unfinished_game_travels(tmp_path):
    pi = full_pi(tmp_path)
    before = started(pi)[0]
    keys = {*before.seats.values(), *(person.phone for person in before.people.by_id.values())}
    put(tmp_path / "private", "a password")
    (pi.dropped_questions / "Été/link.txt").symlink_to(tmp_path / "private")
    data = backed_up(pi).read_bytes()
    secrets = [*filter(None, keys), '"rulebook"', "HDMI", "a password"]
    assert before.match and before.seats and b'"rulebook"' in pi.store.read_bytes()
    assert [each for each in secrets if each.encode() in data] == []


def test_a_deck_that_the_settings_name_by_its_path_travels(tmp_path):
    put(tmp_path / "a/far/Mine.txt", THEMES)
    other = box(tmp_path / "b")
    restore(other, backed_up(box(tmp_path / "a", "themes.deck = 'far/Mine.txt'")))
    assert (started(other)[1][DECK], [*contents(other.decks)]) == ("Mine", ["Mine.txt"])


def test_the_released_format_still_restores(tmp_path):
    offer = restore(new := box(tmp_path / "new"), RELEASED)
    saved, settings, faults = started(new)
    original = full_pi(tmp_path / "pi")
    assert offer.backup == (len(sql(original.store, "SELECT * FROM games")), 2, 2)
    assert (settings[SETTINGS["screen.idle_seconds"]], saved.seats, faults) == (77, {}, {})
    assert saved.played == started(original)[0].played
    names = [[p.name for p in each.people.by_id.values()] for each in (saved, started(original)[0])]
    assert any(names[0]) and names[0] == names[1]


@pytest.mark.parametrize("number", range(1, schema.FORMAT))
def test_a_backup_that_holds_an_older_store_is_migrated(tmp_path, number):
    older = Path(shutil.copy(FIXTURES / f"format-{number}.sqlite3", tmp_path))
    new = box(tmp_path)
    restore(new, rewritten(tmp_path / "b", {form.STORE: older.read_bytes()}))
    assert {game.summary for game in past_games(older)} <= {game[2] for game in history(new)}
    assert (sql(new.store, "PRAGMA user_version"), started(new)[2]) == ([(schema.FORMAT,)], {})


def newer_store():
    data = bytearray((FIXTURES / "format-3.sqlite3").read_bytes())
    data[60:64] = (99).to_bytes(4)
    return bytes(data)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"format": 2}, "newer version"),
        ({"files": {form.STORE: newer_store()}}, "newer version"),
        ({"settings": {"volum": 3}}, 'unknown key "volum"'),
        ({"settings": {"volume": 300}}, "volume: "),
        ({"settings": []}, "damaged"),
        ({"made": None}, "damaged"),
        ({"files": {form.STORE: b""}}, "damaged"),
        ({"files": {form.STORE: b"junk" * 500}}, "damaged"),
        ({"files": {"decks/../../out.txt": b"x"}}, "damaged"),
        ({"files": {"/decks/out.txt": b"x"}}, "damaged"),
        ({"files": {"usb-buttons.json": b"x"}}, "damaged"),
        ({"files": {"decks": b"x"}}, "damaged"),
        ({"files": {"decks/a": bytes(10**7)}, "compression": zipfile.ZIP_DEFLATED}, "damaged"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, changes, told):
    pi, path = full_pi(tmp_path / "pi"), rewritten(tmp_path / "bad", **changes)
    before = contents(tmp_path)
    with pytest.raises(Refused, match=told):
        unpack(pi, path)
    swap.discard(pi)
    assert contents(tmp_path) == before


def test_a_backup_cannot_set_the_wiring(tmp_path):
    restore(new := box(tmp_path), rewritten(tmp_path / "b", settings={"pins.yes": 14}))
    assert in_force(new)["pins.yes"] == 16


def test_damage_anywhere_is_refused_or_is_of_no_consequence(tmp_path):
    new, good = box(tmp_path), RELEASED.read_bytes()

    def outcome(data):
        swap.discard(new)
        (tmp_path / "b").write_bytes(data)
        try:
            offer = unpack(new, tmp_path / "b")
        except Refused:
            return None
        return offer, contents(swap.staged(new))

    whole = outcome(good)
    assert whole
    for at in (*range(0, len(good), 4_001), *range(len(good) - 420, len(good), 9)):
        assert outcome(good[:at]) is None
        assert outcome(good[:at] + bytes([good[at] ^ 0x11]) + good[at + 1 :]) in (None, whole), at


def test_the_limits(tmp_path, monkeypatch):
    pi = full_pi(tmp_path)
    with monkeypatch.context() as patched, pytest.raises(Refused, match="no room"):
        patched.setattr(form, "KEPT_FREE", shutil.disk_usage(tmp_path).total)
        unpack(pi, RELEASED)
    swap.discard(pi)
    monkeypatch.setattr(form, "MOST_FILES", 3)
    for attempt in (lambda: unpack(pi, RELEASED), lambda: backed_up(pi)):
        with pytest.raises(Refused, match="3 files at most"):
            attempt()


def test_the_host_and_the_page_stay_and_undo_brings_everything_back(tmp_path):
    pi = full_pi(tmp_path)
    put(pi.questions / "later.csv", questions())
    sql(pi.store, "REPLACE INTO seats VALUES ('host', 'abc')")
    sql(pi.store, "REPLACE INTO settings VALUES ('page.enabled', 'true', 'false')")
    before = started(pi), history(pi), contents(pi.questions)
    restore(pi, RELEASED)
    assert (started(pi)[0].seats, in_force(pi)["page.enabled"]) == ({"host": "abc"}, True)
    assert "later.csv" not in contents(pi.questions)
    swap.commit(pi, swap.replaced_last(pi))
    swap.finish(pi)
    assert (started(pi), history(pi), contents(pi.questions)) == before


def test_a_box_with_a_damaged_store_can_be_restored(tmp_path):
    (new := box(tmp_path)).store.write_bytes(b"junk" * 500)
    restore(new, RELEASED)
    assert history(new) and contents(new.before_restore) == {form.STORE: b"junk" * 500}


def test_a_stop_at_any_step_leaves_the_old_box_or_the_new(tmp_path, monkeypatch):
    rename, outcomes = Path.rename, []

    def own(folders):
        return {k: v for k, v in contents(folders.data).items() if "sqlite3" not in k}

    for step in itertools.count():
        folders = box(tmp_path / str(step), store="format-1")
        put(folders.decks / "Old.txt", THEMES)
        put(folders.before_restore / "decks/Older.txt", THEMES)
        old, left = (own(folders), history(folders)), iter(range(step))

        def until_the_stop(source, target, left=left):
            if next(left, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")
            return rename(source, target)

        with monkeypatch.context() as patched:
            patched.setattr(Path, "rename", until_the_stop)
            try:
                restore(folders, RELEASED)
                break
            except OSError:
                finish_any_restore(folders)
                assert "disk" in started(folders)[2]  # so it saves nothing in the way
        finish_any_restore(folders)
        assert started(folders)[2] == {}
        outcomes.append((own(folders), history(folders)))
    new = own(folders), history(folders)
    assert outcomes == [old] + [new] * (step - 1) and step > 8
    assert "before-restore/decks/Old.txt" in new[0] and "decks/Old.txt" not in new[0]


def test_every_setting_of_the_hardware_stays():
    with zipfile.ZipFile(RELEASED) as archive:
        assert all(map(travels, json.loads(archive.read(form.MANIFEST))["settings"]))
    sections = {key.partition(".")[0] for key in SETTINGS if "." in key and travels(key)}
    games = {rule.key.partition(".")[0] for rule in HOUSE_RULES} | {"questions", "themes"}
    assert sections == games | {"players", "voice", "screen"}
