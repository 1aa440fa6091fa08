"""The commands that start the daemon: `pibuzz run`, `pibuzz sim` and `pibuzz party`."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import click

from pibuzz.cli import discard_output
from pibuzz.cli.address_prompt import offer_addresses
from pibuzz.cli.options import PATH, with_folders
from pibuzz.cli.serving import listen, open_in_a_browser
from pibuzz.core.settings import PAGE, PHONE_BUZZERS, Settings
from pibuzz.devices.gpio import PinsUnavailable
from pibuzz.files import schema
from pibuzz.files.folders import Folders
from pibuzz.files.loading import Loaded, load
from pibuzz.live.daemon import Daemon
from pibuzz.replay.recorder import Recorder
from pibuzz.store.lock import finish_any_restore
from pibuzz.web.link import Party
from pibuzz.web.network import Listener

_PORT_OPTION = click.option(
    "--port", type=click.IntRange(0, 65535), help="0 picks a free one. [default: page.port, 8080]"
)
_BROWSER_OPTION = click.option("--no-browser", is_flag=True, help="Do not open the page.")
_ADDRESS_OPTION = click.option(
    "--address", metavar="IP", help="This computer's address in the code. [default: the likeliest]"
)
_RECORD_OPTION = click.option(
    "--record", type=PATH, metavar="FILE", help="Write what is pressed as a script for `replay`."
)


@click.command()
@click.option("--backend", type=click.Choice(schema.BACKENDS), help="Overrides pins.backend.")
@_RECORD_OPTION
@with_folders
def run(folders: Folders, backend: str | None, record: Path | None) -> None:
    """Run the box on its real buttons, lamps, screen and speaker."""
    forced = {schema.BACKEND.key: backend} if backend else {}
    reload = partial(_load, folders, {}, forced)
    _launch(reload(), reload, folders, record, "Ready.")


@click.command()
@_PORT_OPTION
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="0.0.0.0 lets phones and a TV in. The buttons stay with this computer.",
)
@_ADDRESS_OPTION
@_BROWSER_OPTION
@_RECORD_OPTION
@with_folders
def sim(
    folders: Folders,
    port: int | None,
    host: str,
    address: str | None,
    no_browser: bool,
    record: Path | None,
) -> None:
    """Play on this computer: the same box on simulated pins, in a browser."""
    reload = partial(_load, folders, {PAGE.key: True}, {})
    loaded = reload()
    port = loaded.settings[schema.PAGE_PORT] if port is None else port
    listening, here = listen(host, port, address)
    greeting = f"Ready. The box is at {here} (Ctrl-C stops it)"
    _launch(loaded, reload, folders, record, greeting, listening, "" if no_browser else here)


@click.command()
@_PORT_OPTION
@click.option(
    "--host",
    default="0.0.0.0",
    show_default=True,
    help="Listen at one address only. 127.0.0.1 keeps it to this computer.",
)
@_ADDRESS_OPTION
@click.option(
    "--laptop-hosts",
    is_flag=True,
    help="Judge from this computer. No phone is the host unless you agree here.",
)
@_BROWSER_OPTION
@_RECORD_OPTION
@with_folders
def party(
    folders: Folders,
    port: int | None,
    host: str,
    address: str | None,
    laptop_hosts: bool,
    no_browser: bool,
    record: Path | None,
) -> None:
    """Play tonight with no hardware: this computer is the TV, and phones are the buzzers."""
    reload = partial(_load, folders, {}, {PAGE.key: True, PHONE_BUZZERS.key: True})
    loaded = reload()
    port = loaded.settings[schema.PAGE_PORT] if port is None else port
    listening, here = listen(host, port, address)
    greeting = f"Ready. The TV is at {here}table (Ctrl-C stops it)"
    to_open = "" if no_browser else f"{here}table"
    _launch(loaded, reload, folders, record, greeting, listening, to_open, Party(not laptop_hosts))


def _load(folders: Folders, usual: Mapping[str, object], forced: Mapping[str, object]) -> Loaded:
    finish_any_restore(folders)
    loaded = load(folders)
    loaded.settings = Settings({**usual, **loaded.settings.given, **forced})
    return loaded


def _launch(
    loaded: Loaded,
    reload: Callable[[], Loaded],
    folders: Folders,
    record: Path | None,
    greeting: str,
    simulator: Listener | None = None,
    page_to_open: str = "",
    party: Party | None = None,
) -> None:
    def announce() -> None:
        try:
            click.echo(greeting)
            if simulator:
                offer_addresses(simulator.addresses)
        except BrokenPipeError:  # nobody is reading, which is no reason to stop the game
            discard_output()
        if page_to_open:
            open_in_a_browser(page_to_open)

    place = simulator and simulator.getsockname()
    try:
        daemon = Daemon(loaded, folders, Recorder(record) if record else None, simulator, party)
        status = daemon.run_as_the_process(announce)
        while daemon.must_be_restarted:  # to restore a backup, which ends any recording
            listening = None
            if simulator and place:
                listening = listen(*place)[0]
                listening.addresses = simulator.addresses
            daemon = Daemon(reload(), folders, None, listening, party, keeps_its_host=True)
            status = daemon.run_as_the_process(lambda: None)
    except PinsUnavailable as error:
        raise click.ClickException(str(error)) from None
    raise SystemExit(status)
