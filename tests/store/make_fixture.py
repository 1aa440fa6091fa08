"""Plays an evening on a real store, and keeps that store as the fixture of the present format."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from pibuzz.core.settings import Settings
from pibuzz.files.loading import built_in_library
from pibuzz.store.schema import FORMAT
from pibuzz.store.store import Store
from tests.support.evening import Evening

FIXTURES = Path(__file__).with_name("fixtures")
LAST_RELEASED_FORMAT = 2  # raise this in the commit that makes a release


def play():
    """Yields the box's state after each game. Six games are left unfinished, one of each kind."""
    evening = Evening(
        "set seed 3; set textstory.bag 12; set textstory.die [3]; set check.letters 'BCDLMT'; "
        'set textstory.random_first false; phone p1 name "Zoé" "Zo-é"; '
        'phone host ask 42 "the key of the host"; tap yes; phone host set volume 60',
        teach="first",
    )
    yield evening.do("start quiz 2; tap p1; tap yes").take("end").tap("yes").state

    evening.do("start textstory 3 phones; tap p1; phone p1 lay 8 8 across; until perform")
    evening.do("tap p1; wait 1; tap p3; until ready; tap p2; phone p2 swap 1")
    yield evening.do("phone p2 lay 2 2 down; until perform; expect scores 5 0 5").state

    evening.do("start check 4 solo; tap yes; until search; tap p1; wait 1; tap p2; until verdict")
    evening.do("tap yes; until draw; tap p3; until search; wait 1; tap p2; tap no; wait 1")
    yield evening.do("expect scores 2 1 0 0").state

    evening.do('start quiz 12 teams; phone p12 team "Les Hiboux"; tap p12; tap yes')
    yield evening.do("phone host act end").state

    evening.do('phone host set show.style "open"; start show 2; tap yes; until open; tap p1')
    evening.do("wait 1; tap yes; wait 1; tap yes; until reveal; until open; until reveal")
    yield evening.do("phone host act end; expect phase over").state

    evening.do('wait 1; phone host set show.style "choices"; start show 3; tap yes; until choosing')
    evening.do("phone p1 a; phone p2 b; until reveal; until choosing; phone p3 c")
    assert evening.game.given and evening.game.answer_sheet
    yield evening.state

    evening.do("wait 1; phone host evening 60 p1 p2 p3; wait 1; tap yes; phone host plan 3 quiz")
    evening.do("wait 1; tap yes; until signal; wait 0.25; tap p2; tap p1; until times")
    yield evening.do("phone host act end; wait 70; expect ranking p2 p1 p3").state

    evening.do("start potato 3; wait 1; tap yes; until bang; until unlit; tap yes; wait 2")
    yield evening.do("tap p1; tap p2; tap p3; expect phase ticking").state

    evening.do("start reflex 3; until signal; wait 0.3; tap p3; until times; until steady; tap p1")
    assert evening.roster.feats and evening.roster.programme.spent
    yield evening.state

    evening.do("start quiz 4").take("players").tap("p4 p4 yes")
    evening.do("tap p2; tap yes; tap p1; tap no; tap p3; tap p2; tap no; phone host correct p3 2")
    evening.do("phone host correct p1 5; phone host undo; expect scores 0 1 2 0")
    evening.do('phone p1 name "Tom" ""')  # someone else, perhaps: the box has yet to be told
    yield evening.take("practice").do("power-cut").state


def write(path):
    with closing(Store(path, Settings(), built_in_library(), print)) as store:
        store.load()
        for state in play():
            assert store.save([state])
    return state


def main():
    if FORMAT <= LAST_RELEASED_FORMAT:
        sys.exit(f"Format {FORMAT} has been released, so its fixture must stay. Add a new format.")
    fixture = FIXTURES / f"format-{FORMAT}.sqlite3"
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder) / fixture.name)
        fixture.write_bytes(path.read_bytes())
    print(f"Wrote {fixture}")


if __name__ == "__main__":
    main()
