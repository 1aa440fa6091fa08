"""The installer's files, and this very program as a wheel: the Pi needs no git and no index."""

import base64
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

import pibuzz

_PACKAGE = Path(pibuzz.__file__).parent
_PACKAGED_SCRIPTS = _PACKAGE / "card" / "systemd"
_WHEEL = "Wheel-Version: 1.0\nGenerator: pibuzz\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
WHEEL_NAME = f"pibuzz-{pibuzz.__version__}-py3-none-any.whl"


def scripts() -> dict[str, bytes]:
    in_a_checkout = _PACKAGE.parent / "systemd"
    files = _files_in(_PACKAGED_SCRIPTS if _PACKAGED_SCRIPTS.is_dir() else in_a_checkout)
    # Git on Windows ends lines in a way that the Pi's shell does not understand.
    return {name: data.replace(b"\r\n", b"\n") for name, data in files.items()}


def modules_for_steps() -> dict[str, bytes]:
    """Apart from the wheel, so that the Pi can show that the wheel is damaged."""
    names = ("card/progress.py", "devices/signs.py", "devices/framebuffer.py")
    return {f"pibuzz/{name}": (_PACKAGE / name).read_bytes() for name in names}


def wheel() -> bytes:
    """The same files always give the same bytes, so that a card that has them is left alone."""
    info = f"pibuzz-{pibuzz.__version__}.dist-info"
    files = {f"pibuzz/{name}": data for name, data in _files_in(_PACKAGE).items()}
    files |= {f"pibuzz/card/systemd/{name}": data for name, data in scripts().items()}
    files |= {f"{info}/{name}": data for name, data in _description().items()}
    record = "".join(
        f"{name},{_digest(data)},{len(data)}\n" for name, data in sorted(files.items())
    )
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:  # not compressed: most of it is sound
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data)
    return packed.getvalue()


def _description() -> dict[str, bytes]:
    installed = metadata.distribution("pibuzz")
    licences = (f"licenses/{name}" for name in installed.metadata.get_all("License-File", []))
    names = ("METADATA", "entry_points.txt", *licences)
    texts = {"WHEEL": _WHEEL} | {name: installed.read_text(name) or "" for name in names}
    return {name: text.encode() for name, text in texts.items()}


def _files_in(folder: Path) -> dict[str, bytes]:
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


def _digest(data: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
