"""The small panes that change with every step. The page and its frames both draw them here."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from gettext import NullTranslations

from markupsafe import escape

from webapp.core.maze import DIRECTIONS, neighbour
from webapp.core.messages import Message
from webapp.core.rules import Rule
from webapp.core.timeline import Snapshot, Timeline
from webapp.core.tree import tree_window
from webapp.formats import shapes
from webapp.formats.listings import listing, lit_roles
from webapp.web.call_stack import CallStack
from webapp.web.language import catalog
from webapp.web.macros import macros
from webapp.web.narration import narrate
from webapp.web.tiles import Tiles
from webapp.web.view import View

PATHS_A_PAGE = 24
_COUNTERS = Message("Visits"), Message("Backtracks"), Message("Depth"), Message("Paths")


class Panes:
    def __init__(self, view: View) -> None:
        self._view, self._link, self._catalog = view, view.link, catalog()
        self._board, self._now = macros("board.jinja"), macros("now.jinja")
        self._stack = CallStack()
        # Words that every frame needs are translated once for the whole batch.
        self._labels = [escape(label.render(self._catalog)) for label in _COUNTERS]

    def at(self, now: Snapshot | None) -> dict[str, str]:
        """Each pane's HTML by the id of the element that holds it."""
        link, timeline = self._link, self._view.timeline
        lit = lit_roles(timeline, now) if timeline and now else ()
        panes = {"code": _code(link.code, link.rule, link.order, lit, self._catalog)}
        if timeline and now:
            panes |= self._on_board(timeline, now)
            panes |= self._side(timeline, now)
        else:
            panes["now"] = self._now.drawing(self._labels)
        if self._view.lesson:
            panes["coach"] = self._lesson_note(now)
        return panes

    def frames(self, start: Snapshot, steps: list[int]) -> Iterator[dict[str, str]]:
        """For each step in turn, the tiles and panes that differ from the step before."""
        tiles = Tiles(self._view, start.event)
        shown = self.at(start)
        for now in filter(None, map(self._view.at, steps)):
            panes = self.at(now)
            changed = {name: html for name, html in panes.items() if html != shown.get(name)}
            gone = {name: "" for name in shown if name not in panes}
            yield tiles.move_to(now.event) | changed | gone
            shown = panes

    def _on_board(self, timeline: Timeline, now: Snapshot) -> dict[str, str]:
        trace, practice = timeline.trace, self._view.practice
        asking = bool(practice and practice.question and now.step == practice.limit)
        around = [neighbour(now.mouse, direction) for direction in DIRECTIONS] if asking else []
        counted = not trace.rule.stops_at_exit and now.depth > 0 and now.mouse == trace.maze.exit
        paths = None if trace.rule.stops_at_exit else bisect_right(trace.arrivals, now.event)
        jumps = None if practice else timeline.jumps(now)
        cut = now.step == timeline.last and not trace.complete
        return {
            "mouse": self._board.mouse(now, list(filter(trace.maze.holds, around))),
            "answer": self._answer if cut else "",
            "now": self._now.step(
                now,
                narrate(timeline, now).render(self._catalog),
                self._labels,
                jumps,
                paths,
                counted,
                asking,
            ),
        }

    def _side(self, timeline: Timeline, now: Snapshot) -> dict[str, str]:
        panes = {}
        if self._view.practice:
            panes["coach"] = macros("practice.html").card(self._view.practice, now)
        if self._link.mode == "embed":
            return panes
        if self._link.pane == "stack":
            panes |= self._stack.at(timeline, now)
        elif self._link.pane == "tree":
            panes["pane"] = macros("tree.html").tree(tree_window(timeline, now))
        elif self._link.pane == "paths":
            found = bisect_right(timeline.trace.arrivals, now.event)
            panes["pane"] = macros("paths.html").paths(timeline, found, PATHS_A_PAGE)
        return panes

    def _lesson_note(self, now: Snapshot | None) -> str:
        lesson = self._view.lesson
        note = lesson.note_at(now.event) if lesson and now and self._view.follows_lesson else None
        html: str = macros("lesson.html").note(lesson, note)
        return html

    @cached_property
    def _answer(self) -> str:
        path = self._view.timeline.trace.path if self._view.timeline else []
        html: str = self._board.answer(shapes.segments_path(shapes.line_through(path)))
        return html


@lru_cache(maxsize=512)
def _code(
    code: str, rule: Rule, order: str, lit: tuple[str, ...], language: NullTranslations
) -> str:
    lines = listing(code, rule, order, language)
    html: str = macros("code.html").listing(lines, lit)
    return html
