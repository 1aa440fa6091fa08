"""`pibuzz voice`"""

import click

from pibuzz.cli.options import settings_in_force, with_folders
from pibuzz.core.settings import LANGUAGE
from pibuzz.files.folders import Folders
from pibuzz.files.loading import load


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
