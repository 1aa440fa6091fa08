"""Opens the page's port for `sim` and `party`, and the page in this computer's browser."""

import errno
import threading

import click

from pibuzz.core.text import Refused
from pibuzz.files import schema
from pibuzz.files.text import reason
from pibuzz.web import network
from pibuzz.web.addresses import Addresses


def listen(host: str, port: int, for_phones: str | None = None) -> tuple[network.Listener, str]:
    """The socket, and its address for this computer's browser."""
    host = schema.PAGE_HOST.read(host)
    try:
        listening = network.listen(host, port)
        port = listening.getsockname()[1]
        if network.leaves_out_loopback(host):  # the page will listen there too
            network.listen(network.LOOPBACK, port).close()
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            refusal = Addresses(network.ANYWHERE).refusal(host)
            raise click.BadParameter(str(refusal), param_hint="--host") from None
        cause = reason(error).partition(" (")[0]
        advice = "If another pibuzz is running, stop it first. Otherwise try --port 0."
        raise click.ClickException(f"cannot listen on port {port}: {cause}. {advice}") from None
    try:
        if for_phones is not None:
            listening.addresses.choose(for_phones)
    except Refused as refused:
        listening.close()
        advice = "" if host == network.ANYWHERE else ". For more, use --host 0.0.0.0."
        raise click.BadParameter(f"{refused}{advice}", param_hint="--address") from None
    return listening, f"http://{network.LOOPBACK}:{port}/"


def open_in_a_browser(address: str) -> None:
    import webbrowser

    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
