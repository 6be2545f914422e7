"""One run on one board: its tiles, its mouse, its sentence and its counters."""

from functools import cached_property
from itertools import islice

from webapp.formats.drawing import shapes
from webapp.formats.link import Link
from webapp.maze.directions import Cell
from webapp.messages import Message
from webapp.replay.nodes import Frontier
from webapp.replay.timeline import Jumps, Snapshot, Timeline
from webapp.web.serving.language import catalog
from webapp.web.views.macros import macros
from webapp.web.views.narration import narrate
from webapp.web.views.tiles import Tiles

_IN_A_LINE = 8
_COUNTERS = {
    "visits": Message("Visits"),
    "rejects": Message("Rejected"),
    "backtracks": Message("Backtracks"),
    "depth": Message("Depth"),
    "waiting": Message("Waiting"),
    "paths": Message("Paths"),
}


class Lane:
    """The ids of a second lane's elements begin with its `prefix`."""

    def __init__(self, link: Link, timeline: Timeline | None, prefix: str = "") -> None:
        self._link, self.timeline, self._prefix = link, timeline, prefix
        self._catalog, self._board, self._now = catalog(), macros("board"), macros("now")
        # Words that every frame needs are translated once for the whole batch.
        self._labels = {name: label.render(self._catalog) for name, label in _COUNTERS.items()}

    def tiles(self, now: Snapshot | None) -> Tiles:
        replay = self.timeline.replay if self.timeline else None
        return Tiles(self._link, replay, now.through if now else 0, self._prefix)

    def at(
        self,
        now: Snapshot | None,
        jumps: Jumps | None = None,
        choices: list[Cell] | None = None,
        hides: str = "",
    ) -> dict[str, str]:
        timeline, prefix = self.timeline, self._prefix
        if not (timeline and now):
            return {f"{prefix}now": self._now.drawing(prefix)}
        trace = timeline.trace
        counted = trace.counts_paths and now.depth > 0 and now.mouse in trace.exits
        drawn = now.step == timeline.last and trace.leaves_path_undrawn
        told = (
            Message("The mouse is at %(cell)s.", cell=now.mouse)
            if "marks" in hides
            else narrate(timeline, now)
        )
        sentence = told.render(self._catalog)
        counters = [
            (name, self._labels[name], f"{n:,}")
            for name, n in self._counts(timeline, now)
            if "counters" not in hides
        ]
        nodes, waiting = timeline.replay.nodes, []
        if self._link.versus and isinstance(nodes, Frontier):
            waiting = [trace.cell(nodes.born[n]) for n in islice(nodes.waiting(now.at), _IN_A_LINE)]
        return {
            f"{prefix}mouse": self._board.mouse(now, *self._place(now.mouse), choices or []),
            f"{prefix}answer": self._answer if drawn else "",
            f"{prefix}now": self._now.step(
                prefix, now, sentence, counters, jumps, counted, choices, waiting, "marks" in hides
            ),
        }

    def _counts(self, timeline: Timeline, now: Snapshot) -> list[tuple[str, int]]:
        trace, nodes = timeline.trace, timeline.replay.nodes
        if isinstance(nodes, Frontier):
            return [("visits", now.visits), ("waiting", nodes.size(now.at))]
        shown = {
            "visits": trace.on_board,
            "rejects": trace.rejects > 0,
            "backtracks": trace.on_board,
            "depth": True,
            "paths": trace.counts_paths,
        }
        return [(name, getattr(now, name)) for name, wanted in shown.items() if wanted]

    def _place(self, cell: Cell) -> tuple[float, float]:
        """The mouse's x and y. Outside the maze, it stays where it can be seen."""
        maze = self._link.maze
        return min(max(cell[1] + 0.5, 0.3), maze.cols - 0.3), min(
            max(cell[0] + 0.5, 0.3), maze.rows - 0.3
        )

    @cached_property
    def _answer(self) -> str:
        path = self.timeline.trace.path if self.timeline else []
        html: str = self._board.answer(shapes.segments_path(shapes.line_through(path)))
        return html
