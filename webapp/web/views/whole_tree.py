"""The whole tree at a glance: drawn once for a link, with a marker that each step moves."""

from collections import defaultdict
from functools import cached_property
from itertools import islice

from webapp.replay.timeline import Snapshot, Timeline

MAX_NODES = 5000
_MARKED_ANCESTORS = 150


class WholeTree:
    """Each leaf has a column, each depth a row, and a parent stands over its children."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._nodes = timeline, timeline.replay.nodes
        self.count = len(self._nodes.born) - 1
        self.fits = 0 < self.count <= MAX_NODES

    @cached_property
    def _leaves(self) -> list[int]:
        leaves = [0] * (self.count + 1)
        for node in range(self.count, 0, -1):
            leaves[node] = leaves[node] or 1
            leaves[self._nodes.parent[node]] += leaves[node]
        return leaves

    @cached_property
    def _points(self) -> list[str]:
        free, points = [0] * (self.count + 1), [""]
        for node in range(1, self.count + 1):
            parent = self._nodes.parent[node]
            left = free[node] = free[parent]
            free[parent] += self._leaves[node]
            points.append(f"{left + self._leaves[node] / 2:g} {self._nodes.depth[node]}")
        return points

    @property
    def size(self) -> tuple[int, int]:
        return self._leaves[0], max(self._nodes.depth)

    def branches(self) -> dict[str, str]:
        """Path data for the edges, by whether they lead to the first path found."""
        nodes, arrivals, points = self._nodes, self._timeline.trace.arrivals, self._points
        on_path = set(nodes.ancestry(nodes.running(arrivals[0]))) if arrivals else set()
        paths: dict[str, list[str]] = defaultdict(list)
        for node in range(1, self.count + 1):
            start = points[nodes.parent[node] or node]
            paths["found" if node in on_path else "edges"].append(f"M{start}L{points[node]}")
        if self.count <= 400:
            paths["nodes"] = [f"M{point}h0" for point in points[1:]]
        return {name: "".join(paths[name]) for name in ("edges", "found", "nodes")}

    def targets(self) -> str:
        """Each node's column, row and step, for a click to find the nearest."""
        steps = map(self._timeline.step_of, self._nodes.born[1:])
        return ",".join(
            f"{point} {step}" for point, step in zip(self._points[1:], steps, strict=True)
        )

    def marker(self, now: Snapshot) -> list[str]:
        """The points of the running node and of those that led to it."""
        ancestors = islice(self._nodes.ancestry(now.running), _MARKED_ANCESTORS)
        return [self._points[node] for node in ancestors]
