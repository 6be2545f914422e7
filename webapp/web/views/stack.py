"""The stack or the frontier. Each row is a part of its own: a frame holds those that change."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from webapp.maze.directions import Cell
from webapp.replay.details import Details
from webapp.replay.nodes import Frontier
from webapp.replay.timeline import Snapshot, Timeline
from webapp.replay.trace import CALLS, QUEUE, VISIT
from webapp.web.serving.language import catalog
from webapp.web.views.macros import macros, stencil

ROWS = 9
_PAST_EVERY_CELL = 100_000

Part = tuple[str, str]
"""An id, and its HTML."""


class Row(NamedTuple):
    """A call of a student's program."""

    number: int
    step: int
    """The step at which the call was made."""
    cell: Cell | None
    title: str
    state: str


class StackPane:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._trace, self._nodes = timeline, timeline.trace, timeline.replay.nodes
        self._stencil = partial(stencil, catalog(), "stack")
        self._settled: dict[int, Part] = {}
        """Rows that look the same however many steps go by."""
        self._under: dict[int, list[Part]] = {}
        trace = self._trace
        recursive = trace.memory == CALLS
        self._returns = "" if not recursive else "nothing" if trace.counts_paths else "truth"

    def at(self, now: Snapshot) -> dict[str, str]:
        """`row` and a number for each row in sight, the highest on top; and what is `below`."""
        if isinstance(self._nodes, Frontier):
            rows, hidden = self._frontier(self._nodes, now)
        else:
            rows, hidden = self._calls(now)
        if not rows:
            return {"below": self._stencil("empty", self._trace.memory)}
        below = self._stencil("below", self._trace.memory) % f"{hidden:,}" if hidden else ""
        return dict(rows, below=below)

    def _blanks(self, number: int, at: int) -> dict[str, object]:
        row, col = self._trace.cell(at)
        return {"number": number, "step": self._timeline.step_of(at), "row": row, "col": col}

    def _calls(self, now: Snapshot) -> tuple[list[Part], int]:
        rows = []
        if now.action == "reject" and not self._trace.details:
            html = self._stencil("rejected", now.reason) % self._blanks(now.depth + 1, now.at)
            rows.append((f"row{now.depth + 1}", html))
        elif now.ended:
            rows.append(self._call(now.ended, now))
        hidden = max(now.depth + len(rows) - ROWS, 0)
        if now.running:
            rows += self._call(now.running, now), *self._callers(now.running, now)
        return rows[:ROWS], hidden

    def _callers(self, top: int, now: Snapshot) -> list[Part]:
        """The rows under a call. Each looks the same for as long as it waits on the same callee."""
        rows: list[Part] = []
        callee, settled = top, self._settled
        while len(rows) < ROWS - 1 and (call := self._nodes.parent[callee]):
            if callee in self._under:
                rows += self._under[callee]
                break
            rows.append(settled.get(callee) or settled.setdefault(callee, self._call(call, now)))
            callee = call
        self._under[top] = rows = rows[: ROWS - 1]
        return rows

    def _call(self, call: int, now: Snapshot) -> Part:
        trace, nodes = self._trace, self._nodes
        depth, state = nodes.depth[call], nodes.state(call, now.at)
        if trace.details:
            return f"row{depth}", self._frame(trace.details, call, state, now)
        found = self._timeline.replay.tries(call, now.at) if trace.ways else {}
        shape = state, trace.ways, tuple(found.items()), self._returns
        return f"row{depth}", self._stencil("call", *shape) % self._blanks(depth, nodes.born[call])

    def _frame(self, details: Details, call: int, state: str, now: Snapshot) -> str:
        trace, nodes, born = self._trace, self._nodes, self._nodes.born[call]
        moves = trace.on_board and trace.kinds[born] == VISIT
        row = Row(
            nodes.depth[call],
            self._timeline.step_of(born),
            trace.cell(born) if moves else None,
            details.titles.get(born, ""),
            state,
        )
        result = details.results.get(born) if nodes.done[call] <= now.at else None
        variables = details.variables_at(born, now.through)
        words = Markup(self._stencil("frame_words", state))
        html: str = macros("stack").frame(row, result, variables, words)
        return html

    def _frontier(self, frontier: Frontier, now: Snapshot) -> tuple[list[Part], int]:
        rows, trace = [], self._trace
        for place, node in enumerate(islice(frontier.waiting(now.at), ROWS)):
            key = -node if place == 0 else node
            if key not in self._settled:
                number = _PAST_EVERY_CELL - node if trace.memory == QUEUE else node
                blanks, parent = self._blanks(number, frontier.born[node]), frontier.parent[node]
                blanks["origin"] = trace.cell(frontier.born[parent])
                html = self._stencil("waiting", not parent, place == 0) % blanks
                self._settled[key] = f"row{number}", html
            rows.append(self._settled[key])
        return rows, now.waiting - len(rows)
