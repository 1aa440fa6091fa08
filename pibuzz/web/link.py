"""All that passes between the loop and the web server's thread."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pibuzz.core.box import Reply, Step
from pibuzz.core.display import Display
from pibuzz.core.faults import Fault
from pibuzz.core.flow.commands import Command
from pibuzz.core.flow.state import BoxState
from pibuzz.core.library import Library
from pibuzz.files.folders import Folders


class Buttons(Protocol):
    @property
    def names(self) -> list[str]: ...

    def set(self, button: str, closed: bool) -> None: ...


@dataclass(frozen=True)
class News:
    state: BoxState
    display: Display
    library: Library
    faults: tuple[Fault, ...]
    address: str


@dataclass
class Link:
    folders: Folders
    host: str
    now: Callable[[], int]
    command: Callable[[Command, Reply], None]
    set_library: Callable[[Library], None]
    report: Callable[[str, Fault | None], None]
    buttons: Buttons | None = None  # only the simulator has any
    news: News | None = None
    frame: bytes = b""
    steps: deque[Step] = field(default_factory=lambda: deque(maxlen=100))  # for captions
    wake: Callable[[], object] = lambda: None

    def publish(self, news: News, steps: Sequence[Step]) -> None:
        self.news = news
        if self.buttons:
            self.steps.extend(steps)
        self.wake()

    def publish_frame(self, frame: bytes) -> None:
        self.frame = frame
        self.wake()
