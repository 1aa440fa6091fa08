"""The menu's views that ask for two buttons in turn: to swap seats, or to change teams."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Joined, Refused, Text
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.people import identity, teams
from pibuzz.flow.setup import stages
from pibuzz.flow.state import BoxAnswer, BoxAnswers, BoxPrompt, BoxState


class TwoButtons(NamedTuple):
    key: str
    label: Text
    second: Text
    change: Callable[[BoxState, str, str, StepContext], BoxState]

    def ask(self, state: BoxState, ctx: StepContext) -> BoxState:
        ctx.say("Who? Press their button.")
        return state.having(Menu(self.key, taken_at=ctx.now))

    def view(self, state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
        def pressed(seat: str, step: StepContext) -> BoxState:
            step.hush()
            step.speak_all((step.button_name(seat), questions[len(menu.buttons) + 1]))
            return state.having(replace(menu, buttons=(*menu.buttons, seat)))

        def confirm(step: StepContext) -> BoxState:
            try:
                return stages.go_on(
                    self.change(state, menu.buttons[0], menu.buttons[1], step), step
                )
            except Refused as cause:
                step.speak(cause)
                return self.ask(state, step)

        questions = (Text("Who? Press their button."), self.second, Text("Press yes to confirm."))
        screen = Screen(title=self.label, text=questions[len(menu.buttons)])
        others = (seat for seat in PLAYERS if seat not in menu.buttons)
        answers: BoxAnswers = {s: Answer("", partial(pressed, s)) for s in others}
        if len(menu.buttons) == 2:
            screen = replace(screen, text=Joined(*map(ctx.button_name, menu.buttons), by="\n"))
            answers = {YES: Answer(Text("OK"), confirm)}
        leave = Answer(Text("Cancel"), partial(self.ask, state)) if menu.buttons else onward
        return Prompt(screen, answers | {NO: leave}, menu.buttons)


SWAP = TwoButtons("swap", Text("Swap seats"), Text("Now press their new button."), identity.swapped)
EXCHANGE = TwoButtons(
    "exchange", Text("Change partners"), Text("Who do they trade places with?"), teams.exchanged
)
CHANGE_TEAM = TwoButtons(
    "change_team", Text("Change team"), Text("Now press a button of the new team."), teams.moved
)
