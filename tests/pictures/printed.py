"""The sheets of the OLED's screens, and the host's cards."""

import re
import shutil
import tempfile
from pathlib import Path

from pibuzz.gallery import write_gallery


def screens(folder: Path) -> None:
    """Redraws each `oled-NAME.png` that the manual shows, from the gallery's sheet of that name."""
    manual = "".join(page.read_text("utf-8") for page in folder.parent.glob("*.md"))
    with tempfile.TemporaryDirectory() as scratch:
        sheets = {sheet.stem: sheet for sheet in write_gallery(Path(scratch))}
        for name in set(re.findall(r"pictures/oled-([\w-]+)\.png", manual)):
            shutil.copyfile(sheets[f"{name}-en"], folder / f"oled-{name}.png")


def cards(browser, folder: Path) -> None:
    page = browser.new_page()
    for card in folder.glob("host-card-*.html"):
        page.goto(card.as_uri())
        pdf = page.pdf(prefer_css_page_size=True, print_background=True)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, f"{card.name} takes more than a page"
        card.with_suffix(".pdf").write_bytes(pdf)
    page.close()
