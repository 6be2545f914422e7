"""Heavy work waits its turn, so that a few large requests do not slow the frames of a class.

Python's threads share one interpreter: twenty solves at once would each slow every other
request down. One at a time costs the others little, and finishes no later.
"""

from bisect import insort
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Lock, local

from flask import Flask, current_app, g
from werkzeug.exceptions import ServiceUnavailable

MAX_WAITING = 48
"""In each line. A worker has more threads than its two lines can hold."""


class Line:
    """First come, first served, but brief work before long. Who has the turn may ask again."""

    def __init__(self) -> None:
        self._waiting: list[tuple[bool, Event]] = []
        self._lock, self._mine = Lock(), local()

    @contextmanager
    def turn(self, brief: bool = False) -> Iterator[None]:
        if getattr(self._mine, "has_turn", False):
            yield
            return
        called = Event()
        with self._lock:
            if len(self._waiting) > MAX_WAITING:
                raise ServiceUnavailable(retry_after=2)
            # The first in line has the turn already.
            behind = min(1, len(self._waiting))
            insort(self._waiting, (brief, called), lo=behind, key=lambda each: not each[0])
            self._waiting[0][1].set()
        called.wait()
        self._mine.has_turn = True
        try:
            yield
        finally:
            self._mine.has_turn = False
            with self._lock:
                del self._waiting[0]
                if self._waiting:
                    self._waiting[0][1].set()


def install(app: Flask) -> None:
    app.extensions["lines"] = {"heavy": Line(), "checks": Line()}
    app.teardown_request(lambda _: give_way())


def wait_for_turn(brief: bool = False) -> None:
    """The turn lasts until the answer has been made and compressed, or until `give_way`."""
    g.setdefault("turns", ExitStack()).enter_context(
        current_app.extensions["lines"]["heavy"].turn(brief)
    )


def give_way() -> None:
    g.pop("turns", ExitStack()).close()


@contextmanager
def turn_to_check() -> Iterator[None]:
    """Checks have a line of their own, so that forty of them do not hold up a solve."""
    give_way()
    with current_app.extensions["lines"]["checks"].turn():
        yield
