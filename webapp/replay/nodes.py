"""Who led to whom: an index that finds any part of the stack or the frontier without replaying.

A node is a call, or a cell of a frontier. Nodes are numbered from 1 as they appear; 0 is none.
"""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from webapp.pace import paced
from webapp.replay.trace import ADD, BACKTRACK, CALL, END, QUEUE, RETURN, TAKE, VISIT, Trace

NEVER = 2**32 - 1


class Nodes(ABC):
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.born = array("I", [0])
        """The step at which each node appears."""
        self.done = array("I", [NEVER])
        """The step at which a call ends, or a cell leaves the frontier."""
        self.parent = array("I", [0])
        self.depth = array("I", [0])
        # Each step at which another node becomes the running one, and that node.
        self._changes, self._running = array("I", [0]), array("I", [0])

    def running(self, step: int) -> int:
        return self._running[bisect_right(self._changes, step) - 1]

    def run_during(self, start: int, stop: int) -> "array[int]":
        first, last = (bisect_right(self._changes, step) - 1 for step in (start, stop))
        return self._running[first : last + 1]

    def newest(self, step: int) -> int:
        return bisect_right(self.born, step) - 1

    def ancestry(self, node: int) -> Iterator[int]:
        """The node, its parent, and so on to the first."""
        while node:
            yield node
            node = self.parent[node]

    def origin(self, node: int) -> int:
        """The node at whose cell the mouse was when this one appeared."""
        return self.parent[node]

    def spot(self, node: int) -> int:
        return self.trace.spots[self.born[node]]

    @abstractmethod
    def children(self, node: int, step: int) -> Iterator[int]:
        """The nodes that `node` has led to by `step`."""

    @abstractmethod
    def state(self, node: int, step: int) -> str:
        """running, waiting, failed, succeeded, ended or queued."""


class Calls(Nodes):
    def __init__(self, trace: Trace) -> None:
        super().__init__(trace)
        kinds, born, done, parent = trace.kinds, self.born, self.done, self.parent
        born += trace.steps_of([VISIT, CALL])
        done *= len(born)
        self._changes += trace.steps_of([VISIT, CALL, BACKTRACK, RETURN, END])
        depth, running = self.depth, self._running
        top = newest = height = 0
        for step in paced(self._changes[1:]):
            kind = kinds[step]
            if kind == VISIT or kind == CALL:  # noqa: SIM109 - twice as fast as a tuple
                parent.append(top)
                top = newest = newest + 1
                height += 1
                depth.append(height)
            else:
                done[top] = step
                top, height = parent[top], height - 1
            running.append(top)
        self.mover = self._movers() if CALL in kinds else range(len(born))
        """For each call, the nearest one on the stack that moved the mouse: often itself."""

    def _movers(self) -> Sequence[int]:
        movers = array("I", [0])
        for call in paced(range(1, len(self.born))):
            moves = self.trace.kinds[self.born[call]] == VISIT
            movers.append(call if moves else movers[self.parent[call]])
        return movers

    def origin(self, node: int) -> int:
        return self.mover[self.parent[node]]

    def children(self, node: int, step: int) -> Iterator[int]:
        child, newest = node + 1, self.newest(step)
        while child <= newest and self.parent[child] == node:
            yield child
            child = self.newest(self.done[child]) + 1

    def state(self, node: int, step: int) -> str:
        if self.done[node] > step:
            return "running" if node == self.running(step) else "waiting"
        return {BACKTRACK: "failed", RETURN: "succeeded"}.get(
            self.trace.kinds[self.done[node]], "ended"
        )


class Frontier(Nodes):
    """The tree of parents. A cell's parent is the cell that was being visited when it was added."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace)
        self._under = array("I", [0])
        """In a stack, the node that each was put on."""
        waiting: dict[int, int] = {}
        visiting = top = 0
        for step in paced(trace.steps_of([ADD, TAKE])):
            if trace.kinds[step] == ADD:
                self._under.append(top)
                top = waiting[trace.spots[step]] = len(self.born)
                self.born.append(step)
                self.done.append(NEVER)
                self.parent.append(visiting)
                self.depth.append(self.depth[visiting] + 1)
            else:
                visiting = waiting.pop(trace.spots[step])
                self.done[visiting], top = step, self._under[visiting]
                self._changes.append(step)
                self._running.append(visiting)

    def size(self, step: int) -> int:
        return self.newest(step) - (bisect_right(self._changes, step) - 1)

    def waiting(self, step: int) -> Iterator[int]:
        """The frontier, from the cell that will be taken next."""
        newest, visiting = self.newest(step), self.running(step)
        if self.trace.memory == QUEUE:
            yield from range(visiting + 1, newest + 1)
            return
        just_added = not visiting or self.born[newest] > self.done[visiting]
        node = newest if just_added else self._under[visiting]
        while node:
            yield node
            node = self._under[node]

    def children(self, node: int, step: int) -> Iterator[int]:
        child, newest = self.newest(self.done[node]) + 1 if node else 1, self.newest(step)
        while child <= newest and self.parent[child] == node:
            yield child
            child += 1

    def state(self, node: int, step: int) -> str:
        if self.done[node] > step:
            return "queued"
        return "running" if node == self.running(step) else "ended"
