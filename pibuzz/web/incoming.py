"""What a page may send, and what comes of it."""

import json
import re
from typing import Any

from pibuzz.core.buttons import HOST, PLAYERS
from pibuzz.core.text import Refused
from pibuzz.flow.commands import BY_THE_SERVER, SEATS
from pibuzz.flow.events import Command
from pibuzz.flow.state import BoxState
from pibuzz.web.buzzers import Buzzers
from pibuzz.web.clients import Client, seats_of
from pibuzz.web.lines import NOT_UNDERSTOOD
from pibuzz.web.link import Link
from pibuzz.web.pairing import Pairing

_LATEST_TIME = 1e13  # milliseconds on a phone's clock


class Incoming:
    def __init__(self, link: Link, pairing: Pairing, buzzers: Buzzers) -> None:
        self._link, self._pairing, self._buzzers = link, pairing, buzzers

    def take(self, client: Client, message: dict[str, Any], state: BoxState) -> None:
        request_id = message.get("id") if isinstance(message.get("id"), int) else None
        try:
            done = self._act(client, message, request_id, state)
        except Refused as cause:
            client.answer(request_id, cause)
        else:
            if done and request_id is not None:
                client.answer(request_id, None)

    def _act(
        self, client: Client, message: dict[str, Any], request_id: object, state: BoxState
    ) -> bool:
        """False if the box itself will answer."""
        buttons = self._link.buttons if client.has_buttons else None
        match client.page, message:
            case _, {"type": "pin", "button": str(button), "closed": bool(closed)} if (
                buttons and button in buttons.names
            ):
                (client.pressed.add if closed else client.pressed.discard)(button)
                buttons.set(button, closed)
            case "table", {"type": "listen", "on": bool(on)}:
                client.listening = on
            case "phone" | "table", {"type": "pong", "number": int(number), "at": at}:
                self._buzzers.pong(client, number, _time(at))
            case "phone", {"type": "slap", "seat": str(seat), "at": at}:
                self._buzzers.slap(client, seat, _time(at), state)
            case "phone", {"type": "ask", "seat": str(seat)} if seat in SEATS:
                self._pairing.ask(client, seat, state)
            case "phone", {"type": "enter"} if message.get("seat") in (None, *PLAYERS):
                name, reply = message.get("name", ""), client.reply_to(request_id)
                self._pairing.enter(client, name, message.get("seat"), reply, state)
                return False
            case "phone", {"type": "withdraw"}:
                self._pairing.withdraw(client)
            case _, {"type": "agree", "code": int(code)}:
                self._pairing.agree(client, code, client.reply_to(request_id), state)
                return False
            case _, {"type": "hand", "seat": str(seat)} if client.has_buttons and seat in PLAYERS:
                self._link.command(Command(HOST, "hand", (seat,)), client.reply_to(request_id))
                return False
            case "phone", {"type": "command", "seat": str(seat), "verb": str(verb)}:
                if seat not in seats_of(client.key, state):
                    raise Refused("This phone does not hold that seat.")
                command = _command(seat, verb, message, client.prompt)
                self._link.command(command, client.reply_to(request_id))
                return False
            case _:
                raise Refused(NOT_UNDERSTOOD)
        return True


def _time(at: object) -> float:
    if isinstance(at, int | float) and 0 <= at <= _LATEST_TIME:
        return at
    raise Refused(NOT_UNDERSTOOD)


def _command(seat: str, verb: str, message: dict[str, Any], last_sent: str) -> Command:
    """Only what a script can hold, so that every command can be recorded. With no prompt named, it
    answers the last one that its page was sent."""
    details, prompt = message.get("details", []), message.get("prompt") or last_sent
    if (
        re.fullmatch("[a-z]{1,12}", verb)
        and verb not in BY_THE_SERVER
        and isinstance(prompt, str)
        and isinstance(details, list)
        and all(map(_is_plain, details))
        and len(json.dumps(details)) < 900
    ):
        return Command(seat, verb, tuple(details), prompt)
    raise Refused(NOT_UNDERSTOOD)


def _is_plain(detail: object) -> bool:
    if isinstance(detail, list):
        return all(type(each) is int for each in detail)
    return isinstance(detail, str | int | float)
