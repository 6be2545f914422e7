"""The paths that a run finds, as direction strings, a page at a time."""

from typing import NamedTuple

from webapp.maze.directions import spell
from webapp.replay.timeline import Timeline
from webapp.web.views.macros import macros

A_PAGE = 24
MAX_SPELLED = 1000


class Path(NamedTuple):
    number: int
    step: int
    cells: int
    directions: str
    """Empty for a path of more than MAX_SPELLED cells."""


class PathsPane:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._known: dict[int, Path] = {}

    def at(self, found: int) -> str:
        total = len(self._timeline.trace.arrivals)
        first = max(found - 1, 0) // A_PAGE * A_PAGE
        page = [self.path(number) for number in range(first + 1, min(first + A_PAGE, total) + 1)]
        html: str = macros("paths").paths(self._timeline.trace, page, found, self.step, A_PAGE)
        return html

    def step(self, number: int) -> int:
        return self._timeline.step_of(self._timeline.trace.arrivals[number - 1])

    def path(self, number: int) -> Path:
        if number not in self._known:
            replay = self._timeline.replay
            last = replay.nodes.running(replay.trace.arrivals[number - 1])
            cells = replay.nodes.depth[last]
            back = map(replay.way_into, replay.nodes.ancestry(last)) if cells <= MAX_SPELLED else []
            directions = spell([way for way in back if way][::-1], replay.trace.ways)
            self._known[number] = Path(number, self.step(number), cells, directions)
        return self._known[number]
