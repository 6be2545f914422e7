"""Finding the entrance and the exit, marked or not."""

from webapp.core.maze import Cell
from webapp.core.messages import InputError, Message
from webapp.formats.reading.grid import Grid
from webapp.formats.reading.legend import MEANINGS, Legend


def find_ends(
    grid: Grid, legend: Legend, walls: bytes, entrance: Cell | None, exit: Cell | None
) -> tuple[Cell, Cell, list[Message]]:
    """The ends as given, else as marked, else as guessed; and a note on each guess."""
    if 0 not in walls:
        raise InputError("Every cell is a wall, so the mouse has nowhere to stand.")
    notes: list[Message] = []
    entrance = entrance or _marked(grid, legend, walls, "entrance", notes)
    exit = exit or _marked(grid, legend, walls, "exit", notes)
    if entrance and exit:
        return entrance, exit, notes

    marked = entrance or exit
    gaps = [cell for cell in _gaps(grid, walls) if cell != marked]
    use_gaps = 1 <= len(gaps) <= 4 if marked else len(gaps) == 2
    first, last = grid.cell(walls.index(0)), grid.cell(walls.rindex(0))

    def guess(end: str, gap: int, extreme: Cell, opposite: Cell) -> Cell:
        cell = gaps[gap] if use_gaps else opposite if extreme == marked else extreme
        if use_gaps:
            why = Message("a gap in the border")
        else:
            why = Message("the first open cell") if cell == first else Message("the last open cell")
        notes.append(
            Message(
                "No %(end)s is marked: guessed %(cell)s, %(why)s.",
                end=MEANINGS[end],
                cell=cell,
                why=why,
            )
        )
        return cell

    return (
        entrance or guess("entrance", 0, first, last),
        exit or guess("exit", 0 if marked else 1, last, first),
        notes,
    )


def _marked(
    grid: Grid, legend: Legend, walls: bytes, end: str, notes: list[Message]
) -> Cell | None:
    symbols = [symbol for symbol, meaning in legend.meanings.items() if meaning in (end, "both")]
    if not symbols:
        cell = grid.ends.get(end)
        if cell is None:
            return None
        if cell[0] < grid.rows and cell[1] < grid.cols and not walls[cell[0] * grid.cols + cell[1]]:
            return cell
        notes.append(
            Message("The %(end)s given as %(cell)s is not on floor.", end=MEANINGS[end], cell=cell)
        )
        return None
    cell, count = min(map(grid.first, symbols)), sum(grid.counts[symbol] for symbol in symbols)
    if count > 1:
        notes.append(
            Message(
                "%(count)s cells are marked as the %(end)s: guessed the first, %(cell)s.",
                count=count,
                end=MEANINGS[end],
                cell=cell,
            )
        )
    return cell


def _gaps(grid: Grid, walls: bytes) -> list[Cell]:
    """The first cell of each opening in the border, if the border is mostly wall."""
    cells = [grid.cell(place) for place in grid.border if not walls[place]]
    if len(cells) <= 2:
        return cells
    if 4 * len(cells) > len(grid.border):
        return []
    opening = set(cells)
    return [(r, c) for r, c in cells if (r - 1, c) not in opening and (r, c - 1) not in opening]
