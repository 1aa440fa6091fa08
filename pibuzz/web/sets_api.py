"""Uploading and deleting sets of questions. The host may be a player, so none is given back."""

import asyncio
import shutil
from functools import partial
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from pibuzz.content import FOLDER
from pibuzz.core.buttons import HOST
from pibuzz.core.settings import QUESTION_SET
from pibuzz.core.text import Refused
from pibuzz.files.questions import MOST_MEDIA, SUFFIXES, set_name
from pibuzz.files.sets import MOST_SETS, TOO_MANY_SETS, set_paths
from pibuzz.flow.events import Command
from pibuzz.web import limits, uploads
from pibuzz.web.host_routes import Denied, host_routes
from pibuzz.web.hub import Hub
from pibuzz.web.link import Link

_STAGING = ".upload"  # in the folder itself, so that moving a file out of it copies nothing
_KEPT_FREE = 50_000_000  # bytes of the disk, for the saves


class _Plan(NamedTuple):
    name: str
    path: Path
    earlier: list[Path]  # which it replaces
    room: int  # on the disk


class SetsApi:
    def __init__(self, link: Link, hub: Hub) -> None:
        self._link, self._hub, self._folder = link, hub, link.folders.questions

    def routes(self) -> list[Route]:
        for_the_host = host_routes(
            self._hub,
            ("POST", "/api/sets/{name}", self._ask_first),
            ("PUT", "/api/sets/{name}", self._write),
            ("DELETE", "/api/sets/{name}", self._delete),
        )
        return [*for_the_host, Route("/templates/questions-{language}.csv", _template)]

    async def _ask_first(self, request: Request) -> object:
        _refuse_if_too_large(self._plan(request).room, uploads.announced_size(request))
        return {}

    async def _write(self, request: Request) -> object:
        staging = self._folder / _STAGING
        await asyncio.to_thread(shutil.rmtree, staging, ignore_errors=True)  # left by a power cut
        name, path, earlier, room = self._plan(request)
        old_names = [set_name(each.name) for each in earlier]
        staging.mkdir()
        try:
            staged, limit = staging / path.name, partial(_refuse_if_too_large, room)
            await uploads.receive_file(request, staged, limit, limits.SET_UPLOAD_WITHIN)
            await asyncio.to_thread(self._link.sets.check, staged, old_names)
            await asyncio.to_thread(staged.replace, path)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        await asyncio.to_thread(uploads.give_way, earlier, path)
        remarks = await asyncio.to_thread(self._link.sets.reread, name)
        return {"name": name, "remarks": [remark.told(self._hub.words) for remark in remarks]}

    def _plan(self, request: Request) -> _Plan:
        file_name, present = request.path_params["name"], set_paths(self._folder)
        if (suffix := Path(file_name).suffix.lower()) not in SUFFIXES:
            raise Refused("Upload one of these kinds of file: {kinds}", kinds=" ".join(SUFFIXES))
        name = set_name(file_name)
        if name not in present:
            name = set_name(uploads.safe_name(name)) or self._hub.words.tr("Quiz")
        uploads.refuse_if_reserved(name)
        self._refuse_if_dropped(name)
        if earlier := uploads.namesakes(name, present):
            name = set_name(earlier[0].name)  # a game in play knows its set by this
            if "replace" not in request.query_params:
                raise Denied(409, Refused("another set has this name"))
        elif len(set_paths(self._link.folders.dropped_questions, self._folder)) >= MOST_SETS:
            raise Refused("{cause}", cause=TOO_MANY_SETS)
        self._folder.mkdir(parents=True, exist_ok=True)
        room = shutil.disk_usage(self._folder).free - _KEPT_FREE
        return _Plan(name, self._folder / f"{name}{suffix}", earlier, room)

    async def _delete(self, request: Request) -> object:
        name, snapshot = request.path_params["name"], self._hub.snapshot
        self._refuse_if_dropped(name)
        if name in snapshot.state.play.question_sets and name in snapshot.library.sets:
            raise Refused("An unfinished game has these questions: end it first.")
        for path in set_paths(self._folder).get(name, []):
            await asyncio.to_thread(uploads.remove, path)
        if name == snapshot.state.settings[QUESTION_SET]:
            self._link.command(Command(HOST, "set", (QUESTION_SET.key, "")), lambda _: None)
        await asyncio.to_thread(self._link.sets.reread, name)
        return {}

    def _refuse_if_dropped(self, name: str) -> None:
        if uploads.namesakes(name, set_paths(self._link.folders.dropped_questions)):
            raise Refused("A set of this name is on the SD card, where a phone cannot change it.")


def _refuse_if_too_large(room: int, size: int) -> None:
    if size > MOST_MEDIA:
        raise Denied(413, Refused("too large: {limit} MB at most", limit=MOST_MEDIA // 2**20))
    if size > room:
        raise Denied(507, Refused("The box's disk has no room for this file."))


async def _template(request: Request) -> Response:
    for path in (FOLDER / "questions" / "templates").glob("*.csv"):
        if path.stem == request.path_params["language"]:
            saved = {"content-disposition": "attachment"}
            return Response(path.read_bytes(), headers=saved, media_type="text/csv")
    return PlainTextResponse("Not Found", 404)
