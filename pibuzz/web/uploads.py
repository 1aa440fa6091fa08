"""What the uploads of decks and of sets have in common."""

import asyncio
import os
import re
import shutil
from collections.abc import Awaitable, Callable, Iterable, Mapping
from pathlib import Path

from starlette.requests import ClientDisconnect, Request

from pibuzz.core.text import Refused
from pibuzz.core.validators import tidy
from pibuzz.files.entries import is_passed_over
from pibuzz.web import limits
from pibuzz.web.host_routes import Denied

_LONGEST_NAME = 60


def safe_name(name: str) -> str:
    """One that any disk takes and that stays in its folder. A bad one is mended, not refused."""
    plain = re.sub(r"[^\w '(),.&!+-]", " ", re.sub("[‐-―/]", "-", name))
    return re.sub(r"^\W+", "", tidy(plain))[:_LONGEST_NAME].rstrip()


def refuse_if_reserved(name: str) -> None:
    if is_passed_over(name):
        raise Refused("The box keeps this name for its own files: choose another.")


def namesakes(name: str, paths: Mapping[str, list[Path]]) -> list[Path]:
    """The files of this name, or else of one that differs only in its capitals."""
    alike = (each for other, each in paths.items() if other.casefold() == name.casefold())
    return paths.get(name) or [path for each in alike for path in each]


def give_way(earlier: Iterable[Path], path: Path) -> None:
    for other in earlier:  # on a disk that ignores case, it may be the new file itself
        if other.samefile(path):
            other.replace(path)
        else:
            remove(other)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()


def announced_size(request: Request) -> int:
    """From `?size=`. A browser would read no refusal until it had sent the whole file."""
    size = re.fullmatch("[0-9]{1,18}", request.query_params.get("size", ""))
    return int(size[0]) if size else 0


async def receive(
    request: Request,
    keep: Callable[[bytes], Awaitable[object]],
    refuse_if_too_large: Callable[[int], None],
    within: float,
) -> None:
    """The size is checked as it is declared, and again as it grows."""
    refuse_if_too_large(int(request.headers.get("content-length", 0)))
    size, clock = 0, asyncio.get_running_loop().time
    try:
        async with asyncio.timeout(within), asyncio.timeout(limits.UPLOAD_PAUSE) as stalling:
            async for chunk in request.stream():
                refuse_if_too_large(size := size + len(chunk))
                await keep(chunk)
                stalling.reschedule(clock() + limits.UPLOAD_PAUSE)
    except (TimeoutError, ClientDisconnect, asyncio.CancelledError):  # cancelled on stopping
        raise Denied(408, Refused("The upload did not finish.")) from None


async def receive_file(
    request: Request, path: Path, refuse_if_too_large: Callable[[int], None], within: float
) -> None:
    async def keep(chunk: bytes) -> None:
        await asyncio.to_thread(file.write, chunk)

    with path.open("wb") as file:
        await receive(request, keep, refuse_if_too_large, within)
        file.flush()
        await asyncio.to_thread(os.fsync, file.fileno())
