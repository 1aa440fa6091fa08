"""The state as each page's text. What they all share is worked out and encoded once."""

import base64
import json
from collections.abc import Mapping

from pibuzz.web import messages
from pibuzz.web.buzzers import Buzzers
from pibuzz.web.clients import Client, seats_of
from pibuzz.web.link import Link, Snapshot
from pibuzz.web.narration import Narration
from pibuzz.web.pairing import Pairing

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Telling:
    def __init__(
        self, link: Link, narration: Narration, pairing: Pairing, buzzers: Buzzers
    ) -> None:
        self._link, self._narration = link, narration
        self._pairing, self._buzzers = pairing, buzzers
        self._snapshot: Snapshot | None = None
        self._common: messages.Json = {}
        self._shared: dict[frozenset[str], str] = {}  # by the keys that a page has its own of
        self._private: dict[str, messages.Json] = {}  # by a phone's key

    def state_for(self, client: Client, snapshot: Snapshot) -> str:
        """Also notes which prompt that page is being shown."""
        if snapshot is not self._snapshot:
            self._common = {**messages.for_everyone(snapshot), "party": bool(self._link.party)}
            self._snapshot, self._shared, self._private = snapshot, {}, {}
        own = {**self._own(client, snapshot), **self._buzzers.cue_for(client, snapshot.state)}
        client.prompt = str(own.get("prompt", self._common["prompt"]))
        if (replaced := frozenset(own.keys() & self._common.keys())) not in self._shared:
            kept = {key: value for key, value in self._common.items() if key not in replaced}
            self._shared[replaced] = _encode(kept)
        return f"{self._shared[replaced][:-1]},{_encode(own)[1:]}"

    def _own(self, client: Client, snapshot: Snapshot) -> Mapping[str, object]:
        state, narration = snapshot.state, self._narration
        if client.page == "sim":
            frame = base64.b64encode(self._link.frame).decode()
            return {"frame": frame, "captions": list(narration.lines)}
        if client.page == "table":
            spoken = {"caption": narration.caption, "example": narration.example}
            return {**spoken, "keys": client.has_buttons}
        if client.key not in self._private:
            self._private[client.key] = messages.for_seats(snapshot, seats_of(client.key, state))
        return {**self._private[client.key], "asking": self._pairing.status(client, state)}
