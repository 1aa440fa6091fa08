"""A program that reads a workbook on stdin, and prints its first sheet's cells as JSON.

It is a process of its own because the library sets aside memory for the whole rectangle of a
sheet, and aborts if it cannot: one stray cell in the far corner would take the box down.
"""

import contextlib
import io
import json
import sys

MOST_CELLS = 500_000
TOO_LARGE = 3  # an exit status
_MOST_MEMORY = 256 * 2**20


def _shown(cell: object) -> str:
    """A workbook keeps 1984 as 1984.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _main() -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = (
        book.get_sheet_by_name(sheet.name)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    )
    filled = ((sheet, sheet.end) for sheet in sheets if sheet.end)
    rows, names = [], []
    if first := next(filled, None):
        sheet, (last_row, last_column) = first
        if (last_row + 1) * (last_column + 1) > MOST_CELLS:
            sys.exit(TOO_LARGE)
        rows = [[*map(_shown, row)] for row in sheet.to_python(skip_empty_area=False)]
        names = [sheet.name, *(other.name for other, _ in filled)]
    print(json.dumps([rows, names]))


if __name__ == "__main__":
    try:
        _main()
    except MemoryError:
        sys.exit(TOO_LARGE)
