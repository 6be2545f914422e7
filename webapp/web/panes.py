"""The small panes that change with every step. The page and its frames both draw them here."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import Any

from flask import current_app, get_template_attribute
from markupsafe import Markup, escape

from webapp.core.maze import DIRECTIONS, neighbour
from webapp.core.messages import Message
from webapp.core.rules import Rule
from webapp.core.stack import Call, describe, top_calls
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
        self._waiting: dict[int, Markup] = {}
        # Words that every frame needs are translated once for the whole batch.
        self._labels = [escape(label.render(self._catalog)) for label in _COUNTERS]
        self._below = escape(Message("Calls waiting below these:").render(self._catalog))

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
            panes["pane"] = self._call_stack(timeline, now)
        elif self._link.pane == "tree":
            panes["pane"] = _macros("tree").tree(tree_window(timeline, now))
        elif self._link.pane == "paths":
            found = bisect_right(timeline.trace.arrivals, now.event)
            panes["pane"] = _macros("paths").paths(timeline, found, PATHS_A_PAGE)
        return panes

    def _call_stack(self, timeline: Timeline, now: Snapshot) -> Markup:
        calls, rows = top_calls(timeline, now, STACK_ROWS), []
        running = timeline.replay.calls.running(now.event)
        for call, child in zip(calls, [0, *calls], strict=False):
            # A call that waits on the same child looks the same, however many steps go by.
            row = self._waiting.get(child) if call < running else None
            if row is None:
                row = self._row(describe(timeline, now, call))
                if call < running:
                    self._waiting[child] = row
            rows.append(row)
        below = timeline.trace.depths[calls[-1]] - 1 if calls else 0
        html: Markup = self._stack.stack(Markup("".join(rows)), below, self._below)
        return html

    def _row(self, call: Call) -> Markup:
        progress = _progress(call.tries, call.state, self._link.rule, self._catalog)
        html: Markup = self._stack.row(call, progress)
        return html

    def _lesson_note(self, now: Snapshot | None) -> Markup:
        lesson = self._view.lesson
        note = lesson.note_at(now.event) if lesson and now and self._view.follows_lesson else None
        html: Markup = _macros("lesson").note(lesson, note)
        return html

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


@lru_cache(maxsize=2048)
def _progress(
    tries: tuple[tuple[str, str], ...], state: str, rule: Rule, language: NullTranslations
) -> Markup:
    """The part of a row that has words. `language` is here as part of the cache's key."""
    html: Markup = _macros("stack").progress(tries, state, rule)
    return html
