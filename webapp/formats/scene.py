"""One step as a list of shapes, from which the SVG, the PNG and the GIF are all drawn."""

from collections.abc import Collection, Iterator
from math import cos, radians, sin
from typing import NamedTuple

from webapp.core.board import FINAL, GAVE_UP, HEAT_LEVELS, ON_PATH, as_array
from webapp.core.maze import Cell, Maze
from webapp.core.shortest import shortest_path
from webapp.core.timeline import Timeline
from webapp.formats import shapes
from webapp.formats.shapes import Disc, Figure, Polygon, Run, Segment

PAPER, WALL, GRID, QUIET = "#ffffff", "#3b4252", "#e3e0d8", "#6b6659"
ACCENT, GOLD, INK = "#2456d6", "#f5b800", "#23262e"
HEAT = "#fff1dc", "#ffddb3", "#ffc38a", "#ffa466", "#f9824d", "#ee6042"


class Boxes(NamedTuple):
    colour: str
    runs: list[Run]


class Crosses(NamedTuple):
    colour: str
    width: float
    runs: list[Run]


class Lines(NamedTuple):
    colour: str
    width: float
    segments: list[Segment]


class Label(NamedTuple):
    colour: str
    x: float
    y: float
    size: float
    text: str


Shape = Boxes | Crosses | Lines | Label | Disc | Polygon


class Scene(NamedTuple):
    maze: Maze
    margin: float
    """Room on each side for the row and column numbers, in cells."""
    shapes: list[Shape]


def maze_scene(maze: Maze, path: list[Cell] | None = None, numbers: bool = True) -> Scene:
    """The maze before the mouse has moved, with a path laid on it if one is given."""
    drawn = [_walls(maze), *_final(list(shapes.line_through(path or [])))]
    return _finish(maze, drawn, maze.entrance, "R", numbers)


def step_scene(timeline: Timeline, step: int, show: Collection[str] = ()) -> Scene:
    trace, now = timeline.trace, timeline.at(step)
    maze, marks = trace.maze, timeline.replay.marks.at(now.event)
    drawn: list[Shape] = [_walls(maze)]
    if "heat" in show:
        heat = timeline.replay.heat.at(now.event)
        for level in range(len(HEAT_LEVELS)):
            cells = shapes.equal_to(heat, level + 1)
            drawn.append(Boxes(HEAT[level], list(shapes.runs(cells, maze.cols))))
    drawn.append(Crosses(QUIET, 0.07, list(shapes.runs(shapes.having(marks, GAVE_UP), maze.cols))))
    drawn.append(Lines(ACCENT, 0.16, list(shapes.trail(marks, maze.cols, ON_PATH, FINAL))))
    drawn += _final(list(shapes.trail(marks, maze.cols, FINAL)))
    if step == timeline.last and not trace.complete:
        drawn += _final(list(shapes.line_through(trace.path)))
    if "shortest" in show:
        drawn += (Disc(INK, col + 0.5, row + 0.5, 0.13) for row, col in shortest_path(maze))
    if "array" in show and max(maze.rows, maze.cols) <= 64:
        for index, value in enumerate(as_array(maze.walls, marks, trace.rule)):
            row, col = maze.cell(index)
            colour = PAPER if maze.walls[index] else INK
            drawn.append(Label(colour, col + 0.2, row + 0.22, 0.34, str(value)))
    return _finish(maze, drawn, now.mouse, now.facing, numbers=True)


def _walls(maze: Maze) -> Boxes:
    return Boxes(WALL, list(shapes.runs(maze.walls, maze.cols)))


def _final(segments: list[Segment]) -> list[Shape]:
    return [Lines(GOLD, 0.4, segments), Lines(INK, 0.07, segments)]


def _finish(maze: Maze, drawn: list[Shape], mouse: Cell, facing: str, numbers: bool) -> Scene:
    """Add the ends, the mouse and the numbers, which stay large enough to see on any maze."""
    side = max(maze.rows, maze.cols)
    scale, text = max(1, side / 40), max(0.32, side / 45)
    ring = Disc(ACCENT, 0, 0, 0.36), Disc(PAPER, 0, 0, 0.28)
    drawn += _placed(ring, maze.entrance, scale)
    drawn += _placed(shapes.CHEESE, maze.exit, scale)
    drawn += _placed(shapes.MOUSE, mouse, scale, shapes.ANGLES[facing])
    if not numbers:
        return Scene(maze, 0, drawn)
    every = next(gap for gap in (1, 5, 10, 25) if side <= 22 * gap)
    drawn += (Label(QUIET, n + 0.5, -text, text, str(n)) for n in range(0, maze.cols, every))
    drawn += (Label(QUIET, -1.1 * text, n + 0.5, text, str(n)) for n in range(0, maze.rows, every))
    return Scene(maze, 2.2 * text, drawn)


def _placed(figure: Figure, cell: Cell, scale: float, angle: int = 0) -> Iterator[Shape]:
    along, across = scale * cos(radians(angle)), scale * sin(radians(angle))

    def move(x: float, y: float) -> tuple[float, float]:
        return (
            round(cell[1] + 0.5 + x * along - y * across, 3),
            round(cell[0] + 0.5 + x * across + y * along, 3),
        )

    for part in figure:
        if isinstance(part, Disc):
            yield Disc(part.colour, *move(part.x, part.y), round(part.radius * scale, 3))
        else:
            yield Polygon(part.colour, tuple(move(*point) for point in part.points))
