"""A replay counted move by move or line by line, and a snapshot of any one step."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from webapp.maze.directions import OPPOSITE, Cell
from webapp.messages import InputError
from webapp.replay import trace as kinds
from webapp.replay.nodes import NEVER, Calls, Frontier
from webapp.replay.replay import Replay

_PART_OF_A_VISIT = kinds.TEST, kinds.ARRIVE, kinds.MARK, kinds.LINE, kinds.CALL, kinds.END
_LONGEST_VISIT = 24
_MOVES = kinds.VISIT, kinds.BACKTRACK


class Snapshot(NamedTuple):
    step: int
    """As this timeline counts."""
    at: int
    """The step of the trace."""
    through: int
    """The last step of the trace whose work is shown. A visit takes in its test and its mark."""
    event: int
    """How many events there have been."""
    action: str
    reason: str | None
    """What a look saw, or why a call was rejected: outside, wall, marked or open."""
    cell: Cell
    """The cell that the step is about."""
    way: str | None
    """The direction to that cell, from the mouse or from the cell that led to it."""
    mouse: Cell
    facing: str
    running: int
    ended: int
    """The call that this step ends, or 0."""
    visits: int
    backtracks: int
    rejects: int
    depth: int
    waiting: int
    """The size of the frontier."""
    paths: int


class Jumps(NamedTuple):
    """The steps that the debugger's buttons lead to; None where there is nowhere to go."""

    backtrack: int | None
    over: int | None
    out: int | None


class Timeline:
    def __init__(self, replay: Replay, by_line: bool = False) -> None:
        self.replay, self.trace, self.by_line = replay, replay.trace, by_line
        trace = self.trace
        self._steps: Sequence[int] = range(len(trace.kinds)) if by_line else trace.events
        self.last = len(self._steps) - 1

    def step_of(self, at: int) -> int:
        """The step that shows, or has just shown, a step of the trace."""
        return bisect_right(self._steps, at) - 1

    def step_of_event(self, event: int) -> int:
        return self.step_of(self.trace.events[min(event, len(self.trace.events) - 1)])

    def at(self, step: int) -> Snapshot:
        if not 0 <= step <= self.last:
            raise InputError(
                "There is no step %(step)s: this replay ends at step %(last)s.",
                step=step,
                last=self.last,
            )
        trace, replay, nodes = self.trace, self.replay, self.replay.nodes
        at = self._steps[step]
        through, running = self._through(at), nodes.running(at)
        ended = nodes.ended_at(at) if isinstance(nodes, Calls) else 0
        mouse, facing = self._mouse(at, running, ended)
        kind = trace.kinds[at]
        if kind in (kinds.VISIT, kinds.TAKE) or ended:
            way = replay.way_into(ended or running)
        else:
            way = replay.way(mouse, trace.spots[at])
        return Snapshot(
            step=step,
            at=at,
            through=through,
            event=bisect_right(trace.events, at) - 1,
            action=kinds.ACTIONS[kind],
            reason=kinds.REASONS.get(kind),
            cell=trace.cell(at),
            way=way,
            mouse=trace.maze.cell_at(mouse),
            facing=way if way and (kind in kinds.REASONS or kind == kinds.ADD) else facing,
            running=running,
            ended=ended,
            visits=replay.count(kinds.VISIT, at) + replay.count(kinds.TAKE, at),
            backtracks=replay.count(kinds.BACKTRACK, at),
            rejects=sum(replay.count(each, at) for each in kinds.REJECTS) if trace.rejects else 0,
            depth=nodes.depth[running],
            waiting=nodes.size(at) if isinstance(nodes, Frontier) else 0,
            paths=bisect_right(trace.arrivals, through),
        )

    def jumps(self, now: Snapshot) -> Jumps:
        """Over and out both lead to the step at which the caller has control again."""
        if now.step == self.last:
            return Jumps(None, None, None)
        nodes = self.replay.nodes
        found = self.trace.kinds.find(kinds.BACKTRACK, now.at + 1)
        backtrack = self.step_of(found) if found > 0 else None
        if self.trace.memory != kinds.CALLS:
            return Jumps(backtrack, None, None)
        following = self._steps[now.step + 1]
        callee = nodes.newest(following)
        return Jumps(
            backtrack,
            over=self._end_of(callee) if nodes.born[callee] == following else now.step + 1,
            out=self._end_of(now.running) if now.running else None,
        )

    def depth_profile(self, points: int) -> list[int]:
        """The greatest depth around each of at most `points` evenly spaced steps."""
        nodes, count = self.replay.nodes, min(points, self.last + 1)
        edges = [(self.last + 1) * point // count for point in range(count + 1)]
        spans = ((self._steps[start], self._steps[stop - 1]) for start, stop in pairwise(edges))
        return [max(map(nodes.depth.__getitem__, nodes.run_during(*span))) for span in spans]

    def _end_of(self, call: int) -> int:
        end = self.replay.nodes.done[call]
        return self.last if end == NEVER else min(bisect_left(self._steps, end), self.last)

    def _through(self, at: int) -> int:
        trace, through = self.trace, at
        if self.by_line:
            return at
        if at == self._steps[-1]:
            return len(trace.kinds) - 1
        if trace.kinds[at] in (kinds.VISIT, kinds.TAKE):
            for later, kind in enumerate(trace.kinds[at + 1 : at + _LONGEST_VISIT], at + 1):
                if kind not in _PART_OF_A_VISIT:
                    break
                if kind in (kinds.ARRIVE, kinds.MARK):
                    through = later
        return through

    def _mouse(self, at: int, running: int, ended: int) -> tuple[int, str]:
        """The mouse's spot and heading. It stays with the cheese while success is passed back."""
        trace, replay, nodes = self.trace, self.replay, self.replay.nodes
        ahead = trace.ways[0] if trace.ways else "R"
        if replay.count(kinds.RETURN, at) and (arrivals := bisect_right(trace.arrivals, at)):
            arrival = trace.arrivals[arrivals - 1]
            if all(replay.count(k, at) == replay.count(k, arrival) for k in _MOVES):
                running, ended = nodes.running(arrival), 0
        mover = nodes.mover[running] if isinstance(nodes, Calls) else running
        if trace.kinds[at] == kinds.BACKTRACK:
            heading = OPPOSITE[replay.way_into(ended) or ahead]
        else:
            heading = replay.way_into(mover) or ahead
        if mover:
            return nodes.spot(mover), heading
        # Nothing on the stack holds the mouse: it is where a loop last took it, or at the entrance.
        taken = trace.kinds.rfind(kinds.TAKE, 0, at + 1)
        return trace.spots[max(taken, 0)], heading
