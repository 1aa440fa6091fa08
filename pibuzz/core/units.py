"""Time is whole microseconds, so that equal instants compare equal."""

MS = 1_000
SECOND = 1_000_000


def seconds(amount: float) -> int:
    return round(amount * SECOND)


def earliest(*times: int | None) -> int | None:
    return min((time for time in times if time is not None), default=None)
