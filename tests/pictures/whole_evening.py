"""The six friends play an evening through, so that its stars and awards are earned."""

from tests.evenings.table import Table
from tests.pictures.party import SEATS, Party

MINUTES = 90
SEED = 1


class _Friends(Table):
    """Nobody is late, and the power never fails."""

    def __init__(self, party: Party) -> None:
        super().__init__(len(SEATS), on_phones=False, seed=SEED)
        self.evening, self.late = party, []

    def reach_the_finale(self) -> None:
        self._gather(MINUTES)
        while self.evening["phase"] != "finale":
            self._do(self._next_steps())


def after_the_finale(language: str) -> Party:
    _Friends(party := Party(language)).reach_the_finale()
    assert len(set(party["stars"][:4])) == 4, "The podium needs three steps: take another seed"
    return party.do("wait 90")
