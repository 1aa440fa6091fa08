"""`make pictures`"""

from pathlib import Path

import click

from tests.pictures import film, printed, stills
from tests.support.browser import launched

DOCS = Path(__file__).parents[2] / "docs"
PARTS = ("stills", "films", "screens", "cards")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    """Remakes these parts of docs/, or all of them."""
    wanted, folder = parts or PARTS, DOCS / "pictures"
    with launched() as browser:
        if "stills" in wanted:
            stills.take(browser, folder)
        if "films" in wanted:
            for language in film.STORIES:
                film.shoot(browser, language, folder / f"turn-{language}.webp")
        if "screens" in wanted:
            printed.screens(folder)
        if "cards" in wanted:
            printed.cards(browser, DOCS)


main()
