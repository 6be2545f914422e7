"""The stack or the frontier. Each row is a part of its own: a frame holds those that change."""

from functools import lru_cache
from gettext import NullTranslations
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from webapp.maze.directions import Cell
from webapp.replay.nodes import Frontier
from webapp.replay.timeline import Snapshot, Timeline
from webapp.replay.trace import CALLS, QUEUE, VISIT
from webapp.web.serving.language import catalog
from webapp.web.views.macros import macros

ROWS = 9
_PAST_EVERY_CELL = 100_000


class Row(NamedTuple):
    number: int
    step: int
    """The step at which the call was made, or the cell added."""
    cell: Cell | None
    title: str
    state: str


class StackPane:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._trace, self._nodes = timeline, timeline.trace, timeline.replay.nodes
        self._catalog, self._macros = catalog(), macros("stack")
        self._settled: dict[int, str] = {}

    def at(self, now: Snapshot) -> dict[str, str]:
        """`row` and a number for each row in sight, the highest on top; and what is `below`."""
        if isinstance(self._nodes, Frontier):
            rows, hidden = self._frontier(self._nodes, now)
        else:
            rows, hidden = self._calls(now)
        if not rows:
            return {"below": self._macros.empty(self._trace.memory)}
        return rows | {"below": self._macros.below(self._label(), hidden) if hidden else ""}

    def _label(self) -> str:
        label: str = _words(self._catalog, "more_label", self._trace.memory)
        return label

    def _calls(self, now: Snapshot) -> tuple[dict[str, str], int]:
        rows, nodes = {}, self._nodes
        if now.action == "reject" and not self._trace.details:
            row = Row(now.depth + 1, now.step, now.cell, f"visit{now.cell}", "rejected")
            why = _words(self._catalog, "rejection", now.reason)
            rows[f"row{row.number}"] = self._macros.row(row, why)
        calls = list(islice(nodes.ancestry(now.ended or now.running), ROWS - len(rows)))
        for call, callee in zip(calls, [0, *calls], strict=False):
            # A call that waits on the same callee looks the same, however many steps go by.
            waits = call < now.running
            html = (waits and self._settled.get(callee)) or self._call(call, now)
            if waits:
                self._settled[callee] = html
            rows[f"row{nodes.depth[call]}"] = html
        return rows, nodes.depth[calls[-1]] - 1 if calls else 0

    def _call(self, call: int, now: Snapshot) -> str:
        trace, nodes = self._trace, self._nodes
        born, state = nodes.born[call], nodes.state(call, now.at)
        if details := trace.details:
            moves = trace.on_board and trace.kinds[born] == VISIT
            row = Row(
                nodes.depth[call],
                self._timeline.step_of(born),
                trace.cell(born) if moves else None,
                details.titles.get(born, ""),
                state,
            )
            result = details.results.get(born) if nodes.done[call] <= now.at else None
            frame: str = self._macros.frame(
                row,
                result,
                details.variables_at(born, now.through),
                _words(self._catalog, "frame_words", state),
            )
            return frame
        cell, recursive = trace.cell(born), trace.memory == CALLS
        found = self._timeline.replay.tries(call, now.at) if trace.ways else {}
        tries = tuple((way, found.get(way, "untried")) for way in trace.ways)
        returns = "" if not recursive else "nothing" if trace.counts_paths else "truth"
        title = f"visit{cell}" if recursive else str(cell)
        row = Row(nodes.depth[call], self._timeline.step_of(born), cell, title, state)
        html: str = self._macros.row(row, _words(self._catalog, "progress", tries, state, returns))
        return html

    def _frontier(self, frontier: Frontier, now: Snapshot) -> tuple[dict[str, str], int]:
        rows, trace = {}, self._trace
        for place, node in enumerate(islice(frontier.waiting(now.at), ROWS)):
            number = _PAST_EVERY_CELL - node if trace.memory == QUEUE else node
            key = -node if place == 0 else node
            if key not in self._settled:
                born, parent = frontier.born[node], frontier.parent[node]
                row = Row(number, self._timeline.step_of(born), trace.cell(born), "", "queued")
                origin = trace.cell(frontier.born[parent]) if parent else None
                self._settled[key] = self._macros.waiting(row, origin, place == 0)
            rows[f"row{number}"] = self._settled[key]
        return rows, frontier.size(now.at) - len(rows)


@lru_cache(maxsize=2048)
def _words(language: NullTranslations, macro: str, *values: object) -> Markup:
    """A part of a row that has words. `language` is here as part of the cache's key."""
    return Markup(getattr(macros("stack"), macro)(*values))
