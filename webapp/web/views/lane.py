"""One run on one board: its tiles, its mouse, its sentence and its counters."""

from itertools import islice

from markupsafe import escape

from webapp.formats.drawing import shapes
from webapp.formats.link import Link
from webapp.lazy import lazy
from webapp.maze.directions import Cell
from webapp.messages import Message
from webapp.replay.nodes import Frontier
from webapp.replay.timeline import Jumps, Snapshot, Timeline
from webapp.web.serving.language import catalog
from webapp.web.views.macros import macros, stencil
from webapp.web.views.narration import narrate
from webapp.web.views.tiles import Tiles

_IN_A_LINE = 8
_LIT_ACTIONS = "return", "add", "mark", "unmark", "stop"


class Lane:
    """The ids of a second lane's elements begin with its `prefix`."""

    def __init__(self, link: Link, timeline: Timeline | None, prefix: str = "") -> None:
        self._link, self.timeline, self._prefix = link, timeline, prefix
        self._catalog = catalog()

    def moment(self, step: int | None) -> Snapshot | None:
        """On one clock with a longer run, a run that has ended stays at its last step."""
        timeline = self.timeline
        return timeline.at(min(step, timeline.last)) if timeline and step is not None else None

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
            return {f"{prefix}now": macros("now").drawing(prefix)}
        drawn = now.step == timeline.last and timeline.trace.leaves_path_undrawn
        words = self._words(timeline, now, jumps, bool(choices), hides)
        return {
            f"{prefix}mouse": self._mouse(now, choices),
            f"{prefix}answer": self._answer if drawn else "",
            f"{prefix}now": words + self._line_up(timeline, now) if self._link.versus else words,
        }

    def _words(
        self, timeline: Timeline, now: Snapshot, jumps: Jumps | None, asking: bool, hides: str
    ) -> str:
        trace, hides_marks = timeline.trace, "marks" in hides
        counted = trace.counts_paths and now.depth > 0 and now.mouse in trace.exits
        counters = () if "counters" in hides else self._counters
        shape = self._prefix, counters, bool(jumps), counted, asking, hides_marks
        told = (
            Message("The mouse is at %(cell)s.", cell=now.mouse)
            if hides_marks
            else narrate(timeline, now)
        )
        targets = (jumps.backtrack or "", jumps.over or "", jumps.out or "") if jumps else ()
        sentence = escape(told.render(self._catalog))
        numbers = map("{:,}".format, map(now.__getattribute__, counters))
        blanks = now.event, *now.mouse, *targets, sentence, *numbers
        return stencil(self._catalog, "now", "step", *shape) % blanks

    @lazy
    def _counters(self) -> tuple[str, ...]:
        assert self.timeline
        trace = self.timeline.trace
        if trace.has_frontier:
            return "visits", "waiting"
        shown = {
            "visits": trace.on_board,
            "rejects": trace.rejects > 0,
            "backtracks": trace.on_board,
            "depth": True,
            "paths": trace.counts_paths,
        }
        return tuple(name for name, wanted in shown.items() if wanted)

    def _line_up(self, timeline: Timeline, now: Snapshot) -> str:
        """The head of the frontier, for where there is no room for its pane."""
        nodes = timeline.replay.nodes
        waiting = islice(nodes.waiting(now.at), _IN_A_LINE) if isinstance(nodes, Frontier) else ()
        cells = [timeline.trace.cell(nodes.born[node]) for node in waiting]
        return stencil(self._catalog, "now", "line_up", len(cells)) % sum(cells, ())

    def _mouse(self, now: Snapshot, choices: list[Cell] | None) -> str:
        maze, (row, col), action = self._link.maze, now.mouse, now.action
        x, y, outside = col + 0.5, row + 0.5, not maze.holds(now.mouse)
        if outside:  # It stays where it can be seen.
            x, y = min(max(x, 0.3), maze.cols - 0.3), min(max(y, 0.3), maze.rows - 0.3)
        look = now.reason or (action in _LIT_ACTIONS and "open")
        runs = bool(now.way) and action in ("visit", "backtrack")
        shape = look, outside, now.facing, runs, action == "reject"
        rings = macros("board").choices(choices) if choices else ""
        blanks = {"x": x, "y": y, "row": now.cell[0], "col": now.cell[1], "choices": rings}
        return stencil(None, "board", "mouse", *shape) % blanks

    @lazy
    def _answer(self) -> str:
        path = self.timeline.trace.path if self.timeline else []
        html: str = macros("board").answer(shapes.segments_path(shapes.line_through(path)))
        return html
