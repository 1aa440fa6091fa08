from dataclasses import dataclass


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
            target = f"{bound}: {'met' if self.met else 'MISSED'}"
        recipe = amount(self.recipe) + " (m)" * self.modelled
        ratios = ratio(self.recipe, self.ours), ratio(self.ours, self.floor)
        return self.measure, amount(self.ours), recipe, amount(self.floor), *ratios, target


def print_table(rows):
    header = ("Measure", "pibuzz", "Recipe", "Floor", "Recipe ÷ pibuzz", "pibuzz ÷ floor", "Target")
    lines = [header, *(row.cells() for row in rows)]
    widths = [max(len(line[column]) for line in lines) for column in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |")
    print("\n(m) Modelled: lgpio's debouncing is reproduced in Python, since mock pins have none.")
    print("Also modelled throughout: the buttons' edges, the 93 ms I2C frame and the 200 ms sync.")


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
