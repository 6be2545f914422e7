"""Who called whom: an index that finds any part of the stack without replaying the trace."""

from array import array
from collections.abc import Iterator

from webapp.core.maze import DIRECTIONS
from webapp.core.trace import OVERFLOW, START, VISIT, Trace

NO_RANK = 4
_BEGINS_CALL = bytes(kind in (START, VISIT, OVERFLOW) for kind in range(256))


class Calls:
    """A call is named by the position of its visit event. 0 names no call."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        size = len(trace.kinds)
        self.caller = caller = array("I", bytes(4 * size))
        """For each event, the call that made the call which the event begins or ends."""
        self.end = end = array("I", bytes(4 * size))
        """For each call, the event that ends it, or 0 if the trace stops first."""
        self.rank = rank = bytearray([NO_RANK]) * size
        """For each event, the place in the order of the direction that led to its call."""

        cells, rank_of, top = trace.cells, _ranks_by_offset(trace), 0
        for event, begins_call in enumerate(trace.kinds.translate(_BEGINS_CALL)):
            if begins_call:
                caller[event] = top
                rank[event] = rank_of[cells[event] - cells[top]]
                top = event
            else:
                end[top] = event
                rank[event] = rank[top]
                top = caller[event] = caller[top]

    def running(self, event: int) -> int:
        """The call on top of the stack after `event`."""
        return event if self.trace.kinds[event] == VISIT else self.caller[event]

    def stack(self, event: int) -> Iterator[int]:
        """The calls on the stack after `event`, from the top down."""
        call = self.running(event)
        while call:
            yield call
            call = self.caller[call]

    def children(self, call: int, event: int) -> list[int]:
        """The calls that `call` has made up to `event`."""
        children, child = [], call + 1
        while child <= event and self.trace.kinds[child] == VISIT:
            children.append(child)
            child = (self.end[child] or event) + 1
        return children

    def ending(self, call: int, event: int) -> int | None:
        """BACKTRACK or RETURN if `call` has ended by `event`."""
        return self.trace.kinds[self.end[call]] if 0 < self.end[call] <= event else None

    def ended_by(self, event: int) -> int:
        """The call that a backtrack or return event ends."""
        return self.children(self.caller[event], event)[-1]

    def direction(self, event: int) -> str | None:
        """The direction from the caller's cell to the cell of `event`."""
        rank = self.rank[event]
        return None if rank == NO_RANK else self.trace.order[rank]


def _ranks_by_offset(trace: Trace) -> dict[int, int]:
    ranks = {0: NO_RANK}
    # Down and up come last: in a maze of one column they are the ones that move by 1.
    for letter in "RLDU":
        down, right = DIRECTIONS[letter]
        ranks[down * trace.maze.cols + right] = trace.order.index(letter)
    return ranks
