"""Reflex at `pibuzz party`: phones on slow networks and a key, whose players are exactly alike."""

import asyncio
import gc
import time
from random import Random

from pibuzz.core.buttons import PLAYERS
from tests.bench import stage
from tests.bench.phones import Page, Relay, party
from tests.bench.table import Row, percentile

ROUNDS = 12
REACTION = 0.250
LEAST, MOST = 0.005, 0.120
KEY, PHONES = PLAYERS[0], PLAYERS[1:]


def _lightning_is_near(state):
    return state["play"]["cue"] == "lightning"


async def _react(page, slap):
    """Gives when the page would uncover the signal, when it was told of it, and when it slapped."""
    shown = page.in_real_time((await page.until(_lightning_is_near, 30))["cue_at"])
    await page.until(lambda state: state["facts"]["phase"] == "signal")
    told = page.told_at
    await asyncio.sleep(shown + REACTION - time.monotonic())
    slapped = time.monotonic()
    await slap()
    return shown, told, slapped


async def _play(port, rounds):
    lot, tv, phones = Random(0), await Page().open("table", port), {}
    host = await Page().open("phone", port)
    await host.ask(type="enter", name="Host")
    for at, seat in enumerate(PHONES):
        relay = Relay(port, LEAST + (MOST - LEAST) * at / (len(PHONES) - 1), lot)
        phones[seat] = await Page(lot.uniform(0, 10_000)).open("phone", port, await relay.listen())
        assert not (await phones[seat].ask(type="enter", name=f"Guest {seat[1:]}"))[0]
    await asyncio.sleep(3)
    await host.command("host", "set", "reflex.rounds", rounds)
    await host.command("host", "set", "reflex.decoys", False)
    assert not (await host.command("host", "start", "reflex", "solo", *PLAYERS))[0]
    gc.freeze()

    async def press():
        await tv.send(type="pin", button=KEY, closed=True)
        await asyncio.sleep(0.05)
        await tv.send(type="pin", button=KEY, closed=False)

    found = []
    for _ in range(rounds):
        await tv.until(lambda state: state["facts"]["phase"] == "steady", 30)
        key, *others = await asyncio.gather(
            _react(tv, press),
            *(_react(p, lambda s=s: phones[s].slap(s)) for s, p in phones.items()),
        )
        slaps = (await tv.until(lambda state: state["facts"]["phase"] == "times"))["play"]["slaps"]
        times = {slap["player"]: slap["time"] for slap in slaps}
        for seat, (shown, told, slapped) in zip(PLAYERS, (key, *others), strict=True):
            error = times[seat] - 1000 * (slapped - shown)
            found.append((seat, 1000 * (shown - key[0]), 1000 * (told - key[0]), error))
    return found


def measure(scratch, rounds=ROUNDS):
    with stage.sound_server(scratch) as environment, party(scratch / "cues", environment) as box:
        found = asyncio.run(_play(box.port, rounds))
    shown, told, errors = zip(
        *(map(abs, each) for seat, *each in found if seat != KEY), strict=True
    )
    by_key = [abs(error) for seat, *_, error in found if seat == KEY]
    return [
        Row("A phone's signal off the TV's, p99", "ms", percentile(shown, 0.99), at_most=10),
        Row("The same, were it shown on arrival", "ms", percentile(told, 0.99)),
        Row("Error in a phone's time, median", "ms", percentile(errors, 0.5)),
        Row("Error in a phone's time, p99", "ms", percentile(errors, 0.99), at_most=5),
        Row("Error in a key's time, median", "ms", percentile(by_key, 0.5), at_most=5),
    ]
