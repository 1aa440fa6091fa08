"""Modelled people, who play a whole evening at a human pace and write its script as they go."""

from random import Random

from pibuzz.core.units import SECOND
from tests.support.evening import Evening

NAMES = [
    *("Alice", "Hugo", "Emma", "Louis", "Chloé", "Paul", "Léa", "Tom", "Sarah", "Jules", "Nina"),
    *("Victor", "Clara", "Adam", "Julie", "Simon", "Laura", "Oscar", "Eva", "Martin", "Zoé", "Sam"),
]
_A_PARTY = "party; mind-phones; set page.enabled true; set page.buzzers true"


class Table:
    """One of `people` comes late between two games, and from four people up, another in a game.
    One leaves early, and the power fails once in a game and once between two."""

    def __init__(self, people, on_phones, seed=0, language="en"):
        self.on_phones, self.dice = on_phones, Random(f"{people} {on_phones} {seed}")
        self.seats = [f"p{number}" for number in range(1, people + 1)]
        self.skill = {seat: self.dice.uniform(1, 2) for seat in self.seats}
        self.late = self.seats[-2:] if people > 3 else self.seats[-1:]
        self.here = []
        opening = [f"set seed {seed}", f"set language '{language}'"]
        if on_phones:
            opening += _A_PARTY.split("; ")
        else:
            opening += (f"set players.{s}.name '{self._name(s)}'" for s in self.seats)
        self.script = ["edition 2", *opening]
        self.evening = Evening("; ".join(opening), teach="first", edition=2)
        self.lines = [*self.evening.lines]

    def play(self, minutes=120):
        self._gather(minutes)
        mishaps = {
            (1, "format"): lambda: self._arrive(self.late[0]),
            (2, "play"): self._lose_the_power,
            (3, "play"): lambda: self._arrive(self.late[-1]),
            (4, "format"): self._lose_the_power,
            (5, "format"): lambda: self._leave(self.seats[1]),
        }
        while (state := self.evening.state).stage != "finale":
            is_settled = not state.game or (state.game.turn > 1 and state.game.lets_people_move)
            if is_settled and (mishap := mishaps.pop((state.programme.played, state.stage), None)):
                mishap()
            else:
                self._do(self._next_steps())
            assert self.minutes < 2 * minutes, "the evening never ended"
        assert not mishaps
        self._do("wait 90")
        self._do(f"expect stars {' '.join(map(str, self.evening['stars']))}")
        return self

    @property
    def minutes(self):
        return self.evening.box.now / SECOND / 60

    def _do(self, steps):
        self.script += steps.split("; ")
        self.lines += self.evening.do(steps).lines

    def _name(self, seat):
        return NAMES[self.seats.index(seat)]

    def _host(self, button):
        return f"phone host {button} {self.evening['phase']}" if self.on_phones else f"tap {button}"

    def _gather(self, minutes):
        self._do(
            'phone host take "host"' if self.on_phones else "wait 5; tap menu; wait 3; tap yes"
        )
        for seat in self.seats:
            if seat not in self.late:
                self._arrive(seat)
        if self.on_phones:
            self._do(f"phone host evening {minutes} {' '.join(self.here)}")
        else:
            self._do("tap yes")
        while self.evening.state.setup.draft.minutes != minutes:
            self._do("wait 5; tap no")
        self._do(f"wait 8; {self._host('yes')}")

    def _arrive(self, seat):
        if seat in self.here:
            return
        self.here.append(seat)
        in_a_game = self.evening.state.in_play
        if self.on_phones:
            self._do(f'phone {seat} enter "{seat}" "{self._name(seat)}"')
            self._do(f"phone host admit {seat}" if in_a_game else "wait 2")
        else:
            self._do(
                f"tap menu; wait 2; tap {seat}; wait 3; tap yes" if in_a_game else f"tap {seat}"
            )
        self._do("wait 1")

    def _leave(self, seat):
        if len(self.seats) > 3:
            self.here.remove(seat)
            by_buttons = f"tap menu; down {seat}; wait 1.1; up {seat}; wait 3; tap yes"
            self._do(f"phone {seat} rest" if self.on_phones else by_buttons)

    def _lose_the_power(self):
        self._do("power-cut; wait 20")
        for seat in ("host", *self.here) if self.on_phones else ():
            self._do(f"phone {seat} here")
        self._do(f"{self._host('yes')}; wait 1")

    def _quickest(self, seats):
        return self.dice.choices(seats, [self.skill[seat] for seat in seats])[0]

    def _after(self, least, most):
        return f"wait {self.dice.uniform(least, most):.2f}"

    def _next_steps(self):
        evening = self.evening
        if evening["phase"] in ("format", "over"):
            return f"{self._after(40, 80)}; {self._host('yes')}"
        in_the_game = getattr(self, f"_in_{evening.game.rulebook.name}")
        return in_the_game(evening.game) or "wait 0.5"

    def _race(self, seats, least, most):
        """Now and then, a second hand lands just after the first."""
        first, second = self._quickest(seats), self._quickest(seats)
        if first == second or self.dice.random() < 0.7:
            return f"{self._after(least, most)}; tap {first}"
        gap = f"down {first}; wait {self.dice.uniform(0.002, 0.4):.4f}; tap {second}; up {first}"
        return f"{self._after(least, most)}; {gap}"

    def _verdict(self):
        return f"{self._after(5, 12)}; {self._host(self.dice.choice(['yes', 'yes', 'no']))}"

    def _in_check(self, game):
        match game.phase:
            case "theme":
                return f"wait {25 if game.turn == 1 else 10}; {self._host('yes')}"
            case "search":
                return self._race(game.still_in, 4, 20 if not game.out else 7)
            case "hint" if others := [p for p in game.present if p not in game.claimants]:
                return self._race(others, 3, 9)
            case "verdict":
                return self._verdict()

    def _in_textstory(self, game):
        match game.phase:
            case "ready":
                return f"wait {25 if game.turn == 1 else 8}; tap {game.owner}"
            case "compose" if game.on_phones:
                place = f"{self.dice.randint(1, 15)} {self.dice.randint(1, 11)} across"
                return f"{self._after(15, 28)}; phone {game.owner} lay {place}"
            case "perform" if self.dice.random() < 0.15:
                return "until result"
            case "compose" | "perform":
                return f"{self._after(20, 50)}; tap {game.owner}"
            case "finder":
                return self._race([p for p in game.present if p != game.owner], 2, 4)
            case "crossing" | "colour" | "shape" | "alike" | "both":
                return self._verdict()

    def _in_show(self, game):
        dice, waiting = self.dice, game.yet_to_answer
        pause = f"wait {9 / len(game.present):.2f}"
        match game.phase:
            case "pick":
                return f"wait 5; {self._host('yes')}"
            case "reveal" if game.due is None:
                return f"wait 5; {self._host('yes')}"
            case "open":
                return self._race(game.still_in, 4, 9)
            case "answer" if self.on_phones and self.evening.screen.no:
                return self._verdict()
            case "verdict":
                return self._verdict()
            case "guessing" if waiting:
                return f"{pause}; phone {waiting[0]} guess {dice.randint(1, 99)}"
            case "choosing" if waiting and not game.in_turn:
                move = "abcd"[dice.randrange(len(game.question.choices))]
                return f"{pause}; phone {waiting[0]} {move}"
            case "choosing" if game.up is not None:
                keen = [seat for seat in waiting if dice.random() < 0.3]
                return "; ".join((*(f"down {s}; wait 0.01; up {s}" for s in keen), "wait 2"))

    def _in_potato(self, game):
        match game.phase:
            case "unlit":
                return f"wait {22 if game.turn == 1 else 8}; tap {game.owner}"
            case "ticking" if game.passer and self.dice.random() < 0.04:
                return f"wait 1; {self._host('no')}"
            case "ticking":
                self._do(f"wait {self.dice.uniform(2, 8) / self.skill[game.owner]:.2f}")
                return f"tap {game.owner}" if self.evening["phase"] == "ticking" else None

    def _in_reflex(self, game):
        match game.phase:
            case "idle":
                return f"tap {game.present[0]}"
            case "steady":
                if self.dice.random() < 0.2:
                    self._do(f"wait 1; tap {self.dice.choice(game.present)}")
                return "until signal" if self.evening["phase"] == "steady" else None
            case "signal":
                return "; ".join(self._reactions(game.yet_to_slap))

    def _reactions(self, seats):
        times = {seat: self.dice.gauss(0.45, 0.06) - 0.1 * self.skill[seat] for seat in seats}
        last = 0
        for seat in sorted(seats, key=times.get):
            yield f"wait {times[seat] - last:.4f}; down {seat}"
            last = times[seat]
        yield from ("wait 0.1", *(f"up {seat}" for seat in seats), "wait 2")
