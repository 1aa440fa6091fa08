"""Talks with the pages. Each is sent only the newest state, so a slow one holds up nobody."""

import asyncio
import contextlib
import json
import sys
import time
from array import array

from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from pibuzz.core.settings import VOLUME
from pibuzz.core.text import Refused, Words
from pibuzz.core.units import SECOND
from pibuzz.web import limits
from pibuzz.web.buzzers import Buzzers
from pibuzz.web.clients import Client, key_of, token_or_new
from pibuzz.web.incoming import Incoming
from pibuzz.web.labels import in_language
from pibuzz.web.lines import Line, SocketLine, next_message
from pibuzz.web.link import Link, Snapshot
from pibuzz.web.narration import Narration, Started, Stopped
from pibuzz.web.pairing import Pairing
from pibuzz.web.polling import Polling
from pibuzz.web.presence import Presence
from pibuzz.web.telling import Telling

HEARTBEAT = 3.0
_A_MOMENT = 0.5
_ROLL_CALL = 0.25  # how often to see who is there
# A box tells its pages this long after a change, so that a slap's lamp and sound get the processor
# first. At a party the TV is the lamp, and is told at once.
_AFTER_THE_BOX = 0.015
_LOST = (WebSocketDisconnect, TimeoutError, OSError, RuntimeError)


