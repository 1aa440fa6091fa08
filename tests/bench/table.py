from dataclasses import dataclass, replace
from statistics import median

HEADER = ("Measure", "pibuzz", "Recipe", "Floor", "Recipe ÷ pibuzz", "pibuzz ÷ floor", "Target")
NOTE = """(m) Modelled: lgpio's debouncing is reproduced in Python, since mock pins have none.
Also modelled throughout: the buttons' edges, the 93 ms I2C frame and the 200 ms sync."""


@dataclass(frozen=True)
class Row:
    measure: str
    unit: str
    ours: float
    recipe: float | None = None
    floor: float | None = None
    at_most: float | None = None
    at_least: float | None = None
    modelled: bool = False  # the recipe's figure rests on a model of lgpio's debouncing
    ours_modelled: bool = False  # and so does this ratio to it
    misses: str = ""  # of several runs

    @property
    def met(self):
        if self.at_most is not None:
            return self.ours <= self.at_most
        return None if self.at_least is None else self.ours >= self.at_least

    def cells(self):
        def amount(value):
            return "" if value is None else f"{float(f'{value:.3g}'):g} {self.unit}".strip()

        def ratio(above, below):
            return f"{above / below:.3g}" if above and below else ""

        target = ""
        if self.met is not None:
            bound = (
                f"≥ {amount(self.at_least)}"
                if self.at_most is None
                else f"≤ {amount(self.at_most)}"
            )
            target = f"{bound}: {'met' if self.met else 'MISSED'}{self.misses}"
        recipe = amount(self.recipe) + " (m)" * self.modelled
        ratios = ratio(self.recipe, self.ours), ratio(self.ours, self.floor)
        ours = amount(self.ours) + " (m)" * self.ours_modelled
        return self.measure, ours, recipe, amount(self.floor), *ratios, target


def median_of(runs):
    """One row for the same measure in several runs, with how many of them missed its target."""

    def middle(values):
        return None if None in values else median(values)

    missed = sum(run.met is False for run in runs)
    return replace(
        runs[0],
        **{who: middle([getattr(run, who) for run in runs]) for who in ("ours", "recipe", "floor")},
        misses=f" ({missed} of {len(runs)} runs missed)" * (len(runs) > 1),
    )


def print_table(rows, header=HEADER, note=NOTE):
    """A shorter header leaves out the columns between its last two."""
    lines = [header, *((*row.cells()[: len(header) - 1], row.cells()[-1]) for row in rows)]
    widths = [max(len(line[column]) for line in lines) for column in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |")
    print(f"\n{note}")


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
