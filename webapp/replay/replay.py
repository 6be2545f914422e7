"""A trace with the indexes that let any step be shown at once. Each is built on first use."""

from collections.abc import Iterator
from itertools import accumulate

from webapp.lazy import lazy
from webapp.maze.directions import DIRECTIONS
from webapp.maze.shortest import offset
from webapp.replay.board import Layer, heat_layer, marks_layer
from webapp.replay.nodes import Calls, Frontier, Nodes
from webapp.replay.trace import REASONS, VISIT, Trace

_BLOCK = 2048


class Replay:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._ways = {offset(trace.maze, way): way for way in DIRECTIONS}
        self._totals: dict[int, list[int]] = {}

    @lazy
    def weight(self) -> int:
        """An upper bound on the bytes held once every index is built."""
        trace = self.trace
        details = trace.details.weight if trace.details else 0
        nodes = trace.visits + (len(trace.details.titles) if trace.details else 0)
        arrays = 6 * len(trace.kinds) + 4 * len(trace.events) + 72 * nodes
        return arrays + details + 9 * len(trace.maze.walls) + 8192

    @lazy
    def nodes(self) -> Nodes:
        return Frontier(self.trace) if self.trace.has_frontier else Calls(self.trace)

    @lazy
    def marks(self) -> Layer:
        return marks_layer(self.trace)

    @lazy
    def heat(self) -> Layer:
        return heat_layer(self.trace)

    def indexed(self) -> "Replay":
        """Build now the indexes that every view needs."""
        _ = self.nodes, self.marks, self.trace.arrivals
        return self

    def count(self, kind: int, step: int) -> int:
        """How many steps of this kind there are, up to `step`."""
        kinds = self.trace.kinds
        if kind not in self._totals:
            blocks = (kinds.count(kind, at, at + _BLOCK) for at in range(0, len(kinds), _BLOCK))
            self._totals[kind] = list(accumulate(blocks, initial=0))
        totals, block = self._totals[kind], step // _BLOCK
        if totals[block] == totals[block + 1]:
            return totals[block]
        return totals[block] + kinds.count(kind, block * _BLOCK, step + 1)

    def way(self, start: int, stop: int) -> str | None:
        """The direction from one spot to another, if they are neighbours."""
        return self._ways.get(stop - start)

    def way_into(self, node: int) -> str | None:
        """The direction from the cell of a node's parent to its own."""
        parent = self.nodes.origin(node)
        return self.way(self.nodes.spot(parent), self.nodes.spot(node)) if parent else None

    def tries(self, call: int, step: int) -> dict[str, str]:
        """By direction, what a call has found by `step`: a look's reason, or its callee's state."""
        trace, nodes, found = self.trace, self.nodes, {}
        here, at, stop = nodes.spot(call), nodes.born[call] + 1, min(step, nodes.done[call])
        while at <= stop:
            kind, way = trace.kinds[at], self.way(here, trace.spots[at])
            if kind == VISIT and way:
                callee = nodes.newest(at)
                found[way] = nodes.state(callee, step).replace("running", "waiting")
                at = nodes.done[callee]
            elif kind in REASONS and way:
                found[way] = REASONS[kind]
            at += 1
        return found

    def paths(self) -> Iterator[list[str]]:
        """The directions of each path found. One list serves them all: copy it to keep it."""
        nodes = self.nodes
        shared: list[int] = []
        ways: list[str] = []
        for arrival in self.trace.arrivals:
            # Paths share their beginnings, so only the part that is new is walked.
            new, node = [], nodes.running(arrival)
            while node and shared[nodes.depth[node] - 1 : nodes.depth[node]] != [node]:
                new.append(node)
                node = nodes.parent[node]
            del shared[nodes.depth[node] :], ways[max(nodes.depth[node] - 1, 0) :]
            shared += reversed(new)
            ways += filter(None, map(self.way_into, reversed(new)))
            yield ways