class Hub:
    def __init__(self, link: Link, snapshot: Snapshot) -> None:
        self.changed = asyncio.Event()
        self._link, self._first = link, snapshot
        self._clients: set[Client] = set()
        self._pairing, self._buzzers, self._presence = Pairing(link), Buzzers(link), Presence(link)
        self._incoming = Incoming(link, self._pairing, self._buzzers)
        self._narration = Narration(lambda: link.wake())
        self._telling = Telling(link, self._narration, self._pairing, self._buzzers)

    @property
    def snapshot(self) -> Snapshot:
        return self._link.snapshot or self._first

    @property
    def words(self) -> Words:
        return self.snapshot.context.words

    def routes(self) -> list[BaseRoute]:
        return [WebSocketRoute("/ws", self._serve_a_socket), *Polling(self._serve).routes()]

    async def follow_the_box(self) -> None:
        await asyncio.gather(self._follow_changes(), self._follow_the_phones())

    async def _follow_changes(self) -> None:
        told, told_at = None, 0
        while True:
            self.changed.clear()
            now, snapshot = self._link.now(), self.snapshot
            batches = [self._link.batches.popleft() for _ in range(len(self._link.batches))]
            sounds = self._narration.follow(batches, now)
            self._pairing.follow(snapshot.state)
            # A caption or a frame is no news to a phone.
            to_phones = snapshot is not told or now - told_at >= HEARTBEAT * SECOND
            told, told_at = (snapshot, now) if to_phones else (told, told_at)
            for client in sorted(self._clients, key=lambda client: client.page == "phone"):
                client.sounds += sounds if client.listening else ()
                if to_phones or client.page != "phone":
                    client.outdated.set()
            beat = told_at + HEARTBEAT * SECOND
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout((min(beat, self._narration.due or beat) - now) / SECOND):
                    await self.changed.wait()
                await asyncio.sleep(0 if self._link.party else _AFTER_THE_BOX)

    async def _follow_the_phones(self) -> None:
        while True:
            self._presence.follow(self._clients, self.snapshot.state)
            self._buzzers.have_the_box_wait()
            await asyncio.sleep(_ROLL_CALL)

    async def _serve_a_socket(self, socket: WebSocket) -> None:
        with contextlib.suppress(*_LOST):
            await socket.accept()
            await self._serve(SocketLine(socket))

    async def _serve(self, line: Line) -> None:
        client = Client(line.address)
        with contextlib.suppress(*_LOST):
            try:
                try:
                    await self._converse(line, client)
                finally:
                    self._forget(client)
            except Refused as cause:
                await asyncio.wait_for(line.close(cause.told(self.words)), limits.SEND_WITHIN)

    async def _converse(self, line: Line, client: Client) -> None:
        hello = await self._hello(line)
        client.page, client.line = str(hello.get("page")), token_or_new(hello.get("line"))
        may_press = client.page == "sim" or (client.page == "table" and bool(self._link.party))
        client.has_buttons = may_press and self._link.has_the_buttons(client.address)
        self._make_room_for(client, hello.get("replaces"))
        self._admit(client)
        parts = [self._tell, self._listen, _until_replaced, self._buzzers.keep_in_step]
        if client.page == "phone":
            client.key = key_of(token := token_or_new(hello.get("token")))
            await line.send(json.dumps({"type": "token", "token": token}))
            self._pairing.greet(client, self.snapshot.state)
            self._presence.follow(self._clients, self.snapshot.state)
        tasks = [asyncio.create_task(part(line, client)) for part in parts]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _hello(self, line: Line) -> dict[str, object]:
        """A full box waits only a moment, in case this line replaces another."""
        if len(self._clients) < limits.MOST_CLIENTS:
            return await asyncio.wait_for(next_message(line), limits.HELLO_WITHIN)
        with contextlib.suppress(TimeoutError):
            return await asyncio.wait_for(next_message(line), _A_MOMENT)
        return {}

    def _admit(self, client: Client) -> None:
        if client.has_buttons:
            return
        if client.page not in ("table", "phone"):
            raise Refused("This box has no such page.")
        if not self._link.is_open_to(client.address, client.page):
            raise Refused("The page is turned off in the box's menu.")

    def _make_room_for(self, client: Client, replaces: object) -> None:
        """A page that wakes opens a new line, since its old one may be dead with no sign of it."""
        for old in [each for each in self._clients if each.line == replaces]:
            self._pairing.pass_on(old, client)
            self._clients.remove(old)
            old.replaced.set()
        if len(self._clients) >= limits.MOST_CLIENTS:
            raise Refused("The box is full: {limit} pages at most.", limit=limits.MOST_CLIENTS)
        self._clients.add(client)

    def _forget(self, client: Client) -> None:
        self._clients.discard(client)
        self._pairing.withdraw(client)
        self._presence.closed(client)
        for button in client.pressed:
            if self._link.buttons:
                self._link.buttons.set(button, False)

    async def _tell(self, line: Line, client: Client) -> None:
        language, last, sent_at = "", "", 0
        while True:
            client.outdated.clear()
            self._admit(client)
            snapshot, now = self.snapshot, self._link.now()
            words, told = snapshot.context.words, list[str | bytes]()
            if words.language != language:
                language = words.language
                told.append(json.dumps(in_language(snapshot.context)))
            state = self._telling.state_for(client, snapshot)
            if state != last or now - sent_at >= HEARTBEAT * SECOND / 2:
                last, sent_at = state, now
                told.append(state)
            while client.answers:
                request_id, refusal = client.answers.popleft()
                error = refusal.told(words) if refusal else None
                told.append(json.dumps({"type": "answer", "id": request_id, "error": error}))
            while client.sounds:
                told.append(self._sound(client.sounds.popleft()))
            async with asyncio.timeout(limits.SEND_WITHIN):
                await line.send(*told)
            if client.outdated.is_set():  # waiting would not let the other pages have their turn
                await asyncio.sleep(0)
            await client.outdated.wait()

    def _sound(self, sound: Started | Stopped) -> bytes:
        """Little-endian and 16 bits each: its number, the volume, then any samples to play."""
        data = array("h", [sound.number % 2**15, self.snapshot.state.settings[VOLUME]])
        data += sound.samples if isinstance(sound, Started) else array("h")
        if sys.byteorder == "big":
            data.byteswap()
        return data.tobytes()

    async def _listen(self, line: Line, client: Client) -> None:
        rate = limits.SIMULATOR_MESSAGES if client.has_buttons else limits.MESSAGES
        allowance = limits.Allowance(rate)
        while True:
            message = await next_message(line)
            if not allowance.take():
                raise Refused("Too fast: {limit} messages a second at most.", limit=rate.per_second)
            client.heard_at = time.monotonic()
            self._incoming.take(client, message, self.snapshot.state)


async def _until_replaced(line: Line, client: Client) -> None:
    await client.replaced.wait()
