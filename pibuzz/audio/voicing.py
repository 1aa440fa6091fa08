"""Packs a set of questions into a .zip, with a recording of each of its texts."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from pibuzz.audio.clip import RATE
from pibuzz.core.questions import Media, QuestionSet
from pibuzz.files.media import opened
from pibuzz.files.questions import holders
from pibuzz.files.questions.media import is_voice


def texts_of(found: QuestionSet, name: str) -> list[str]:
    texts = [name]
    for each in found.questions:
        texts += (each.round, each.topic, each.text, *each.choices, each.answer, each.note)
    return [text for text in dict.fromkeys(texts) if any(map(str.isalnum, text))]


def write_voiced(
    source: Path,
    found: QuestionSet,
    texts: Iterable[str],
    say: Callable[[str], bytes],
    to: IO[bytes],
) -> None:
    """`say` gives a text's samples. Older recordings are left behind."""
    import soundfile  # it comes with the natural voice

    with zipfile.ZipFile(to, "w") as archive:
        for media in dict.fromkeys(_files(source, found)):
            with opened(media) as file:
                archive.writestr(media.name, file.read())
        index = {}
        for number, text in enumerate(texts, 1):
            with soundfile.SoundFile(ogg := io.BytesIO(), "w", RATE, 1, format="OGG") as clip:
                clip.buffer_write(say(text), "int16")
            index[text] = f"{number}.ogg"
            archive.writestr(f"{holders.VOICE}/{index[text]}", ogg.getvalue())
        archive.writestr(
            f"{holders.VOICE}/index.json", json.dumps(index, ensure_ascii=False, indent=1)
        )


def _files(source: Path, found: QuestionSet) -> Iterator[Media]:
    if source.is_dir() or source.suffix.lower() == ".zip":
        with holders.opened(source) as holder:
            yield from [holder.media(each) for each in holder.members if not is_voice(each)]
    else:
        yield Media(str(source.parent), source.name)
        yield from (m for each in found.questions for m in (each.picture, each.sound) if m)
