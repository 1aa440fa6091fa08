"""Reads and writes the config file."""

import contextlib
import json
import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from pibuzz.content import of_each_game, table
from pibuzz.core.rows import at_line
from pibuzz.core.settings import Setting, Settings
from pibuzz.core.text import Refused
from pibuzz.files.schema import SETTINGS, completed, read_value
from pibuzz.files.text import decode, naming

FILE_NAME = "pibuzz.toml"
LARGEST_CONFIG = 100_000
LONGEST_LINE = 1_000  # tomllib is very slow on a key of many thousand parts
_DEEPEST = 5

_STRINGS_AND_COMMENTS = re.compile(r""""(\\.|[^"\\\n])*"|'[^'\n]*'|#.*""")
_COMMON_SLIPS = (
    (r"[“”„«»‘’]", Refused('curly quotes: retype them as straight ones, like "this"')),
    (r"=\s*[+-]?\d+,\d+\s*$", Refused("write decimals with a point, not a comma")),
    (r"=\s*[–—−]", Refused("a long dash: retype it as a plain minus sign")),
    (r"=\s*(?i:true|false)\s*$(?<!true)(?<!false)", Refused("write true and false in lower case")),
    (r"[=\[,]\s*(?!true|false)[^\W\d][^=\]]*\]?\s*$", Refused('text needs quotes, like "this"')),
)


def find_config(*folders: Path) -> Path | None:
    """Also under the names that Notepad and TextEdit give it."""
    names, found = (FILE_NAME, f"{FILE_NAME}.txt"), []
    for folder in folders:
        with contextlib.suppress(OSError):
            found += sorted(path for path in folder.iterdir() if path.name.lower() in names)
    if len(found) > 1:
        raise Refused("both {first} and {second} exist: keep one", first=found[0], second=found[1])
    return found[0] if found else None


def read_config(name: str, data: bytes) -> Settings:
    with naming(name):
        given = parse_toml(decode(data, LARGEST_CONFIG))
        return completed({key: read_value(key, value) for key, value in _flatten(given)})


def parse_toml(text: str) -> dict[str, Any]:
    lines = re.sub("[\u00a0\u202f]", " ", text).split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            cause = Refused("too long: {limit} characters at most", limit=LONGEST_LINE)
            raise at_line(number, cause)
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise Refused("nested too deeply") from None
    except ValueError as error:
        where = re.search(r" \(at (line (\d+), column \d+|end of document)\)$", str(error))
        at = int(where[2]) if where and where[2] else len(text.rstrip().split("\n"))
        cause = _likely_slip(lines[at - 1]) or Refused(
            "not valid TOML: {cause}", cause=str(error)[: where.start() if where else 80]
        )
        raise at_line(at, cause) from None


def toml_value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def as_toml(settings: Settings) -> str:
    sections: dict[str, list[Setting[Any]]] = {}
    for key, setting in SETTINGS.items():
        sections.setdefault(key.rpartition(".")[0], []).append(setting)
    lines = [f"# The settings in force. Save this as {FILE_NAME}, and keep what you change."]
    explained, helps = {""}, dict(table("help"))
    for path in of_each_game("help.toml"):
        helps |= tomllib.loads(path.read_text("utf-8"))
    for section, members in sections.items():
        lines += ["", f"[{section}]"] if section else [""]
        for setting in members:
            found = (told for keys, told in helps.items() if fnmatchcase(setting.key, keys))
            if (told := helps.get(setting.key) or next(found, "")) not in explained:
                explained.add(told)
                lines.append(f"# {told}")
            name, value = setting.key.rpartition(".")[2], settings[setting]
            lines.append(f"# {name} = 0" if value is None else f"{name} = {toml_value(value)}")
    return "\n".join(lines) + "\n"


def _likely_slip(line: str) -> Refused | None:
    if re.search(r'=\s*"[^"]*\\', line):
        return Refused("in a path, write / in place of a backslash")
    code = _STRINGS_AND_COMMENTS.sub(lambda found: "" if found[0][0] == "#" else '""', line)
    slips = _COMMON_SLIPS if "=" in code else _COMMON_SLIPS[:1]
    return next((cause for pattern, cause in slips if re.search(pattern, code)), None)


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = prefix + name
        is_section = any(known.startswith(f"{key}.") for known in SETTINGS)
        may_nest = key not in SETTINGS and key.count(".") < _DEEPEST
        if isinstance(value, dict) and may_nest and (value or is_section):
            yield from _flatten(value, f"{key}.")
        else:
            yield key, value
