"""Heavy work waits its turn, so that a few large requests do not slow the frames of a class.

Python's threads share one interpreter: twenty solves at once would each slow every other
request down. One at a time costs the others little, and finishes no later.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Lock, local

from flask import Flask, current_app, g
from werkzeug.exceptions import ServiceUnavailable

MAX_WAITING = 48
"""In each line. A worker has more threads than its two lines can hold."""


class Line:
    """First come, first served. A thread that has the turn may ask for it again."""

    def __init__(self) -> None:
        self._waiting: deque[Event] = deque()
        self._lock, self._mine = Lock(), local()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if getattr(self._mine, "has_turn", False):
            yield
            return
        called = Event()
        with self._lock:
            if len(self._waiting) > MAX_WAITING:
                raise ServiceUnavailable(retry_after=2)
            self._waiting.append(called)
            self._waiting[0].set()
        called.wait()
        self._mine.has_turn = True
        try:
            yield
        finally:
            self._mine.has_turn = False
            with self._lock:
                self._waiting.popleft()
                if self._waiting:
                    self._waiting[0].set()


def install(app: Flask) -> None:
    app.extensions["lines"] = {"heavy": Line(), "checks": Line()}
    app.teardown_request(lambda _: give_way())


def wait_for_turn() -> None:
    """The turn lasts until the answer has been made and compressed, or until `give_way`."""
    g.setdefault("turns", ExitStack()).enter_context(
        current_app.extensions["lines"]["heavy"].turn()
    )


def give_way() -> None:
    g.pop("turns", ExitStack()).close()


@contextmanager
def turn_to_check() -> Iterator[None]:
    """Checks have a line of their own, so that forty of them do not hold up a solve."""
    give_way()
    with current_app.extensions["lines"]["checks"].turn():
        yield
