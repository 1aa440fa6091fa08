"""`pibuzz sim`"""

import threading
from pathlib import Path

import click

from pibuzz.cli.launch import RECORD_OPTION, launch
from pibuzz.cli.options import with_folders
from pibuzz.core.settings import PAGE, Settings
from pibuzz.files import schema
from pibuzz.files.folders import Folders
from pibuzz.files.loading import load
from pibuzz.files.text import reason


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), help="0 picks a free one. [default: page.port, 8080]"
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="0.0.0.0 lets phones and a TV in. The buttons stay with this computer.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@RECORD_OPTION
@with_folders
def sim(
    folders: Folders, port: int | None, host: str, no_browser: bool, record: Path | None
) -> None:
    """Play on this computer: the same box on simulated pins, in a browser."""
    import webbrowser

    from pibuzz.web import network

    loaded = load(folders)
    loaded.settings = Settings({PAGE.key: True, **loaded.settings.given})
    port = loaded.settings[schema.PAGE_PORT] if port is None else port
    host = schema.PAGE_HOST.read(host)
    if host != network.ANYWHERE and not network.is_loopback(host):
        raise click.BadParameter("use 0.0.0.0: the buttons need loopback too", param_hint="--host")
    try:
        listening = network.listen(host, port)
    except OSError as error:
        cause = reason(error).partition(" (")[0]
        raise click.ClickException(
            f"cannot listen on port {port}: {cause}. Try --port 0."
        ) from None
    name, port = listening.getsockname()
    address = f"http://{network.LOOPBACK if name == network.ANYWHERE else name}:{port}/"

    def announce() -> None:
        click.echo(f"Ready. The box is at {address} (Ctrl-C stops it)")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    launch(loaded, folders, record, listening, announce)
