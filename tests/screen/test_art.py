"""The box's pictures and those of the games share one set of names."""

from collections import Counter
from xml.etree import ElementTree

from pibuzz.content import FOLDER, of_each_game
from pibuzz.content.art import pictures
from pibuzz.games import GAMES
from pibuzz.web.static_files import static_files

COVERS = {game.rulebook.picture for game in GAMES.values()}


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_the_oled_has_each_games_picture_and_no_name_twice():
    files = (FOLDER / "pictures.txt", *of_each_game("pictures.txt"))
    blocks = (block for each in files for block in each.read_text("utf-8").strip().split("\n\n"))
    assert repeated(block.split()[0] for block in blocks) == []
    assert set(pictures()) >= COVERS


def test_the_pages_have_each_games_picture_and_no_name_twice():
    sheet = ElementTree.fromstring(static_files(simulator=False)["art.svg"])
    names = [each.get("id") for each in sheet.iterfind(".//*[@id]")]
    assert repeated(names) == []
    assert set(names) >= COVERS
