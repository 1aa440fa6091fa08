"""Keeps a language's folder of clips in step with its script."""

import soundfile

from pibuzz.audio.clip import RATE
from pibuzz.audio.pack import INDEX, PACKS, checksum
from pibuzz.devices.speech.kokoro import Kokoro
from tools.voice.listener import Listener
from tools.voice.models import KOKORO
from tools.voice.script import Recording, script
from tools.voice.takes import best_takes

_COMPRESSION = 0.75  # of libsndfile's Vorbis, from 0 to 1: about 36 kbit/s


def missing(language: str) -> list[Recording]:
    return [each for each in script(language) if not (PACKS / language / each.file_name).exists()]


def record(language: str, threads: int) -> None:
    """Each clip is written as soon as it is chosen, so a run that is stopped loses little."""
    wanted, folder = missing(language), PACKS / language
    folder.mkdir(parents=True, exist_ok=True)
    takes = best_takes(wanted, language, Kokoro(KOKORO, threads), Listener(threads))
    for count, (recording, (samples, hearing)) in enumerate(takes, 1):
        unfinished = folder / f"{recording.file_name}.part"
        soundfile.write(unfinished, samples, RATE, format="OGG", compression_level=_COMPRESSION)
        unfinished.replace(folder / recording.file_name)
        doubt = f": /{hearing.expected}/ was heard as /{hearing.heard}/" * bool(hearing.mistakes)
        print(f"{language} {count}/{len(wanted)} {recording.text}{doubt}", flush=True)


def tidy(language: str) -> None:
    folder, files = PACKS / language, {each.key: each.file_name for each in script(language)}
    rows = [f"{k}\t{name}\t{checksum((folder / name).read_bytes())}\n" for k, name in files.items()]
    (folder / INDEX).write_text("".join(sorted(rows)), "utf-8")
    unused = {path.name for path in folder.iterdir()} - {INDEX, *files.values()}
    for name in unused:
        (folder / name).unlink()
    size = sum(path.stat().st_size for path in folder.iterdir())
    print(f"{language}: {len(files)} clips, {size / 1e6:.1f} MB; {len(unused)} dropped")
