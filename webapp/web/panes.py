"""The small panes that change with every step. The page and its frames both draw them here."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import Any

from flask import current_app, get_template_attribute
from markupsafe import Markup

from webapp.core.maze import DIRECTIONS, neighbour
from webapp.core.messages import Message
from webapp.core.rules import Rule
from webapp.core.stack import Call, top_calls
from webapp.core.timeline import Snapshot, Timeline
from webapp.core.tree import tree_window
from webapp.formats import shapes
from webapp.formats.listings import listing, lit_roles
from webapp.web.language import catalog
from webapp.web.narration import narrate
from webapp.web.tiles import Tiles
from webapp.web.view import View

STACK_ROWS = 9
PATHS_A_PAGE = 24
_COUNTERS = Message("Visits"), Message("Backtracks"), Message("Depth"), Message("Paths")


class Panes:
    def __init__(self, view: View) -> None:
        self._view, self._link, self._catalog = view, view.link, catalog()
        self._board, self._now, self._stack = map(_macros, ("board", "now", "stack"))

    def at(self, now: Snapshot | None) -> dict[str, Markup]:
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

    def frames(self, start: Snapshot, steps: list[int]) -> Iterator[dict[str, Markup]]:
        """For each step in turn, the tiles and panes that differ from the step before."""
        tiles = Tiles(self._view, start.event)
        shown = self.at(start)
        for now in filter(None, map(self._view.at, steps)):
            panes = self.at(now)
            changed = {name: html for name, html in panes.items() if html != shown[name]}
            yield tiles.move_to(now.event) | changed
            shown = panes

    def _on_board(self, timeline: Timeline, now: Snapshot) -> dict[str, Markup]:
        trace, practice = timeline.trace, self._view.practice
        asking = bool(practice and practice.question and now.step == practice.limit)
        around = [neighbour(now.mouse, direction) for direction in DIRECTIONS] if asking else []
        counted = not trace.rule.stops_at_exit and now.depth > 0 and now.mouse == trace.maze.exit
        paths = None if trace.rule.stops_at_exit else bisect_right(trace.arrivals, now.event)
        jumps = None if practice else timeline.jumps(now)
        cut = now.step == timeline.last and not trace.complete
        return {
            "mouse": self._board.mouse(now, list(filter(trace.maze.holds, around))),
            "answer": self._answer if cut else Markup(),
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

    def _side(self, timeline: Timeline, now: Snapshot) -> dict[str, Markup]:
        panes = {}
        if self._view.practice:
            panes["coach"] = _macros("practice").card(self._view.practice, now)
        if self._link.mode == "embed":
            return panes
        if self._link.pane == "stack":
            calls = top_calls(timeline, now, STACK_ROWS)
            rows = [_call(call, self._link.rule, self._catalog) for call in calls]
            below = calls[-1].depth - 1 if calls else 0
            panes["pane"] = self._stack.stack(rows, below, now.step == 0)
        elif self._link.pane == "tree":
            panes["pane"] = _macros("tree").tree(tree_window(timeline, now))
        elif self._link.pane == "paths":
            found = bisect_right(timeline.trace.arrivals, now.event)
            panes["pane"] = _macros("paths").paths(timeline, found, PATHS_A_PAGE)
        return panes

    def _lesson_note(self, now: Snapshot | None) -> Markup:
        lesson = self._view.lesson
        note = lesson.note_at(now.event) if lesson and now and self._view.follows_lesson else None
        html: Markup = _macros("lesson").note(lesson, note)
        return html

    @cached_property
    def _labels(self) -> list[str]:
        """Translated once for a whole batch of frames."""
        return [label.render(self._catalog) for label in _COUNTERS]

    @cached_property
    def _answer(self) -> Markup:
        path = self._view.timeline.trace.path if self._view.timeline else []
        html: Markup = self._board.answer(shapes.segments_path(shapes.line_through(path)))
        return html


def _macros(name: str) -> Any:
    return current_app.jinja_env.get_template(f"panes/{name}.html").module


@lru_cache(maxsize=512)
def _code(
    code: str, rule: Rule, order: str, lit: tuple[str, ...], language: NullTranslations
) -> Markup:
    lines = listing(code, rule, order, language)
    html: Markup = get_template_attribute("panes/code.html", "listing")(lines, lit)
    return html


@lru_cache(maxsize=4096)
def _call(call: Call, rule: Rule, language: NullTranslations) -> Markup:
    """A row of the stack. Most rows are the same as at the step before."""
    html: Markup = _macros("stack").row(call, _tries(call.tries, call.state, rule, language))
    return html


@lru_cache(maxsize=2048)
def _tries(
    tries: tuple[tuple[str, str], ...], state: str, rule: Rule, language: NullTranslations
) -> Markup:
    """The part of a row that has words. `language` is here as part of the cache's key."""
    html: Markup = _macros("stack").progress(tries, state, rule)
    return html
