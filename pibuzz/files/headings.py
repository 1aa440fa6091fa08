"""Tells a list's title, section headings and bullets from its themes."""

import re
from collections import Counter
from collections.abc import Iterator

from pibuzz.files.column_names import SUBJECT, THEME
from pibuzz.files.columns import Table
from pibuzz.files.remarks import HEADING, PERHAPS_HEADING, Remarks
from pibuzz.files.sheets import MOST_TITLE_ROWS, Record

LIST_MARKER = r"(\d{1,5}[.)]|[-–*•·◦▪\uf0b7])"
_MARKED = re.compile(rf"{LIST_MARKER}( |$)")
_MARKDOWN = re.compile(r"(\[[ xX]\] )?(?P<stars>\*{0,2})(?P<theme>.*?)(?P=stars)")
_RULE = re.compile(r"([-=_*~–—] ?){3,}")
# Alone on a row, "Numbers" or "Cartes" is a fine theme, and so is "Subjects" below the first.
_TITLE = re.compile(rf"({SUBJECT})s?( ?1)?|.*\b{THEME}s\b.*", re.IGNORECASE)
_HEADING_UNDER_A_TITLE = re.compile(rf"{THEME}s? ?:?", re.IGNORECASE)
_DRESSED = re.compile(r".*:|\*\*.+\*\*|\[.+\]|[-=_~–—]{2}.+[-=_~–—]{2}")
_SECTION = re.compile(
    r"(round|list|card|part|section|level|set|page|manche|liste|carte|partie|niveau|s[eé]rie|tour)"
    r" (n[o°º] ?|#)?(\d{1,3}|[ivx]{1,4}|[a-f]|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|une?|deux|trois|quatre|cinq|sept|huit|neuf|dix)( ?[-–—:.(].*)?",
    re.IGNORECASE,
)
_LONGEST_ACRONYM = 4


def without_headings(table: Table, remarks: Remarks) -> list[Record]:
    """A row that may be a theme as well as a heading is kept, and its author is told."""
    rules = {row.line for row in table.rows if all(map(_RULE.fullmatch, row.filled))}
    outline = _Outline(table, rules)
    headings = {*outline.sections(), *(() if table.has_header else outline.titles())}
    doubtful = set(outline.doubtful())
    cards = []
    for at, row in enumerate(outline.rows):
        if at in headings:
            remarks.add(HEADING, row.line, row.filled[0])
            continue
        if at in doubtful:
            remarks.add(PERHAPS_HEADING, row.line, row.filled[0])
        cards.append(_unmarked(row) if outline.is_a_marked_list else row)
    return cards


def _unmarked(row: Record) -> Record:
    marker = _MARKED.match(row.cells[0])
    if not marker:
        return row
    item = row.cells[0][marker.end() :]
    plain = _MARKDOWN.fullmatch(item)  # without its tick box or its emphasis
    return Record(row.line, [plain["theme"] if plain else item, *row.cells[1:]])


class _Outline:
    """The shape of a list. Its methods give rows by their place in `rows`."""

    def __init__(self, table: Table, rules: set[int]) -> None:
        rows = [row for row in table.rows if row.line not in rules]
        self.rows, self._rules = rows, rules
        self._texts = [row.filled[0] for row in rows]
        self._marked = {at for at, text in enumerate(self._texts) if _MARKED.match(text)}
        self._lone = {at for at, row in enumerate(rows) if len(row.filled) == 1}
        self.is_a_marked_list = 2 * len(self._marked) > len(rows)
        # A third of the rows is enough, since each card may have a heading, under a title.
        self._has_cards = 3 * (len(rows) - len(self._lone)) >= len(rows) > 0
        # A heading is alone on its row, has no bullet or number, and has something under it.
        marked = self._marked if self.is_a_marked_list else set()
        numbered = {at for at, row in enumerate(rows) if row.line in table.numbered_lines}
        self._candidates = self._lone - marked - numbered - {len(rows) - 1}

    def titles(self) -> range:
        top = range(min(MOST_TITLE_ROWS + 1, len(self.rows)))
        if self._has_cards or self.is_a_marked_list:
            return range(next((at for at in top if at not in self._candidates), 0))
        if 1 in self._lone and _HEADING_UNDER_A_TITLE.fullmatch(self._texts[1]):
            return range(2)
        return range(int(0 in self._lone and bool(_TITLE.fullmatch(self._texts[0]))))

    def sections(self) -> Iterator[int]:
        yield from self._if_few({at for at in self._candidates if self._is_dressed(at)})
        yield from self._numbered_sections()
        capitals = {at for at in self._in_capitals() if self._opens_a_block(at)}
        if len(capitals) > 1:
            yield from capitals
        # Among cards, a lone cell may be a short card, unless every block starts with one.
        starts = {at for at in range(len(self.rows)) if at == 0 or self._follows_a_gap(at)}
        gaps_tell = self.is_a_marked_list or starts <= self._candidates
        for at in self._out_of_pattern():
            restarts = re.match(r"1[.)] ", self._texts[at + 1])
            shouts = self._texts[at].isupper() and len(self._texts[at]) > _LONGEST_ACRONYM
            if restarts or shouts or (gaps_tell and self._follows_a_gap(at)):
                yield at

    def doubtful(self) -> Iterator[int]:
        yield from self._out_of_pattern()
        yield from (at for at in self._in_capitals() if len(self._texts[at]) > _LONGEST_ACRONYM)
        if not self._has_cards and not self.is_a_marked_list:
            # A line that stands apart, above a block of themes.
            yield from (
                at
                for at in self._candidates
                if (at == 0 or self._follows_a_gap(at))
                and self._follows_a_gap(at + 1)
                and self._opens_a_block(at + 1)
            )

    def _is_dressed(self, at: int) -> bool:
        underlined = self.rows[at].line + 1 in self._rules and (at == 0 or self._follows_a_gap(at))
        return underlined or bool(_DRESSED.fullmatch(self._texts[at]))

    def _numbered_sections(self) -> set[int]:
        """Such as "Round 1" and "Round 2", with themes under each. Alone, "Level 42" is a theme."""
        labels = {
            at: found[1].lower()
            for at in self._lone
            if (found := _SECTION.fullmatch(self._texts[at]))
        }
        heading = {at for at in self._candidates if at in labels and at + 1 not in labels}
        times = Counter(labels[at] for at in heading)
        return {at for at in heading if times[labels[at]] > 1}

    def _in_capitals(self) -> set[int]:
        return self._if_few({at for at in self._candidates if self._texts[at].isupper()})

    def _out_of_pattern(self) -> set[int]:
        """A line with no bullet above one that has one, or a lone cell above a card."""
        if self.is_a_marked_list:
            return {at for at in self._candidates if at + 1 in self._marked}
        return {at for at in self._candidates if self._has_cards and at + 1 not in self._lone}

    def _if_few(self, found: set[int]) -> set[int]:
        """If most of a list is in capitals, or ends with colons, that is how its author writes."""
        themes = sum(len(row.filled) for row in self.rows)
        return found if 5 * len(found) <= 2 * themes else set()

    def _follows_a_gap(self, at: int) -> bool:
        return at > 0 and self.rows[at].line > self.rows[at - 1].line + 1

    def _opens_a_block(self, at: int) -> bool:
        joined = at + 1 < len(self.rows) and not self._follows_a_gap(at + 1)
        return joined and (at == 0 or self._follows_a_gap(at))
