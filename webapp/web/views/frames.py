"""All that changes with the step, by the id of the element that holds it.

The page and its frames are both drawn here, so a step looks the same however it is reached.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from webapp.lazy import lazy
from webapp.maze.directions import STRAIGHT, neighbour
from webapp.replay.timeline import Snapshot, Timeline
from webapp.teaching.practice import Practice
from webapp.web.views.coach import coach
from webapp.web.views.code import CodePane
from webapp.web.views.comparison import other_directions
from webapp.web.views.lane import Lane
from webapp.web.views.macros import macros
from webapp.web.views.paths import PathsPane
from webapp.web.views.resolved import View
from webapp.web.views.stack import StackPane
from webapp.web.views.tree import tree_window
from webapp.web.views.whole_tree import WholeTree

Parts = dict[str, str]
"""HTML, in which all text has been escaped."""
Moments = list[Snapshot | None]
"""Each lane at one step; None while the maze is only being drawn."""
Pane = Callable[[int | None, Moments], Parts]

_AT_A_TIME = 30
"""Frames are drawn pane by pane, so many at a time: a third faster than frame by frame."""


class Frames:
    def __init__(self, view: View) -> None:
        link = replace(view.link, coding=view.coding)
        self._view, self._link = view, link
        self._lanes = [Lane(link, view.timeline)]
        if link.versus:
            self._lanes.append(Lane(link, view.rival, prefix="b"))
        self._panes = list(self._choose_panes())

    def page(self) -> tuple[Parts, list[Parts]]:
        """The panes at the link's own step, and each lane's tiles."""
        step, panes = self._link.step, Parts()
        moments = self._moments(step)
        for pane in self._panes:
            panes |= pane(step, moments)
        tiles = [lane.tiles(now).all() for lane, now in zip(self._lanes, moments, strict=True)]
        return _marked_up(panes), list(map(_marked_up, tiles))

    def between(self, start: int, steps: list[int], room: int) -> Iterator[Parts]:
        """For each step in turn, the tiles and panes that differ from the step before.

        They end early, some time after they have filled `room` characters.
        """
        first = self._moments(start)
        boards = [lane.tiles(now) for lane, now in zip(self._lanes, first, strict=True)]
        shown = [pane(start, first) for pane in self._panes]
        while steps and room > 0:
            moments, frames = list(map(self._moments, steps[:_AT_A_TIME])), []
            for each in moments:
                frames.append(frame := Parts())
                for tiles, now in zip(boards, filter(None, each), strict=True):
                    frame |= tiles.move_to(now.through)
                if (room := room - sum(map(len, frame.values()))) <= 0:
                    break
            for number, pane in enumerate(self._panes):
                for frame, step, each in zip(frames, steps, moments, strict=False):
                    parts = pane(step, each)
                    room -= _add_changes(frame, shown[number], parts)
                    shown[number] = parts
            yield from frames
            steps = steps[len(frames) :]

    def _moments(self, step: int | None) -> Moments:
        return [lane.moment(step) for lane in self._lanes]

    def _choose_panes(self) -> Iterator[Pane]:
        view, timeline, lane = self._view, self._view.timeline, self._lanes[0]
        code = CodePane(view.listing)
        if view.lesson or view.practice:
            yield lambda step, moments: coach(view, step, moments[0])
        if self._link.versus:
            yield lambda _, moments: lane.at(moments[0]) | self._lanes[1].at(moments[1])
        elif not timeline or self._link.step is None:
            yield lambda *_: lane.at(None) | code.at(None, None)
        elif practice := view.practice:
            yield _of_the_lane(partial(self._practice, practice))
            yield _of_the_lane(partial(code.at, timeline))
        else:
            yield _of_the_lane(lambda now: lane.at(now, timeline.jumps(now)))
            if self._link.mode != "embed":
                yield _of_the_lane(partial(code.at, timeline))
                yield _of_the_lane(self._inspector)
        if timeline and not view.practice:
            yield lambda step, _: {"ending": self._ending(timeline) if step == view.last else ""}

    def _practice(self, practice: Practice, now: Snapshot) -> Parts:
        """The board and the stack, without what would answer the question."""
        asked = practice.question if now.step == practice.limit else None
        around = [neighbour(now.mouse, way) for way in STRAIGHT if asked and asked.kind == "move"]
        hides = (asked.hides if asked else "") + " counters" * practice.counts_are_asked
        choices = list(filter(self._link.maze.holds, around))
        stack = {"below": macros("stack").hidden()} if "stack" in hides else self._inspector(now)
        return self._lanes[0].at(now, choices=choices, hides=hides) | stack

    @lazy
    def _inspector(self) -> Callable[[Snapshot], Parts]:
        timeline = self._view.timeline
        assert timeline
        match self._link.pane:
            case "stack":
                return StackPane(timeline).at
            case "tree":
                return lambda now: {"pane": macros("tree").tree(tree_window(timeline, now))}
            case "whole-tree" if (tree := WholeTree(timeline)).fits:
                return lambda now: {"marker": macros("tree").marker(tree.marker(now))}
            case "paths":
                paths = PathsPane(timeline)
                return lambda now: {"pane": paths.at(now.paths)}
        return lambda now: {}

    def _ending(self, timeline: Timeline) -> str:
        """At the end of a run with no path: whether other directions would find one."""
        trace = timeline.trace
        if trace.outcome != "no-path" or not trace.ways or self._view.lesson:
            return ""
        hint = other_directions(self._link.maze, self._link.order, self._link.border)
        html: str = macros("now").other_directions(*hint) if hint else ""
        return html


def _of_the_lane(draw: Callable[[Snapshot], Parts]) -> Pane:
    return lambda _, moments: draw(moments[0]) if moments[0] else {}


def _add_changes(frame: Parts, before: Parts, after: Parts) -> int:
    """Gives the characters added. What is gone is emptied, and `before` is used up."""
    size = 0
    for name, html in after.items():
        if html != before.pop(name, None):
            frame[name] = html
            size += len(html)
    for name in before:
        frame[name] = ""
    return size


def _marked_up(parts: Parts) -> Parts:
    return {name: Markup(html) for name, html in parts.items()}
