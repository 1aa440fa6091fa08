"""Checks that each relative link, image and #anchor of these pages exists. It uses no network."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from itertools import count
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_HEADINGS = {f"h{level}" for level in range(1, 7)}


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.links: list[str] = []
        self.anchors: set[str] = set()
        self._is_markdown, self._heading = path.suffix == ".md", ""
        text = path.read_text("utf-8")
        self.feed(_MARKDOWN.render(text) if self._is_markdown else text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links += [value or "" for name, value in attrs if name in ("href", "src")]
        self.anchors |= {value for name, value in attrs if name == "id" and value}
        if tag in _HEADINGS:
            self._heading = ""

    def handle_data(self, data: str) -> None:
        self._heading += data

    def handle_endtag(self, tag: str) -> None:
        """A heading is named as GitHub names it, with a number if it comes again."""
        if tag in _HEADINGS and self._is_markdown:
            name = re.sub(r"[^\w -]", "", self._heading.lower()).replace(" ", "-")
            names = (f"{name}-{n}" if n else name for n in count())
            self.anchors.add(next(each for each in names if each not in self.anchors))


page_at = cache(Page)


def targets(path: Path) -> Iterator[tuple[str, Path, str]]:
    """Each link that stays in the project: as it is written, its file, and its anchor."""
    for link in page_at(path).links:
        if not ((parts := urlsplit(link)).scheme or parts.netloc):
            file = path.parent / unquote(parts.path) if parts.path else path
            yield unquote(link), file.resolve(), unquote(parts.fragment)


def faults(path: Path) -> Iterator[str]:
    for link, file, anchor in targets(path):
        if not file.exists():
            yield f"{path}: {link}: no such file"
        elif anchor and not (file.suffix in (".md", ".html") and anchor in page_at(file).anchors):
            yield f"{path}: {link}: no such heading"


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit("Name the pages to check.")
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in faults(Path(name))) or None)
