"""Restoring a backup: it is uploaded and checked, and changes nothing until the host confirms."""

import asyncio
import secrets
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from starlette.requests import Request
from starlette.routing import Route

from pibuzz.core.text import Refused
from pibuzz.store.backup import form, process, swap
from pibuzz.web import uploads
from pibuzz.web.backup_api import refuse_during_a_game
from pibuzz.web.host_routes import Denied, host_routes
from pibuzz.web.hub import Hub
from pibuzz.web.link import Link


class RestoreApi:
    def __init__(self, link: Link, hub: Hub) -> None:
        self._link, self._hub, self._folders = link, hub, link.folders
        self._waiting = ""  # the id of the upload that awaits a yes
        self._is_restarting = False

    def routes(self) -> list[Route]:
        return host_routes(
            self._hub,
            ("GET", "/api/restore", self._status),
            ("POST", "/api/restore", self._ask_first),
            ("PUT", "/api/restore", self._upload),
            ("POST", "/api/restore/undo", self._undo),
            ("POST", "/api/restore/{id}", self._confirm),
            ("DELETE", "/api/restore/{id}", self._cancel),
        )

    async def _status(self, request: Request) -> object:
        """`run` changes when the box starts again, and `kept` when it has been restored."""
        kept = ""
        with suppress(FileNotFoundError):
            folder = self._folders.before_restore.stat()
            kept = f"{folder.st_ino}-{folder.st_mtime_ns}"
        return {"run": self._hub.snapshot.state.run, "kept": kept}

    async def _ask_first(self, request: Request) -> object:
        form.refuse_unless_it_fits(uploads.announced_size(request), await self._make_room())
        return {}

    async def _upload(self, request: Request) -> object:
        room, path = await self._make_room(), self._folders.incoming / "upload"
        try:
            path.parent.mkdir(exist_ok=True)
            await uploads.receive_file(
                request, path, lambda size: form.refuse_unless_it_fits(size, room), process.WITHIN
            )
            offer = await asyncio.to_thread(process.unpack, self._folders, path)
            await asyncio.to_thread(path.unlink)
        except (Refused, OSError):
            await self._discard()
            raise
        self._waiting = secrets.token_hex(8)
        tallies = {"backup": offer.backup._asdict(), "box": offer.box._asdict()}
        return {"id": self._waiting, **offer._asdict(), **tallies}

    async def _confirm(self, request: Request) -> object:
        if request.path_params["id"] != self._waiting:
            raise Denied(409, Refused("The box no longer has this backup: choose the file again."))
        return await self._restart_on(swap.staged(self._folders))

    async def _undo(self, request: Request) -> object:
        return await self._restart_on(swap.replaced_last(self._folders))

    async def _cancel(self, request: Request) -> object:
        if request.path_params["id"] == self._waiting and not self._is_restarting:
            await self._discard()
        return {}

    async def _restart_on(self, source: Path) -> object:
        if not self._is_restarting:
            self._refuse_unless_idle()
            stopping: Future[bool] = Future()
            stopping.set_running_or_notify_cancel()  # so that the loop can always reply
            self._link.restore(source, stopping.set_result)
            if not await asyncio.wrap_future(stopping):
                raise Denied(409, Refused("Not done: the box had already moved on."))
            self._is_restarting = True
        return {}

    async def _make_room(self) -> int:
        """How large a file may be, given that it is then unpacked beside itself."""
        self._refuse_unless_idle()
        await self._discard()
        return form.room_in(self._folders.data) // 2

    def _refuse_unless_idle(self) -> None:
        refuse_during_a_game(self._hub.snapshot.state)
        if self._is_restarting:
            raise Denied(409, Refused("Not done: the box had already moved on."))
        if not self._hub.snapshot.owns_the_saves:
            raise Denied(409, Refused("I cannot save: another pibuzz is running."))

    async def _discard(self) -> None:
        self._waiting = ""
        await asyncio.to_thread(swap.discard, self._folders)
