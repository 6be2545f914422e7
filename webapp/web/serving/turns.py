"""Heavy work waits its turn, so that a few large requests do not slow the frames of a class.

Python's threads share one interpreter: twenty solves at once would each slow every other
request down. One at a time finishes no later, and it stands aside while lighter work is done.
"""

from collections import deque
from threading import Condition, Event, Lock
from time import monotonic

from flask import Flask, current_app, g
from werkzeug.exceptions import ServiceUnavailable

from webapp import pace

MAX_WAITING = 48
"""In each line."""
THREADS = 3 * MAX_WAITING + 32
"""More than the lines can hold, so that some are always free for frames."""
LIGHT, BRIEF, LONG = range(3)
_PATIENCE, _LONGEST_PAUSE = 3, 0.3
"""Work stands aside for at most three seconds to each that it has worked, so it always ends."""


class Line:
    """First come, first served."""

    def __init__(self, weight: int) -> None:
        self.weight = weight
        self._waiting: deque[Event] = deque()
        self._lock = Lock()

    def join(self) -> None:
        """Returns when the turn has come."""
        called = Event()
        with self._lock:
            if len(self._waiting) > MAX_WAITING:
                raise ServiceUnavailable(retry_after=2)
            self._waiting.append(called)
            self._waiting[0].set()
        called.wait()

    def leave(self) -> None:
        with self._lock:
            self._waiting.popleft()
            if self._waiting:
                self._waiting[0].set()


class Traffic:
    """The requests of one worker: how many of each weight are at work, and the lines."""

    def __init__(self) -> None:
        self.brief, self.long = Line(BRIEF), Line(LONG)
        self.checks = Line(LONG)
        """A line of their own, so that forty Checks do not hold up a solve."""
        self._working, self._changed = [0, 0, 0], Condition()

    def count(self, weight: int, change: int) -> None:
        with self._changed:
            self._working[weight] += change
            if not self._working[weight]:
                self._changed.notify_all()

    def let_pass(self, weight: int, seconds: float) -> None:
        """Wait until no lighter work is going on, but no longer than this."""
        with self._changed:
            self._changed.wait_for(lambda: not any(self._working[:weight]), seconds)


class Turn:
    """One request. It is light until it joins a line, and it is in one line at most."""

    def __init__(self, traffic: Traffic) -> None:
        self.traffic = traffic
        self.line: Line | None = None
        self._credit, self._since = 0.0, monotonic()
        traffic.count(LIGHT, 1)

    @property
    def weight(self) -> int:
        return self.line.weight if self.line else LIGHT

    def move_to(self, line: Line | None) -> None:
        self.end()
        self.line = None
        try:
            if line:
                line.join()
                self.line = line
        finally:
            self.traffic.count(self.weight, 1)
            self._since = monotonic()

    def end(self) -> None:
        self.traffic.count(self.weight, -1)
        if self.line:
            self.line.leave()

    def pause(self) -> None:
        if self.line:
            start = monotonic()
            self._credit = min(self._credit + _PATIENCE * (start - self._since), _LONGEST_PAUSE)
            self.traffic.let_pass(self.weight, self._credit)
            self._since = monotonic()
            self._credit -= self._since - start


def install(app: Flask) -> None:
    app.extensions["traffic"] = Traffic()
    app.before_request(_begin)
    app.teardown_request(_end)


def wait_for_turn(brief: bool = False) -> None:
    """The turn lasts until the answer has been made and compressed, or until `give_way`."""
    turn = _turn()
    line = turn.traffic.brief if brief else turn.traffic.long
    if turn.line not in (line, turn.traffic.long):
        turn.move_to(line)


def wait_to_check() -> None:
    turn = _turn()
    turn.move_to(turn.traffic.checks)


def give_way() -> None:
    _turn().move_to(None)


def _turn() -> Turn:
    if "turn" not in g:
        g.turn = Turn(current_app.extensions["traffic"])
        g.usual_pause = pace.pause.set(g.turn.pause)
    turn: Turn = g.turn
    return turn


def _begin() -> None:
    _turn()


def _end(_: BaseException | None) -> None:
    if turn := g.pop("turn", None):
        pace.pause.reset(g.usual_pause)
        turn.end()
