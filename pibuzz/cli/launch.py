"""Starts the daemon, for the commands that play."""

import socket
from collections.abc import Callable
from pathlib import Path

import click

from pibuzz.cli.options import PATH
from pibuzz.files.folders import Folders
from pibuzz.files.loading import Loaded

RECORD_OPTION = click.option(
    "--record", type=PATH, metavar="FILE", help="Write what is pressed as a script for `replay`."
)


def launch(
    loaded: Loaded,
    folders: Folders,
    record: Path | None,
    simulator: socket.socket | None,
    on_ready: Callable[[], None],
) -> None:
    from pibuzz.devices.gpio import PinsUnavailable
    from pibuzz.live.daemon import Daemon
    from pibuzz.replay.recorder import Recorder

    try:
        daemon = Daemon(loaded, folders, Recorder(record) if record else None, simulator)
    except PinsUnavailable as error:
        raise click.ClickException(str(error)) from None
    raise SystemExit(daemon.run_as_the_process(on_ready))
