"""All that changes with the step, by the id of the element that holds it.

The page and its frames are both drawn here, so a step looks the same however it is reached.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from markupsafe import Markup

from webapp.lazy import lazy
from webapp.maze.directions import STRAIGHT, neighbour
from webapp.replay.timeline import Snapshot, Timeline
from webapp.web.views.coach import coach
from webapp.web.views.code import CodePane
from webapp.web.views.comparison import other_directions
from webapp.web.views.lane import Lane
from webapp.web.views.macros import macros
from webapp.web.views.paths import PathsPane
from webapp.web.views.resolved import View, snapshot
from webapp.web.views.stack import StackPane
from webapp.web.views.tree import tree_window
from webapp.web.views.whole_tree import WholeTree

Parts = dict[str, str]
"""HTML, in which all text has been escaped."""


class Frames:
    def __init__(self, view: View) -> None:
        link = replace(view.link, coding=view.coding)
        self._view, self._link = view, link
        self._lanes = [Lane(link, view.timeline)]
        if link.versus:
            self._lanes.append(Lane(link, view.rival, prefix="b"))
        self._code = CodePane(view.listing)

    def page(self) -> tuple[Parts, list[Parts]]:
        """The panes at the link's own step, and each lane's tiles."""
        moments = self._moments(self._link.step)
        tiles = [lane.tiles(now).all() for lane, now in zip(self._lanes, moments, strict=True)]
        return _marked_up(self._panes(self._link.step, moments)), list(map(_marked_up, tiles))

    def between(self, start: int, steps: list[int]) -> Iterator[Parts]:
        """For each step in turn, the tiles and panes that differ from the step before."""
        moments = self._moments(start)
        boards = [lane.tiles(now) for lane, now in zip(self._lanes, moments, strict=True)]
        shown = self._panes(start, moments)
        for step in steps:
            moments, frame = self._moments(step), Parts()
            panes = self._panes(step, moments)
            for tiles, now in zip(boards, filter(None, moments), strict=True):
                frame |= tiles.move_to(now.through)
            frame.update(sorted(panes.items() - shown.items()))
            yield frame | dict.fromkeys(sorted(shown.keys() - panes.keys()), "")
            shown = panes

    def _moments(self, step: int | None) -> list[Snapshot | None]:
        timelines = (lane.timeline for lane in self._lanes)
        return [snapshot(each, step) if each and step is not None else None for each in timelines]

    def _panes(self, step: int | None, moments: list[Snapshot | None]) -> Parts:
        view, timeline, now = self._view, self._view.timeline, moments[0]
        panes = coach(view, step, now)
        if self._link.versus:
            for lane, moment in zip(self._lanes, moments, strict=True):
                panes |= lane.at(moment)
        elif not (timeline and now):
            panes |= self._lanes[0].at(None) | self._code.at(None, None)
        elif practice := view.practice:
            asked = practice.question if step == practice.limit else None
            around = [
                neighbour(now.mouse, way) for way in STRAIGHT if asked and asked.kind == "move"
            ]
            hides = (asked.hides if asked else "") + " counters" * practice.counts_are_asked
            choices = list(filter(self._link.maze.holds, around))
            panes |= self._lanes[0].at(now, choices=choices, hides=hides) | self._code.at(
                timeline, now
            )
            panes |= (
                {"below": macros("stack").hidden()} if "stack" in hides else self._inspector(now)
            )
        else:
            panes |= self._lanes[0].at(now, timeline.jumps(now))
            if self._link.mode != "embed":
                panes |= self._code.at(timeline, now) | self._inspector(now)
        if timeline and not view.practice:
            panes["ending"] = self._ending(timeline) if step == view.last else ""
        return panes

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


def _marked_up(parts: Parts) -> Parts:
    return {name: Markup(html) for name, html in parts.items()}
