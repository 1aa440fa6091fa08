"""The WebSocket. Each client is sent only the newest state, so a slow one holds up nobody."""

import asyncio
import base64
import contextlib
import json
import re
from collections import deque
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from pibuzz.core.cues import Agenda, Say
from pibuzz.core.flow.commands import SEATS, Command
from pibuzz.core.settings import PAGE
from pibuzz.core.units import SECOND
from pibuzz.core.words import Refused, Words, phrase
from pibuzz.web import limits, messages, network
from pibuzz.web.clients import Client, key_of, seats_of, token_or_new
from pibuzz.web.labels import LABELS
from pibuzz.web.link import Link, News
from pibuzz.web.pairing import Pairing

HEARTBEAT = 3.0
# Pages are told a moment after a change. The slap's lamp and sound then have the processor first,
# and a burst of changes becomes one message.
_AFTER_THE_BOX = 0.015
_POLICY_VIOLATION = 1008
_NOT_UNDERSTOOD = phrase("The box did not understand that message.")
_PAIRING_VERBS = ("ask", "withdraw")


class Hub:
    def __init__(self, link: Link, news: News) -> None:
        self.news = news
        self.changed = asyncio.Event()
        self._link = link
        self._clients: set[Client] = set()
        self._pairing = Pairing(link)
        self._common = messages.for_everyone(news)
        self._agenda = Agenda()
        self._captions: deque[tuple[int, str]] = deque(maxlen=8)

    @property
    def words(self) -> Words:
        return messages.page_context(self.news).words

    async def follow_the_box(self) -> None:
        while True:
            self.changed.clear()
            if (news := self._link.news) and news is not self.news:
                self.news, self._common = news, messages.for_everyone(news)
            self._caption()
            self._pairing.follow(self.news.state)
            for client in self._clients:
                client.outdated.set()
            due = self._agenda.due
            wait = HEARTBEAT if due is None else min(HEARTBEAT, (due - self._link.now()) / SECOND)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), wait)
                await asyncio.sleep(_AFTER_THE_BOX)

    async def serve(self, socket: WebSocket) -> None:
        client = Client(socket.client.host if socket.client else "")
        with contextlib.suppress(WebSocketDisconnect, TimeoutError, OSError, RuntimeError):
            await socket.accept()
            try:
                if len(self._clients) >= limits.MOST_CLIENTS:
                    raise Refused(
                        "The box is full: {limit} pages at most.", limit=limits.MOST_CLIENTS
                    )
                self._clients.add(client)
                await self._converse(socket, client)
            except Refused as cause:
                closing = socket.close(_POLICY_VIOLATION, cause.told(self.words))
                await asyncio.wait_for(closing, limits.SEND_WITHIN)
            finally:
                self._forget(client)

    async def _converse(self, socket: WebSocket, client: Client) -> None:
        hello = await asyncio.wait_for(_receive(socket), limits.HELLO_WITHIN)
        client.page = str(hello.get("page"))
        self._admit(client)
        if client.page == "phone":
            client.key = key_of(token := token_or_new(hello.get("token")))
            await socket.send_json({"type": "token", "token": token})
        tasks = [asyncio.create_task(half(socket, client)) for half in (self._tell, self._listen)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _admit(self, client: Client) -> None:
        if client.page == "sim" and self._link.buttons and network.is_loopback(client.address):
            return
        if client.page not in ("table", "phone"):
            raise Refused("This box has no such page.")
        if not self.news.state.settings[PAGE]:
            raise Refused("The page is turned off in the box's menu.")

    def _forget(self, client: Client) -> None:
        self._clients.discard(client)
        self._pairing.withdraw(client)
        for button in client.pressed:
            if self._link.buttons:
                self._link.buttons.set(button, False)

    async def _tell(self, socket: WebSocket, client: Client) -> None:
        language, last, sent_at = "", "", 0
        while True:
            client.outdated.clear()
            self._admit(client)
            words, texts = self.words, []
            if words.language != language:
                language = words.language
                labels = {key: words.tr(text) for key, text in LABELS.items()}
                texts.append(json.dumps({"type": "labels", "language": language, "labels": labels}))
            state = json.dumps(self._state_for(client))
            if state != last or self._link.now() - sent_at >= HEARTBEAT * SECOND / 2:
                last, sent_at = state, self._link.now()
                texts.append(state)
            while client.answers:
                request_id, refusal = client.answers.popleft()
                error = refusal.told(words) if refusal else None
                texts.append(json.dumps({"type": "answer", "id": request_id, "error": error}))
            async with asyncio.timeout(limits.SEND_WITHIN):
                for text in texts:
                    await socket.send_text(text)
            await client.outdated.wait()
            await asyncio.sleep(0)

    def _state_for(self, client: Client) -> messages.Json:
        if client.page == "sim":
            frame = base64.b64encode(self._link.frame).decode()
            return {**self._common, "frame": frame, "captions": list(self._captions)}
        if client.page == "table":
            return self._common
        state = self.news.state
        private = messages.for_seats(self.news, seats_of(client.key, state))
        return {**self._common, **private, "asking": self._pairing.status(client, state)}

    async def _listen(self, socket: WebSocket, client: Client) -> None:
        rate = limits.SIMULATOR_MESSAGES if client.page == "sim" else limits.MESSAGES
        allowance = limits.Allowance(rate)
        while True:
            message = await _receive(socket)
            if not allowance.take():
                raise Refused("Too fast: {limit} messages a second at most.", limit=rate.per_second)
            request_id = message.get("id") if isinstance(message.get("id"), int) else None
            try:
                self._act(client, message, request_id)
            except Refused as cause:
                client.answer(request_id, cause)

    def _act(self, client: Client, message: dict[str, Any], request_id: object) -> None:
        buttons = self._link.buttons
        match client.page, message:
            case "sim", {"type": "pin", "button": str(button), "closed": bool(closed)} if (
                buttons and button in buttons.names
            ):
                (client.pressed.add if closed else client.pressed.discard)(button)
                buttons.set(button, closed)
            case "phone", {"type": "ask", "seat": str(seat)} if seat in SEATS:
                self._pairing.ask(client, seat)
                self.changed.set()
            case "phone", {"type": "withdraw"}:
                self._pairing.withdraw(client)
                self.changed.set()
            case "phone", {"type": "command", "seat": str(seat), "verb": str(verb)}:
                if seat not in seats_of(client.key, self.news.state):
                    raise Refused("This phone does not hold that seat.")
                loop = asyncio.get_running_loop()

                def reply(refusal: Refused | None) -> None:
                    with contextlib.suppress(RuntimeError):  # the server has just been stopped
                        loop.call_soon_threadsafe(client.answer, request_id, refusal)

                self._link.command(_command(seat, verb, message), reply)
            case _:
                raise Refused(_NOT_UNDERSTOOD)

    def _caption(self) -> None:
        while self._link.steps:
            step = self._link.steps.popleft()
            self._agenda.add(step.cues, step.instant, step.instant)
        for time, cue in self._agenda.take(self._link.now()):
            if isinstance(cue, Say):
                self._captions.append((time, cue.text))


async def _receive(socket: WebSocket) -> dict[str, Any]:
    try:
        message = json.loads(await socket.receive_text())
    except (KeyError, TypeError, ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused(_NOT_UNDERSTOOD)
    return message


def _command(seat: str, verb: str, message: dict[str, Any]) -> Command:
    """Only what a script can hold, so that every command can be recorded."""
    details, prompt = message.get("details", []), message.get("prompt")
    if (
        re.fullmatch("[a-z]{1,12}", verb)
        and verb not in _PAIRING_VERBS
        and isinstance(prompt, str | None)
        and isinstance(details, list)
        and all(map(_is_plain, details))
        and len(json.dumps(details)) < 900
    ):
        return Command(seat, verb, tuple(details), prompt)
    raise Refused(_NOT_UNDERSTOOD)


def _is_plain(detail: object) -> bool:
    if isinstance(detail, list):
        return all(type(each) is int for each in detail)
    return isinstance(detail, str | int | float)
