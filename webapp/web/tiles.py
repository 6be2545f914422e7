"""The marks on the board, cut into tiles so that a step redraws only what it touches."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from webapp.core.board import FINAL, GAVE_UP, HEAT_LEVELS, TOWARDS, as_array
from webapp.core.rules import Rule
from webapp.formats import shapes
from webapp.web.macros import macros
from webapp.web.view import View

SIDE = 16
_FAR = 4096
"""Past this many events, comparing every tile is quicker than listing those touched."""
_EQUAL_MARKS = re.compile(rb"([^\0])\1*")


class Tiles:
    """The tiles at one event; `move_to` gives those that change on the way to another."""

    def __init__(self, view: View, event: int) -> None:
        link, replay = view.link, view.timeline.replay if view.timeline else None
        self._link, self._replay, self._event = link, replay, event
        self._across = ceil(link.maze.cols / SIDE)
        self._count = self._across * ceil(link.maze.rows / SIDE)
        self._layers = [replay.marks] if replay else []
        if replay and "heat" in link.show:
            self._layers.append(replay.heat)
        self._cells = [layer.at(event) for layer in self._layers] or [bytes(len(link.maze.walls))]
        self._cuts: dict[int, list[bytes]] = {}

    def all(self) -> dict[str, str]:
        return {
            f"t{tile}": self._draw(tile, self._cut(tile, self._cells))
            for tile in range(self._count)
        }

    def move_to(self, event: int) -> dict[str, str]:
        if event == self._event:
            return {}
        before, touched = self._cells, self._touched(*sorted((self._event, event)))
        self._cells = [
            layer.at(event, known=(self._event, cells))
            for layer, cells in zip(self._layers, before, strict=True)
        ]
        self._event, changed = event, {}
        for tile in touched:
            old = self._cuts.get(tile) or self._cut(tile, before)
            new = self._cuts[tile] = self._cut(tile, self._cells)
            if new != old:
                changed[f"t{tile}"] = self._draw(tile, new)
        return changed

    def _touched(self, start: int, stop: int) -> Iterable[int]:
        if stop - start > _FAR or not self._replay:
            return range(self._count)
        cols, cells = self._link.maze.cols, set(self._replay.trace.cells[start + 1 : stop + 1])
        return sorted({at // cols // SIDE * self._across + at % cols // SIDE for at in cells})

    def _width(self, tile: int) -> int:
        return min(SIDE, self._link.maze.cols - tile % self._across * SIDE)

    def _cut(self, tile: int, layers: list[bytes]) -> list[bytes]:
        cols, width = self._link.maze.cols, self._width(tile)
        corner = tile // self._across * SIDE * cols + tile % self._across * SIDE
        starts = range(corner, corner + SIDE * cols, cols)
        return [b"".join([cells[at : at + width] for at in starts]) for cells in layers]

    def _draw(self, tile: int, cells: list[bytes]) -> str:
        walls = self._cut(tile, [self._link.maze.walls])[0] if "array" in self._link.show else b""
        heat = cells[1] if len(cells) > 1 else b""
        return draw_tile(self._width(tile), cells[0], heat, walls, self._link.rule)


@lru_cache(maxsize=512)
def draw_tile(width: int, marks: bytes, heat: bytes, walls: bytes, rule: Rule) -> str:
    paths = {
        f"heat{level}": shapes.boxes_path(shapes.runs(shapes.equal_to(heat, level), width))
        for level in range(1, len(HEAT_LEVELS) + 1)
        if level in heat
    }
    starts = range(0, len(marks), width)
    rows = [draw_row(at // width, marks[at : at + width]) for at in starts]
    paths["gave-up"], paths["trail"], final = map("".join, zip(*rows, strict=True))
    if not rule.stops_at_exit:
        # The stylesheet shows the current path as a final one while the mouse is at the exit.
        paths["final-core if-counted"] = paths["trail"]
    digits = "".join(map(str, as_array(walls, marks, rule))) if walls else ""
    lines = [digits[at : at + width] for at in starts if digits]
    drawn = [(name, path) for name, path in paths.items() if path]
    tile: str = macros("board.jinja").tile(drawn, final, lines)
    return tile


@lru_cache(maxsize=8192)
def draw_row(row: int, marks: bytes) -> tuple[str, ...]:
    """Path data for the cells given up, the current path and the final path.

    A step changes one row of one tile, so all the other rows come from the cache.
    """
    runs = [_draw_run(row, run.start(), run[0]) for run in _EQUAL_MARKS.finditer(marks)]
    return tuple(map("".join, zip(("", "", ""), *runs, strict=True)))


@lru_cache(maxsize=8192)
def _draw_run(row: int, col: int, marks: bytes) -> tuple[str, str, str]:
    run, mark = (row, col, len(marks)), marks[0]
    if mark & GAVE_UP:
        return shapes.crosses_path([run]), "", ""
    line = "".join(
        shapes.segments_path(shapes.joins(run, way)) for way, bit in TOWARDS.items() if mark & bit
    )
    return ("", "", line) if mark & FINAL else ("", line, "")
