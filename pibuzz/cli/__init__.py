"""The command line. Only the command that runs is imported, so the box starts fast and small."""

import gc
import io
import logging
import os
import sys
from importlib import import_module
from types import ModuleType

import click

from pibuzz import __version__
from pibuzz.core.text import Refused

# A command is a function in the module of its own name, except for these, which share a module.
_SHARED = {"run": "play", "party": "play", "sim": "play", "restore": "backup"}
_TOOLS = (
    "backup",
    "card",
    "config",
    "doctor",
    "gallery",
    "history",
    "questions",
    "replay",
    "themes",
    "voice",
    "wiring",
)


def _imported(name: str) -> ModuleType:
    """With the garbage collector off, since it would search an import's objects in vain."""
    gc.disable()
    try:
        return import_module(name)
    finally:
        # This pair moves every object to the generation that is seldom searched, at no cost.
        gc.freeze()
        gc.unfreeze()
        gc.enable()


class _Commands(click.Group):
    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        module = f"{__name__}.{_SHARED.get(name, name)}"
        return getattr(_imported(module), name) if name in self.commands else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refused as cause:
            raise BadInput(str(cause)) from None
        except BrokenPipeError:  # the reader has had enough, as `head` does
            discard_output()
            raise SystemExit(0) from None
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise BadInput(f"{where}{error.strerror or error}") from None


class BadInput(click.ClickException):
    exit_code = 2


@click.group(
    cls=_Commands,
    commands=dict.fromkeys([*_SHARED, *_TOOLS]),  # click lists them, and suggests one for a typo
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="pibuzz")
def main() -> None:
    """A tabletop buzzer box for game nights. With no Raspberry Pi, start with `pibuzz party`."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    logging.getLogger("pibuzz").setLevel(logging.INFO)


def discard_output() -> None:
    """Once the reader has gone. Python would else complain as it flushes on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
