"""The link check of `make lint` can fail, and only for a link that leads nowhere."""

import subprocess
import sys

import pytest

from tools import check_links

OTHER = "# Été, `a.b` & co\n\n## Twice\n\n## Twice\n\n```sh\n# Not a heading\n```\n"


@pytest.fixture
def page(tmp_path):
    (tmp_path / "the other.md").write_text(OTHER, "utf-8")

    def write(text, name="page.md"):
        (path := tmp_path / name).write_text(text, "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[a](gone.md)", "gone.md: no such file"),
        ("![a](gone.png)", "gone.png: no such file"),
        ('<p><img src="gone.png"></p>', "gone.png: no such file"),
        ("| a |\n|---|\n| [b][c] |\n\n[c]: gone.md", "gone.md: no such file"),
        ("# Here\n[a](#there)", "#there: no such heading"),
        ("[a](the%20other.md#twice-2)", "the other.md#twice-2: no such heading"),
        ("[a](the%20other.md#not-a-heading)", "the other.md#not-a-heading: no such heading"),
    ],
)
def test_a_bad_link_is_named(page, text, fault):
    assert list(check_links.faults(path := page(text))) == [f"{path}: {fault}"]


def test_good_links_code_and_other_sites_pass(page):
    text = "# Here\n[a](#here) [b](<the other.md#été-ab--co>) [c](the%20other.md#twice-1) [d](.)"
    text += " `[e](gone.md)` [f](https://example.org/gone)"
    assert list(check_links.faults(page(text))) == []


def test_the_command_fails_on_a_bad_page_of_html(page):
    bad = page('<link rel="stylesheet" href="gone.css">', "card.html")
    command = [sys.executable, check_links.__file__, page("Fine."), bad]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, f"{bad}: gone.css: no such file\n")
