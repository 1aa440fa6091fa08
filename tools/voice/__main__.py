"""`make voice`: records what the pack lacks, and drops what it no longer needs."""

import os
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context

import click

from pibuzz.devices.speech.kokoro_files import VOICES
from tools.voice import listener, recording
from tools.voice.models import fetch_kokoro
from tools.voice.sample import record_sample


@click.command()
@click.argument("languages", nargs=-1, type=click.Choice(list(VOICES)))
def main(languages: tuple[str, ...]) -> None:
    languages = languages or tuple(VOICES)
    if lacking := list(filter(recording.missing, languages)):
        listener.fetch()
        fetch_kokoro()
        threads = max(1, (os.cpu_count() or 1) // len(lacking))
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            list(pool.map(recording.record, lacking, repeat(threads)))
    for language in languages:
        recording.tidy(language)
        record_sample(language)


if __name__ == "__main__":
    main()
