"""The top of the call stack at one step."""

from itertools import islice
from typing import NamedTuple

from webapp.core.maze import Cell, neighbour
from webapp.core.timeline import Snapshot, Timeline, obstacle
from webapp.core.trace import BACKTRACK, RETURN

CALL_STATES = {None: "waiting", BACKTRACK: "failed", RETURN: "succeeded"}


class Call(NamedTuple):
    step: int
    """The step at which the call was made."""
    depth: int
    cell: Cell
    state: str
    """running, or one of CALL_STATES."""
    tries: tuple[tuple[str, str], ...]
    """Each direction in order, with: untried, a look's reason, or the state of its call."""


def top_calls(timeline: Timeline, now: Snapshot, count: int) -> list[int]:
    """Up to `count` calls from the top down, led by the one that this step ends, if any."""
    calls = timeline.replay.calls
    ended = [calls.ended_by(now.event)] if now.action in ("backtrack", "return") else []
    return [*ended, *islice(calls.stack(now.event), count - len(ended))]


def describe(timeline: Timeline, now: Snapshot, call: int) -> Call:
    trace, calls = timeline.trace, timeline.replay.calls
    cell, running = trace.cell(call), call == calls.running(now.event)
    state = "running" if running else CALL_STATES[calls.ending(call, now.event)]
    known = {
        calls.rank[child]: CALL_STATES[calls.ending(child, now.event)]
        for child in calls.children(call, now.event)
    }
    if running and now.look:
        known[trace.order.index(now.look.direction)] = now.look.reason
    elif running and now.action == "overflow":
        known[calls.rank[now.event]] = "open"
    tried = 4 if state == "failed" and cell != trace.maze.exit else max(known, default=0)
    for rank in range(tried):
        if rank not in known:
            known[rank] = obstacle(trace.maze, neighbour(cell, trace.order[rank]))
    tries = tuple((letter, known.get(rank, "untried")) for rank, letter in enumerate(trace.order))
    return Call(timeline.step_of(call), trace.depths[call], cell, state, tries)
