"""Steps: a replay counted move by move or line by line, and a snapshot of any one of them."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from webapp.core.maze import OPPOSITE, Cell, Maze, neighbour
from webapp.core.messages import InputError
from webapp.core.replay import Replay
from webapp.core.trace import BACKTRACK, EVENT_NAMES, OVERFLOW, RETURN, VISIT


class Look(NamedTuple):
    """One look at a neighbour."""

    direction: str
    cell: Cell
    reason: str
    """outside, wall, marked or open."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    step: int
    event: int
    """The latest event of the trace."""
    action: str
    """What this step does: the event's name or, between events, "test" or "look"."""
    cell: Cell
    """The cell of the call that acts."""
    look: Look | None
    mouse: Cell
    facing: str
    visits: int
    backtracks: int
    depth: int


class Jumps(NamedTuple):
    """The steps that the debugger's buttons lead to; None where there is nowhere to go."""

    backtrack: int | None
    over: int | None
    out: int | None


def obstacle(maze: Maze, cell: Cell) -> str:
    """Why the mouse did not enter a cell that it looked at."""
    if not maze.holds(cell):
        return "outside"
    return "marked" if maze.is_floor(cell) else "wall"


class Timeline:
    def __init__(self, replay: Replay, by_line: bool = False) -> None:
        self.replay, self.trace, self.by_line = replay, replay.trace, by_line
        self.last = self.step_of(self.trace.last)

    def step_of(self, event: int) -> int:
        return self.replay.line_steps[event] if self.by_line else event

    def event_at(self, step: int) -> int:
        return bisect_right(self.replay.line_steps, step) - 1 if self.by_line else step

    def at(self, step: int) -> Snapshot:
        if not 0 <= step <= self.last:
            raise InputError(
                "There is no step %(step)s: this replay ends at step %(last)s.",
                step=step,
                last=self.last,
            )
        trace, calls = self.trace, self.replay.calls
        event = self.event_at(step)
        kind, depth = trace.kinds[event], trace.depths[event]
        mouse, facing = self._mouse(event)
        action, cell, look = EVENT_NAMES[kind], trace.cell(event), None
        if lines_since := step - self.step_of(event):
            action, cell = "test", trace.cell(calls.running(event))
            if looks_done := lines_since - (kind == VISIT):
                action, look = "look", self._look(event, cell, looks_done)
                facing = look.direction
        returns = len(trace.path_cells) - depth if kind == RETURN else 0
        # Each visit deepens the stack by one, and each backtrack or return undoes one.
        backtracks = (event - (kind == OVERFLOW) - depth) // 2 - returns
        visits = depth + backtracks + returns
        return Snapshot(step, event, action, cell, look, mouse, facing, visits, backtracks, depth)

    def jumps(self, now: Snapshot) -> Jumps:
        if now.step == self.last:
            return Jumps(None, None, None)
        following = now.event + 1
        calls_next = (
            self.step_of(following) == now.step + 1 and self.trace.kinds[following] == VISIT
        )
        backtrack = self.trace.kinds.find(BACKTRACK, following)
        running = self.replay.calls.running(now.event)
        return Jumps(
            backtrack=self.step_of(backtrack) if backtrack > 0 else None,
            over=self._end_of(following) if calls_next else now.step + 1,
            out=self._end_of(running) if running else None,
        )

    def depth_profile(self, points: int) -> list[int]:
        """The deepest stack around each of at most `points` evenly spaced steps."""
        count = min(points, self.last + 1)
        edges = [(self.last + 1) * point // count for point in range(count + 1)]
        return [
            max(self.trace.depths[self.event_at(start) : self.event_at(stop - 1) + 1])
            for start, stop in pairwise(edges)
        ]

    def _end_of(self, call: int) -> int:
        return self.step_of(self.replay.calls.end[call] or self.trace.last)

    def _look(self, event: int, cell: Cell, count: int) -> Look:
        looks = self.replay.looks_after(event)
        direction = self.trace.order[looks[count - 1]]
        seen = neighbour(cell, direction)
        enters = count == len(looks) and self.trace.kinds[event + 1] != BACKTRACK
        return Look(direction, seen, "open" if enters else obstacle(self.trace.maze, seen))

    def _mouse(self, event: int) -> tuple[Cell, str]:
        """Where the mouse is and which way it faces. It stays with the cheese once it has it."""
        trace, calls = self.trace, self.replay.calls
        if trace.kinds[event] == RETURN:
            event = trace.arrivals[0]
        direction = calls.direction(event) or trace.order[0]
        if trace.kinds[event] == BACKTRACK:
            direction = OPPOSITE[direction]
        return trace.cell(calls.running(event)), direction
