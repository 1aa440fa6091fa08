"""Puts each moment of the tour on a page, as each kind of viewer has it."""

from collections.abc import Iterable, Iterator

from pibuzz.core.buttons import PLAYERS
from tests.pages.stand import Stand
from tests.pages.tour import Moment

Shown = Iterator[tuple[str, list[str]]]  # the name of what the page now shows, and its faults
_WITH_EVERY_TAB = (
    *("setup-join", "check-second-theme", "check-verdict", "phones-format"),
    *("teams-theme", "hands-unseated"),
)
_WITH_THE_HOSTS_TAB = ("evening-choose", "evening-over", "evening-teams", "evening-done")
_ON_A_SHARED_PHONE = ("show-choices", "show-choices-reveal", "show-number")


def on_the_tv(stand: Stand, moments: Iterable[Moment]) -> Shown:
    for moment in moments:
        yield moment.name, stand.show(moment.labels, moment.for_the_tv())[0]


def on_a_phone(stand: Stand, moments: Iterable[Moment]) -> Shown:
    for moment in moments:
        state = moment.snapshot.state
        seat = state.people.seats.get(state.game and state.game.owner, "p1")
        viewers = {"player": moment.for_a_phone(seat, "host")}
        viewers["host"] = {**moment.for_a_phone("host"), "buzzers": False}
        if moment.name in ("setup-choose", "setup-join", "teams-theme"):
            viewers["newcomer"] = moment.for_a_phone()
        if moment.name.startswith("party-"):
            seats = sorted(state.phones.seen - {"host"}, key=PLAYERS.index)
            viewers |= {"guest": moment.for_a_phone("p3"), "late": moment.for_a_phone(seats[-2])}
        if moment.name.startswith(
            ("phones-", "hands-", "show-", "tour-", "evening-plan", "evening-winner")
        ):
            viewers["guest"] = moment.for_a_phone(seat)
        if moment.name in _ON_A_SHARED_PHONE:
            viewers["sharing"] = moment.for_a_phone("p1", "p2")
        if "rack" in viewers["player"]:
            viewers["borrower"] = moment.for_a_phone(seat, "p4")
        for viewer, told in viewers.items():
            yield f"{moment.name}-{viewer}", stand.show(moment.labels, told)[0]
            if viewer == "player":
                yield from _what_a_player_can_open(stand, moment, told)


def _what_a_player_can_open(stand: Stand, moment: Moment, told: dict) -> Shown:
    if told.get("rack", {}).get("movable"):
        for cell in ("7,7", "8,8"):
            yield f"{moment.name}-at-{cell}", stand.click(f"[data-cell='{cell}']")
    if moment.name in _WITH_THE_HOSTS_TAB:
        for tab in ("tab-standings", "tab-games", "tab-play"):
            if stand.page.locator(f"#{tab}").count():
                yield f"{moment.name}-{tab}", stand.click(f"#{tab}")
    if moment.name in _WITH_EVERY_TAB:
        tabs = stand.page.eval_on_selector_all("#tabs button", "(all) => all.map((b) => b.id)")
        for tab in tabs[1:]:
            yield f"{moment.name}-{tab}", stand.click(f"#{tab}")
        yield from _lists_of_seats(stand, moment)
        yield from _making_teams(stand, moment)
        for fold in ("#decks-fold summary", "#rules :nth-child(2) > summary"):
            stand.click(fold)
            yield f"{moment.name}-unfolded", stand.click("#tab-settings")
            stand.click(fold)
        stand.click(f"#{tabs[0]}")


def _lists_of_seats(stand: Stand, moment: Moment) -> Shown:
    stand.click("#tab-players")
    for fold in ("names-fold", "roster-fold", "free-fold"):
        if folded := not stand.page.locator(f"#{fold}[open]").count():
            stand.click(f"#{fold} > summary")
        stand.click("#person-p2")
        stand.page.eval_on_selector(f"#{fold}", "(node) => node.scrollIntoView()")
        yield f"{moment.name}-tab-{fold}", stand.faults()
        stand.click("#person-p2")
        if folded:
            stand.click(f"#{fold} > summary")


def _making_teams(stand: Stand, moment: Moment) -> Shown:
    stand.click("#tab-games")
    for format in ("teams", "pairs"):
        if stand.page.locator(f"#format-{format}").count():
            stand.click(f"#format-{format}")
            stand.click(".team-card .named")
            stand.page.eval_on_selector("#team-count", "(node) => node.parentNode.scrollIntoView()")
            yield f"{moment.name}-tab-{format}", stand.faults()
