"""The recursion tree around the running call, folded to a size that can be read."""

from collections import deque
from itertools import islice
from typing import NamedTuple

from webapp.core.calls import Calls
from webapp.core.maze import Cell
from webapp.core.stack import CALL_STATES
from webapp.core.timeline import Snapshot, Timeline

COLUMNS = 9
ROWS = 8
_ANCESTORS = 6
"""Fewer than COLUMNS, to leave room for the branches that the running call has given up."""


class Node(NamedTuple):
    step: int
    cell: Cell
    state: str
    column: int
    row: int
    parent_row: int | None
    folded: int
    """How many calls under this one are not shown."""


class Tree(NamedTuple):
    nodes: list[Node]
    above: int
    """How many calls on the stack come before the first node."""


def tree_window(timeline: Timeline, now: Snapshot) -> Tree:
    if now.event == 0:
        return Tree([], 0)
    trace, calls = timeline.trace, timeline.replay.calls
    reach = COLUMNS if now.depth <= COLUMNS else _ANCESTORS
    spine = list(islice(calls.stack(now.event), reach)) or [1]
    shown = _unfold(calls, spine, now.event)
    running = calls.running(now.event)
    nodes: list[Node] = []

    def place(call: int, column: int, row: int, parent_row: int | None) -> int:
        """Lay out a subtree from `row` down, and give the first row left free."""
        ending = calls.ending(call, now.event)
        state = "running" if call == running else CALL_STATES[ending]
        folded = 0 if call in shown else (calls.end[call] - call) // 2
        step = timeline.step_of(call)
        nodes.append(Node(step, trace.cell(call), state, column, row, parent_row, folded))
        free = row
        for child in shown.get(call, []):
            free = place(child, column + 1, free, row)
        return max(free, row + 1)

    place(spine[-1], 0, 0, None)
    return Tree(nodes, trace.depths[spine[-1]] - 1)


def _unfold(calls: Calls, spine: list[int], event: int) -> dict[int, list[int]]:
    """The children to draw: all of the spine's, then the nearest others that still fit."""
    last_depth = calls.trace.depths[spine[-1]] + COLUMNS - 1
    shown = {call: calls.children(call, event) for call in spine}
    rows = 1 + sum(max(len(children) - 1, 0) for children in shown.values())
    waiting = deque(child for call in spine for child in shown[call][::-1] if child not in shown)
    while waiting:
        call = waiting.popleft()
        children = calls.children(call, event)
        extra = max(len(children) - 1, 0)
        if calls.trace.depths[call] < last_depth and (not extra or rows + extra <= ROWS):
            shown[call] = children
            rows += extra
            waiting.extend(children)
    return shown
