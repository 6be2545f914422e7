"""Where two runs on one maze first do different things."""

from itertools import zip_longest

from webapp.replay.trace import Trace


def first_difference(one: Trace, other: Trace) -> int | None:
    """The number of the first event that differs, or that only one of them has."""
    pairs = enumerate(zip_longest(one.listed(), other.listed()), start=1)
    return next((number for number, (ours, theirs) in pairs if ours != theirs), None)
