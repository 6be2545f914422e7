"""A trace with the indexes that let any step be shown at once. Each is built on first use."""

from array import array
from functools import cached_property
from itertools import accumulate

from webapp.core.board import Layer, heat_layer, marks_layer
from webapp.core.calls import Calls
from webapp.core.trace import BACKTRACK, VISIT, Trace


class Replay:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._exit = trace.maze.index(trace.maze.exit)

    @property
    def weight(self) -> int:
        """An upper bound on the bytes held once every index is built."""
        return 36 * len(self.trace.kinds) + 5 * len(self.trace.maze.walls) + 4096

    @cached_property
    def calls(self) -> Calls:
        return Calls(self.trace)

    @cached_property
    def marks(self) -> Layer:
        return marks_layer(self.calls)

    @cached_property
    def heat(self) -> Layer:
        return heat_layer(self.trace)

    @cached_property
    def line_steps(self) -> "array[int]":
        """Line by line, the step at which each event happens.

        An event is followed by the test for the exit, if it is a visit, and then by its looks.
        """
        lengths = (
            1 + (kind == VISIT) + len(self.looks_after(event))
            for event, kind in enumerate(self.trace.kinds[:-1])
        )
        return array("I", accumulate(lengths, initial=0))

    def looks_after(self, event: int) -> range:
        """The places in the order that the running call looks at before the next event."""
        trace, rank = self.trace, self.calls.rank
        kind = trace.kinds[event]
        if event == trace.last or kind not in (VISIT, BACKTRACK):
            return range(0)
        if kind == VISIT and trace.cells[event] == self._exit:
            return range(0)
        first = 0 if kind == VISIT else rank[event] + 1
        return range(first, 4 if trace.kinds[event + 1] == BACKTRACK else rank[event + 1] + 1)
