"""Six friends at a party, and what each of their screens is told."""

import base64
from itertools import cycle

from pibuzz.audio.clip_cache import ClipCache
from pibuzz.audio.narrator import Narrator
from pibuzz.audio.playback import play
from pibuzz.audio.synthesis import Synthesis
from pibuzz.audio.voice import Voice
from pibuzz.core.buttons import PLAYERS
from pibuzz.core.settings import Settings
from pibuzz.replay.player import Observer
from pibuzz.screen.drawing import frame
from pibuzz.web import labels, messages
from pibuzz.web.link import Batch, Snapshot
from pibuzz.web.narration import Narration
from tests.support.evening import Evening

ADDRESS = "http://192.0.2.20:8080"  # from the range for examples
NAMES = {
    "en": ("Lucy", "Sam", "Omar", "Mia", "Grandma", "Ben"),
    "fr": ("Léa", "Hugo", "Karim", "Zoé", "Mamie", "Théo"),
}
SEATS = PLAYERS[:6]
BANANA_THEMES = ("Fruit and vegetables", "Fruits et légumes")


class _Captions(Observer):
    """Stands where the mixer would, so that captions keep time with the pack's real clips."""

    volume = 0

    def __init__(self) -> None:
        self.narration, self._now = Narration(lambda: None), 0
        self._voice = Voice(Narrator(Settings(), Synthesis(ClipCache(None), [], print)))

    def stepped(self, box, step) -> None:
        self._now = box.now
        play(step, self._voice, self)

    def submit(self, cut, entries) -> None:
        self.narration.follow([Batch(self._now, cut, entries)], self._now)

    def waited(self, box, until: int) -> None:
        self.narration.follow([], until)


class Party(Evening):
    def __init__(self, language: str, *settings: str, teach: str = "never") -> None:
        names = zip(SEATS, NAMES[language], strict=True)
        settings += tuple(f'players.{seat}.name "{name}"' for seat, name in names)
        settings += (f'language "{language}"', "page.enabled true", "page.buzzers true")
        steps = ["party", *(f"set {each}" for each in settings)]
        steps += [f"phone {seat} here" for seat in SEATS]
        self._captions = _Captions()
        super().__init__("; ".join(steps), watcher=self._captions, teach=teach, edition=2)
        self.box.address = ADDRESS
        self._scorers = cycle(("p3", "p1", "p4", "p2", "p5", "p6", "p5", "p3"))

    def play_a_letter(self) -> None:
        """Of Give Me Five, up to its point."""
        if self["phase"] == "theme":
            self.do("tap yes")
        slap = f"tap {next(self._scorers)}"
        self.do(f"until search; wait 2; {slap}; until verdict; wait 1; tap yes; wait 8")

    def reach_the_banana(self) -> None:
        """Plays Give Me Five until the letter is B, and turns themes down until it is fruit."""
        for _ in range(self.game.turns):
            if self["phase"] == "theme" and "B" in self.game.letters[self["turn"] - 1 :][:3]:
                self._ask_for_fruit()
            if self.game.letters[self["turn"] - 1] == "B":
                self.do("tap yes; until search" if self["phase"] == "theme" else "until search")
                return
            self.play_a_letter()

    def _ask_for_fruit(self) -> None:
        for _ in range(300):
            if self["theme"] in BANANA_THEMES:
                return
            self.do("tap no; wait 0.5")
        raise AssertionError("Fruit is never dealt with these letters: take another seed")

    @property
    def caption(self) -> str:
        return self._captions.narration.caption

    @property
    def labels(self) -> dict:
        return labels.in_language(self._snapshot().context)

    def for_the_tv(self) -> dict:
        return self._told(caption=self.caption, example=self._captions.narration.example)

    def for_a_phone(self, *seats: str) -> dict:
        return self._told(**messages.for_seats(self._snapshot(), seats), asking=None)

    def for_the_simulator(self) -> dict:
        pixels = base64.b64encode(frame(self.display).tobytes()).decode()
        captions = list(self._captions.narration.lines)
        return self._told(frame=pixels, captions=captions, wired=PLAYERS[:9])

    def _told(self, **own) -> dict:
        return {**messages.for_everyone(self._snapshot()), "party": True, **own}

    def _snapshot(self) -> Snapshot:
        return Snapshot(self.state, self.display, self.box.library, (), ADDRESS)
