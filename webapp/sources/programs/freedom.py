"""Whether a program takes mazes of other sizes, and with other ends."""

from dataclasses import replace

from webapp.maze.maze import MAX_SIDE, Maze
from webapp.sources.programs.experiments import Contrast, Lab
from webapp.sources.programs.trial_mazes import TrialMazes
from webapp.sources.programs.understanding import Understanding


def by_its_code(known: Understanding, numbers: set[int], spelt: list[str], sized: bool) -> None:
    """A size or an end that may be written into the code stays as it is."""
    maze, call = known.maze, known.feed.call
    assert maze
    sizes = {side - less for side in (maze.rows, maze.cols) for less in (0, 1, 2)}
    written = {n for n in numbers & {*sizes, *maze.entrance, *maze.exit} if n > 1}
    marked = all(marker and marker in spelt for marker in known.markers)
    known.free_ends = known.takes_mazes and marked and not written
    near_sides = all(
        min(at, side - 1 - at) < 2 and 2 * at != side - 1
        for end in (maze.entrance, maze.exit)
        for at, side in zip(end, (maze.rows, maze.cols), strict=True)
    )
    known.free_size = (
        known.takes_mazes and not (written or sized) and (near_sides or known.free_ends)
    )
    if call and numbers & set(range(3, 300)):
        known.free_size = False
    known.keeps_square = maze.rows == maze.cols and not (call and "oblong" in known.traits)


def by_trying(lab: Lab, contrast: Contrast | None) -> None:
    """If its success can be told, other sizes are simply tried."""
    known, maze, form = lab.known, lab.known.maze, lab.known.feed.form
    assert maze
    ends = maze.entrance, maze.exit

    def solves(rows: int, cols: int) -> bool:
        room = TrialMazes(known).room(rows, cols)
        return bool(room) and _solves(lab, contrast, room or maze)

    if known.feed.variable:
        known.free_size = known.free_ends = False
        return
    can_resize = "fixed" not in known.traits and not known.free_size
    if form:
        form = form.explained(ends)
        known.feed, can_resize = replace(known.feed, form=form), form.can_resize(ends)
        known.free_size &= can_resize
        if contrast:
            known.free_ends = all(known.markers) or form.names_ends
            known.free_ends = known.free_ends and solves(maze.rows, maze.cols)
    if contrast and can_resize:
        known.free_size, known.keeps_square = True, False
        known.keeps_square = not (solves(5, 7) and solves(7, 5)) and maze.rows == maze.cols
        larger = (min(side + 1, MAX_SIDE) for side in (maze.rows, maze.cols))
        wider = int(not known.keeps_square)
        known.free_size = solves(6, 6 + wider) and solves(*larger) and solves(4, 4 + wider)


def _solves(lab: Lab, contrast: Contrast | None, room: Maze) -> bool:
    """Whether it finds the way along a corridor, and none when that is cut."""
    mazes = TrialMazes(replace(lab.known, maze=room))
    walk = lab.walk_on(mazes.corridor())
    starts = all(move.cell == room.entrance for move in walk.moves[:1])
    if not (contrast and starts and contrast.finds(walk)):
        return False
    return not contrast.finds(lab.walk_on(mazes.sealed_exit()))
