"""The shapes of maze that an exercise allows: their sizes, their outer wall and their ends."""

from itertools import product

from webapp.checking.exercise import SIDES, Ends, MazeCases, Sizes
from webapp.maze import edits
from webapp.maze.directions import Cell
from webapp.maze.maze import Maze
from webapp.maze.outlines import sides

Size = tuple[int, int]


def margins(spec: MazeCases) -> list[int]:
    """For top, bottom, left and right: 1 if that side is a wall. Ends that are gaps need walls."""
    has_gaps = spec.ends in (Ends.GAPS, Ends.ANY_EDGE)
    return [int(has_gaps or side in spec.walled) for side in SIDES]


def outer_wall(spec: MazeCases, size: Size) -> set[Cell]:
    walled = zip(sides(*size), margins(spec), strict=True)
    return {cell for side, is_wall in walled if is_wall for cell in side}


def inner_cells(spec: MazeCases, size: Size) -> list[Cell]:
    top, bottom, left, right = margins(spec)
    return list(product(range(top, size[0] - bottom), range(left, size[1] - right)))


def size_for(spec: MazeCases, rows: int, cols: int) -> Size:
    """The allowed size that is nearest to having `rows` and `cols` inside the outer wall."""
    if isinstance(spec.sizes, tuple):
        return spec.sizes
    top, bottom, left, right = margins(spec)
    rows, cols = min(rows + top + bottom, spec.largest), min(cols + left + right, spec.largest)
    return (rows, rows) if spec.sizes is Sizes.SQUARE else (rows, cols)


def usual_ends(spec: MazeCases, size: Size) -> tuple[Cell, Cell]:
    (top, bottom, left, right), (rows, cols) = margins(spec), size
    first, last = (top, left), (rows - 1 - bottom, cols - 1 - right)
    match spec.ends:
        case (entrance, exit):
            return _counted_from_either_side(entrance, size), _counted_from_either_side(exit, size)
        case Ends.GAPS:
            return (0, left), (last[0], cols - 1)
        case Ends.ANY_EDGE:
            return first, (last[0], cols - 1)
    return first, last


def _counted_from_either_side(cell: Cell, size: Size) -> Cell:
    return cell[0] + size[0] * (cell[0] < 0), cell[1] + size[1] * (cell[1] < 0)


def has_free_ends(spec: MazeCases) -> bool:
    return spec.ends in (Ends.ANYWHERE, Ends.GAPS, Ends.ANY_EDGE)


def untold_ends(spec: MazeCases) -> list[str]:
    """Which of `entrance` and `exit` varies, though no symbol or number says where it is.

    An exit that is a gap in the outer wall can be seen in the grid, so it needs no symbol.
    """
    used = spec.placeholders.keys()
    has_symbols = spec.table or used & {"grid", "array"}
    free = ["entrance"] * has_free_ends(spec) + ["exit"] * (spec.ends is Ends.ANYWHERE)
    return [
        end
        for end in free
        if not ((has_symbols and getattr(spec, end)) or used >= {f"{end}_row", f"{end}_col"})
    ]


def places_for_ends(spec: MazeCases, size: Size) -> tuple[list[Cell], list[Cell]]:
    """Where the entrance may be, and where the exit may be."""
    if not has_free_ends(spec):
        entrance, exit = usual_ends(spec, size)
        return [entrance], [exit]
    inside, gaps = inner_cells(spec, size), [c for side in sides(*size) for c in side[1:-1]]
    return (
        gaps if spec.ends is Ends.GAPS else inside,
        inside if spec.ends is Ends.ANYWHERE else gaps,
    )


def empty_room(spec: MazeCases, size: Size, ends: tuple[Cell, Cell] | None = None) -> Maze | None:
    """A maze with no wall but the outer one. None if the entrance and exit do not fit."""
    ends = ends or usual_ends(spec, size)
    if ends[0] == ends[1] or not all(0 <= r < size[0] and 0 <= c < size[1] for r, c in ends):
        return None
    floor = Maze(*size, bytes(size[0] * size[1]), *ends)
    return edits.paint(floor, outer_wall(spec, size), wall=True)


def allows(spec: MazeCases, maze: Maze) -> bool:
    """Whether a program for this exercise can be expected to solve this maze."""
    size = maze.rows, maze.cols
    if isinstance(spec.sizes, tuple):
        if size != spec.sizes:
            return False
    elif min(size) < 2 or (spec.sizes is Sizes.SQUARE and maze.rows != maze.cols):
        return False
    entrances, exits = places_for_ends(spec, size)
    if spec.exits_at_any_edge:
        return maze.entrance in entrances
    gaps = set(filter(maze.is_floor, outer_wall(spec, size))) - {maze.entrance, maze.exit}
    return maze.entrance in entrances and maze.exit in exits and not gaps
