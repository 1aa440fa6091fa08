import subprocess
import sys
from pathlib import Path

BOXES, KILLS_EACH = 10, 20


def test_200_kills_lose_at_most_the_ruling_being_written(tmp_path):
    boxes = [
        subprocess.Popen(
            [sys.executable, "-m", "tests.live.killer", tmp_path / str(n), str(KILLS_EACH), str(n)],
            cwd=Path(__file__).parents[2],
            stdout=subprocess.PIPE,
            text=True,
        )
        for n in range(BOXES)
    ]
    lives = [
        [*map(int, line.split())] for box in boxes for line in box.communicate()[0].splitlines()
    ]
    assert [box.returncode for box in boxes] == [0] * BOXES
    assert len(lives) == BOXES * KILLS_EACH
    assert {given - found for given, found in lives} <= {0, 1}
    assert min(found for _, found in lives[KILLS_EACH - 1 :: KILLS_EACH]) >= KILLS_EACH // 3
