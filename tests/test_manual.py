"""The manual's examples run, and each of its pages and pictures can be found."""

import re
from pathlib import Path

import pytest

from pibuzz.files.config import read_config
from pibuzz.files.schema import SETTINGS
from pibuzz.flow.facts import KEYS, PHASES
from tests.support.evening import Evening
from tools.check_links import targets

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), ROOT / "wiring/README.md", *ROOT.glob("docs/*.md")])


def example(page, language=""):
    return re.search(f"\n\n```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def linked_from(pages):
    return {file for page in pages for _, file, _ in targets(page)}


def test_every_page_is_in_the_index_and_on_some_readers_first_page():
    index, firsts = ROOT / "docs/README.md", set(ROOT.glob("docs/for-*.md"))
    pages = set(ROOT.glob("docs/*.md")) - {index}
    assert pages - linked_from([index]) == set()
    assert pages - firsts - linked_from(firsts) == set()


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/pictures/*")) - linked_from(PAGES) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_settings_exist(page):
    text = page.read_text()
    sections = "|".join({key.split(".")[0] for key in SETTINGS if "." in key} - {"players"})
    assert set(re.findall(rf"`((?:{sections})\.[a-z_]+)[` ]", text)) <= set(SETTINGS)


def test_the_examples_work():
    assert (
        read_config("", example("docs/settings.md", "toml").encode()).given["screen.rotate"] == 180
    )
    assert Evening(example("docs/scripts.md"))["phase"] == "result"


def test_every_phase_and_key_of_scripts_is_documented():
    text = (ROOT / "docs/scripts.md").read_text()
    assert [name for name in (*PHASES, *KEYS) if f"`{name}`" not in text] == []
