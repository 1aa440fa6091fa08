"""`pibuzz questions voice`"""

from contextlib import closing
from pathlib import Path

import click

from pibuzz.audio.clip import RATE
from pibuzz.audio.clip_cache import ClipCache
from pibuzz.audio.pronunciation import pronounced
from pibuzz.audio.synthesis import Synthesis
from pibuzz.audio.voicing import texts_of, write_voiced
from pibuzz.cli.options import PATH, settings_in_force, with_folders
from pibuzz.cli.voice import install_kokoro
from pibuzz.core.settings import LANGUAGE
from pibuzz.devices.speech import Utterance, kokoro_files
from pibuzz.devices.speech.engine import natural_engines
from pibuzz.files.folders import Folders
from pibuzz.files.loading import load
from pibuzz.files.questions import read_set, set_name
from pibuzz.files.text import replacing


@click.command("voice")
@click.argument("file", type=PATH)
@click.option(
    "--language",
    type=click.Choice(list(kokoro_files.VOICES)),
    help="That of the questions, if it is not the box's.",
)
@with_folders
def voice_a_set(folders: Folders, file: Path, language: str | None) -> None:
    """Record FILE in the natural voice, into voiced/NAME.zip beside it, which any box plays.

    The first time, this fetches the voice's model (330 MB).
    """

    def give_up(trouble: str | None) -> None:
        raise click.ClickException(f"Kokoro cannot speak: {trouble}")

    def say(text: str) -> bytes:
        utterance = Utterance(pronounced(text, spoken), spoken, "", 0, RATE)
        return synthesis.rendered(utterance, only_pyttsx3=False).tobytes()

    file = file.resolve()
    found, name = read_set(file).found, set_name(file.name)
    spoken = language or settings_in_force(folders, load(folders))[LANGUAGE]
    install_kokoro(folders.kokoro, None)
    voiced = file.parent / "voiced" / f"{name}.zip"
    voiced.parent.mkdir(exist_ok=True)
    # The cache lets a run that was stopped, or a set that was edited, skip what is done.
    synthesis = Synthesis(ClipCache(folders.voice_cache), natural_engines(folders.kokoro), give_up)
    progress = click.progressbar(texts_of(found, name), label=f"Recording ({spoken})")
    with closing(synthesis), progress as texts, replacing(voiced) as archive:
        write_voiced(file, found, texts, say, archive)
    click.echo(f"{voiced}: {len(read_set(voiced).found.questions)} questions")
