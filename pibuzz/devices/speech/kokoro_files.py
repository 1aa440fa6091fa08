"""The files of the Kokoro-82M model: where they come from, and how they are made ready."""

import os
import shutil
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
MODEL, TOKENIZER = "model.onnx", "tokenizer.json"
VOICES = {"en": "af_heart.bin", "fr": "ff_siwis.bin"}
_IN_THE_REPOSITORY = {
    TOKENIZER: TOKENIZER,
    **{name: f"voices/{name}" for name in VOICES.values()},
    MODEL: f"onnx/{MODEL}",
}
_PACKAGES = ("huggingface_hub", "numpy", "onnx", "onnxruntime", "phonemizer", "soundfile")
_DOWNLOADS = "downloads"  # kept until the end, so that a second try fetches only the rest
_LEAST_MEMORY = 1.5 * 2**30  # a 2 GB Pi reports less than 2 GB
_VOICE_SIZE = 510 * 256 * 4  # a style for each length of line
_FRAMES = "/encoder/Clip_output_0"
# What the decoder is given: the phonemes, one for each frame; their pitch and energy, two for each.
_DECODED = {
    "/encoder/MatMul_1_output_0": 1,
    "/encoder/Reshape_output_0": 2,
    "/encoder/Reshape_1_output_0": 2,
}


def obstacle() -> str | None:
    """Why Kokoro cannot run on this computer."""
    if sys.maxsize < 2**32:
        return "Kokoro needs a 64-bit system"
    if sys.platform == "linux":
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        if memory < _LEAST_MEMORY:
            return f"Kokoro needs 2 GB of memory, and there is {memory / 2**30:.1f} GB"
    if not all(map(find_spec, _PACKAGES)):
        return (
            "Kokoro needs more packages. In pibuzz's folder, run `pip install '.[natural]'`, or on "
            "a box `sudo systemd/install.sh --natural`"
        )
    return None


def is_installed(folder: Path) -> bool:
    return all(os.path.isfile(folder / name) for name in _IN_THE_REPOSITORY)


def install(folder: Path, source: Path | None) -> None:
    """Takes each file from `source` if it is there, and else from Hugging Face."""
    found = {name: _fetch(name, source, folder / _DOWNLOADS) for name in _IN_THE_REPOSITORY}
    _check_small_files(found)
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in found.items():  # the model is last, so a run that is cut short leaves none
        unfinished = folder / f"{name}.part"
        try:
            if name == MODEL:
                _adapt(path, unfinished)
            else:
                shutil.copyfile(path, unfinished)
            unfinished.replace(folder / name)
        finally:
            unfinished.unlink(missing_ok=True)
    shutil.rmtree(folder / _DOWNLOADS, ignore_errors=True)


def _fetch(name: str, source: Path | None, downloads: Path) -> Path:
    from huggingface_hub import hf_hub_download

    place = _IN_THE_REPOSITORY[name]
    for path in (source / place, source / name) if source else ():
        if path.is_file():
            return path
    try:
        return Path(hf_hub_download(REPOSITORY, place, local_dir=downloads))  # with a progress bar
    except Exception as error:  # each of its HTTP libraries has errors of its own
        cause = str(error).partition("\n")[0][:120]
        raise OSError(f"{place} cannot be had from {REPOSITORY} ({cause})") from error


def _check_small_files(found: dict[str, Path]) -> None:
    for name in VOICES.values():
        if found[name].stat().st_size != _VOICE_SIZE:
            raise OSError(f"{found[name]} is not a voice of Kokoro-82M")
    if b'"vocab"' not in found[TOKENIZER].read_bytes():
        raise OSError(f"{found[TOKENIZER]} is not the tokenizer of Kokoro-82M")


def _adapt(original: Path, adapted: Path) -> None:
    """The weights stay as they are. The graph takes a speed for each phoneme, tells how many
    frames each one lasts, and renders only the frames that are asked for."""
    import onnx
    from google.protobuf.message import DecodeError

    try:
        model = onnx.load(original)
    except DecodeError:
        raise OSError(f"{original} is damaged, or is not an ONNX model") from None
    graph, make = model.graph, onnx.helper
    made = {output for node in graph.node for output in node.output}
    if not made >= {_FRAMES, *_DECODED} or any(each.name == "first_frame" for each in graph.input):
        raise OSError(f"{original} is not onnx/{MODEL} of {REPOSITORY}")
    speed = next(each for each in graph.input if each.name == "speed")
    speed.type.tensor_type.shape.dim[0].dim_param = "sequence_length"
    del graph.value_info[:]  # they hold the old shapes
    graph.output.append(make.make_empty_tensor_value_info(_FRAMES))
    for node in graph.node:
        if node.name.startswith("/decoder"):
            node.input[:] = [f"{name}/kept" if name in _DECODED else name for name in node.input]
    ends = ("first_frame", "last_frame")
    graph.input.extend(make.make_tensor_value_info(e, onnx.TensorProto.INT64, [1]) for e in ends)
    graph.node.extend(_slices(ends))
    onnx.save(model, adapted, format="protobuf")


def _slices(ends: tuple[str, str]) -> Iterable[object]:
    from onnx.helper import make_node

    yield make_node("Constant", [], ["time_axis"], value_ints=[-1])
    for name, each_frame in _DECODED.items():
        yield make_node("Constant", [], [f"{name}/scale"], value_ints=[each_frame])
        for end in ends:
            yield make_node("Mul", [end, f"{name}/scale"], [f"{name}/{end}"])
        bounds = [f"{name}/{end}" for end in ends]
        yield make_node("Slice", [name, *bounds, "time_axis"], [f"{name}/kept"])
