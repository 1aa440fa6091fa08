"""The commands for whoever builds the box."""

import json
import sys

import click

from pibuzz.cli.options import settings_in_force, with_folders
from pibuzz.core.settings import LANGUAGE
from pibuzz.files.folders import Folders
from pibuzz.files.loading import load


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object, for scripts.")
@click.option(
    "--tests/--no-tests",
    default=None,
    help="Also try each button and lamp, the screen and the voice. [default: in a terminal]",
)
@click.option(
    "--wait", default=15.0, type=click.FloatRange(0, 600), help="Seconds to wait for each button."
)
@with_folders
def doctor(folders: Folders, as_json: bool, tests: bool | None, wait: float) -> None:
    """Check the hardware, and say how to fix what fails. Exits with 1 if anything does."""
    from pibuzz.doctor.examination import examine

    if tests is None:
        tests = sys.stdin.isatty() and not as_json
    findings = []
    for finding in examine(folders, tests, wait, lambda text: click.echo(text, err=True)):
        findings.append(finding)
        if not as_json:
            click.echo(f"{finding.status.upper():5} {finding.check}: {finding.detail}")
            if finding.fix:
                click.echo(f"      Fix: {finding.fix}")
    healthy = all(finding.status != "fail" for finding in findings)
    if as_json:
        click.echo(json.dumps({"ok": healthy, "checks": [*map(vars, findings)]}, indent=2))
    raise SystemExit(int(not healthy))


@click.command()
@click.option("--wireviz", is_flag=True, help="Print the source of a WireViz drawing instead.")
@with_folders
def wiring(folders: Folders, wireviz: bool) -> None:
    """Print which wire goes to which header pin, for your settings."""
    from pibuzz.wiring import pin_table, wireviz_source

    settings = load(folders).settings
    click.echo(wireviz_source(settings) if wireviz else pin_table(settings), nl=False)


@click.group()
def voice() -> None:
    """List the voices, or fill the voice cache."""


@voice.command("list")
def list_voices() -> None:
    """List the voices for the box's languages."""
    from contextlib import closing

    from pibuzz.content.languages import languages
    from pibuzz.devices.speech.engine import Engine, SpeechUnavailable

    try:
        with closing(Engine()) as engine:
            voices = engine.voices()
    except SpeechUnavailable as error:
        raise click.ClickException(str(error)) from None
    for each in voices:
        if any(tag.partition("-")[0] in languages() for tag in each["languages"]):
            click.echo(f"{', '.join(each['languages']):18} {each['id']}  ({each['name']})")


@voice.command("cache")
@click.option("--all-languages", is_flag=True, help="Not only the language in force.")
@with_folders
def fill_cache(folders: Folders, all_languages: bool) -> None:
    """Render the usual lines ahead of the first game."""
    from contextlib import closing

    from pibuzz.audio.clip_cache import ClipCache
    from pibuzz.audio.repertoire import repertoire
    from pibuzz.audio.voice import Voice
    from pibuzz.devices.speech.engine import Engine

    def give_up(trouble: str | None) -> None:
        raise click.ClickException(str(trouble))

    loaded = load(folders)
    settings = settings_in_force(folders, loaded)
    folders.voice_cache.mkdir(parents=True, exist_ok=True)
    with closing(Voice(settings, ClipCache(folders.voice_cache), Engine(), give_up)) as speech:
        for language in loaded.library.words if all_languages else [settings[LANGUAGE]]:
            lines = repertoire(settings.changed(LANGUAGE, language), loaded.library)
            with click.progressbar(lines, label=f"Voice cache ({language})") as progress:
                for line in progress:
                    speech.clip(line, language)
