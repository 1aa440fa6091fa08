"""`pibuzz card`"""

import functools
from pathlib import Path

import click

from pibuzz import __version__
from pibuzz.card import first_boot, libraries
from pibuzz.card.language import language_on
from pibuzz.card.partition import find_partitions, is_32_bit, recognise
from pibuzz.card.pitfalls import pitfalls
from pibuzz.card.plan import apply, plan
from pibuzz.card.progress import PROGRESS_FILE
from pibuzz.cli.options import PATH
from pibuzz.content.languages import languages, locale_language
from pibuzz.core.text import Refused
from pibuzz.files.folders import user_folders


@click.command()
@click.argument("partition", type=PATH, required=False)
@click.option("--language", metavar="CODE", help="What the box speaks: en or fr. [default: ask]")
@click.option("--yes", "-y", "agreed", is_flag=True, help="Ask nothing.")
@click.option(
    "--cache-dir",
    type=PATH,
    metavar="DIR",
    envvar="PIBUZZ_CACHE_DIR",
    help="Where the Pi's libraries are kept for next time.",
)
@click.option("--machine", default="aarch64", hidden=True)  # the pretend Pi is x86_64
def card(
    partition: Path | None, language: str | None, agreed: bool, cache_dir: Path | None, machine: str
) -> None:
    """Prepare an SD card, so that the Pi installs or upgrades pibuzz by itself.

    Write Raspberry Pi OS Lite on it with Imager first. PARTITION is the drive named bootfs, which
    is looked for if you leave it out.
    """
    partition = partition or _the_only_partition()
    recognise(partition)
    is_new = first_boot.is_new(partition)
    state = "has never started" if is_new else "has been used. Its settings, decks and saves stay"
    click.echo(f"{partition} has a Raspberry Pi OS that {state}.")
    language = _language(language, language_on(partition), agreed)
    cache = user_folders(None, None, cache_dir, None).cache / "wheels"
    wheels = functools.cache(lambda: _wheels(partition, machine, cache))
    changes = plan(partition, language, wheels)
    for pitfall in pitfalls(partition):
        click.echo(pitfall)
    if changes:
        click.echo(f"\nTo put pibuzz {__version__} on it, this will change:")
        places = {
            change.purpose: change.path.relative_to(partition).as_posix() for change in changes
        }
        for purpose, place in places.items():
            if place.startswith(f"{first_boot.SETUP_FOLDER}/"):
                place = f"{first_boot.SETUP_FOLDER}/"
            click.echo(f"  {place:<20}{purpose}")
        if not agreed and not click.confirm("Go on?", default=True):
            raise click.ClickException("Nothing was changed.")
        try:
            apply(changes)
        except KeyboardInterrupt:
            raise click.ClickException("The card is not ready: run this again.") from None
    needs = "needs no network, and" if wheels() else "may need the internet once, and then"
    click.echo(
        f"\nThe card is {'ready' if changes else 'ready already'}. Eject it, put it in the Pi, and"
        f" plug the Pi in.\nIt {needs} starts the game. Its progress is"
        f" on the screen,\nand in {PROGRESS_FILE} on the card. The TV page, and a voice for your"
        " own names,\nare added once it has the internet."
    )


def _wheels(partition: Path, machine: str, cache: Path) -> dict[str, bytes]:
    """All that the Pi needs, or none."""
    if is_32_bit(partition):
        click.echo("It is a 32-bit system, which takes some libraries from the network.")
        return {}
    wanted, places = libraries.locked(machine), (cache, partition / first_boot.SETUP_FOLDER)
    try:
        if missing := [wheel for wheel in wanted if wheel.read_from(places) is None]:
            fetched, label = libraries.fetch(missing, cache), "Fetching the Pi's libraries"
            with click.progressbar(fetched, len(missing), label, show_pos=True) as bar:
                list(bar)
    except libraries.Unreachable as error:
        click.echo(
            f"They could not be fetched. Is this computer online? pip said:\n  {error}\n"
            "The Pi will need the network once, unless you run this again when they can be."
        )
        return {}
    return {wheel.name: wheel.read_from(places) or b"" for wheel in wanted}


def _the_only_partition() -> Path:
    found = find_partitions()
    if not found:
        raise Refused(
            "No card with Raspberry Pi OS was found. Imager ejects it: take it out, put it back, "
            "and open the drive named bootfs. Or name its folder: pibuzz card FOLDER"
        )
    if len(found) > 1:
        names = ", ".join(map(str, found))
        raise Refused("There are several cards. Name one of them: {names}", names=names)
    return found[0]


def _language(given: str | None, on_the_card: str | None, agreed: bool) -> str:
    choice = click.Choice(sorted(languages()), case_sensitive=False)
    usual = on_the_card or locale_language()
    if given is None and not agreed:
        return str(click.prompt("The box's language", usual, type=choice))
    return str(choice.convert(given or usual, None, click.get_current_context()))
