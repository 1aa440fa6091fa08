"""`pibuzz questions`"""

import json

import pytest
from click.testing import CliRunner

from pibuzz.cli import main
from pibuzz.core.questions import CHOICE, NUMBER, OPEN, TRUTH
from pibuzz.files.questions import read_set


def run(*arguments):
    return CliRunner().invoke(main, ["questions", *map(str, arguments)])


def test_the_list_keeps_its_remarks_apart(tmp_path):
    (path := tmp_path / "quiz.csv").write_text("Question,Answer,Wrong\nOne?,1,2\nTwo?,2,\nSix?,,")
    listed = run("list", path, "--json")
    assert json.loads(listed.stdout) == [
        {"question": "One?", "answer": "1", "choices": ["1", "2"]},
        {"question": "Two?", "answer": "2", "choices": []},
    ]
    assert listed.stderr.startswith("quiz.csv: line 4:")
    assert run("list", path).stdout.startswith("1. One?\n   * 1\n   - 2\n")


def test_a_refusal_names_the_file(tmp_path):
    refused = run("list", tmp_path / "gone.csv", "--json")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "gone.csv: no such file" in refused.stderr


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_template_shows_every_kind_and_overwrites_nothing(tmp_path, language):
    path = tmp_path / "mine.csv"
    assert run("template", "--language", language, path).exit_code == 0
    found, remarks = read_set(path)
    assert [each.kind for each in found.questions] == [OPEN, CHOICE, TRUTH, NUMBER]
    assert remarks == ()
    path.write_text("mine")
    assert (run("template", path).exit_code, path.read_text()) == (2, "mine")
