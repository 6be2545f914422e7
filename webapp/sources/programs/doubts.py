"""Controls on what was understood. If one fails, other mazes would not be a fair test."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import dropwhile

from webapp.maze.directions import way_between
from webapp.maze.maze import Maze
from webapp.maze.outlines import emptied
from webapp.maze.shortest import shortest_path
from webapp.messages import Message
from webapp.sources.programs.experiments import Lab, alike
from webapp.sources.programs.feeds import Feed
from webapp.sources.programs.grids import Grid
from webapp.sources.programs.trial_mazes import TrialMazes
from webapp.sources.programs.walks import Walk


def doubt_about(lab: Lab, grid: Grid, is_confirmed: bool) -> Message | None:
    """`is_confirmed` says whether sealing the exit was seen to matter."""
    known, maze = lab.known, lab.known.maze
    if not (maze and known.takes_mazes):
        return None
    own = lab.walk(grid.rows if known.feed.call else None)
    mazes, walk_on = TrialMazes(known), cache(lab.walk_on)
    if jump := own.first_jump or walk_on(mazes.sealed_entrance()).first_jump:
        return Message(
            "The call for %(here)s makes one for %(cell)s, which is not its neighbour. Only a "
            "mouse that moves one cell at a time can be judged.",
            here=jump[0],
            cell=jump[1],
        )
    if own.is_loop and _goes_on_to_another_maze(mazes, walk_on):
        return Message("It solves several mazes in one run. Give it a sample with only one.")
    if own.is_loop and _starts_elsewhere(mazes, walk_on):
        return Message("What looked like its mouse does not start at the entrance of each maze.")
    if _waits_for_input(lab, own):
        return Message("What it does depends on its input. Give it some in the editor.")
    if (guess := _what_was_guessed(known.feed, grid)) and not (
        is_confirmed or walks_the_corridors(lab)
    ):
        return guess
    is_plain = known.rows_of(maze) == grid.rows or known.opens_exit
    if not is_plain and not alike(own, lab.walk(known.rows_of(maze))):
        return Message(
            "Its maze has symbols that are neither wall nor floor to it, so plain mazes would "
            "not be a fair test."
        )
    corridor = mazes.corridor()
    if is_confirmed and known.follows:
        trodden = set(filter(corridor.is_floor, dict(walk_on(corridor).moves)))
        least = len(shortest_path(corridor)) * (0.4 if "diagonal" in known.traits else 1) - 2
        if len(trodden) < least and corridor.exit not in trodden:
            return Message(
                "What looked like its mouse does not go all the way to the exit that it finds."
            )
    strays = [cell for cell in own.went_on_from if not maze.is_floor(cell)]
    is_far_out = any(row > maze.rows or col > maze.cols for (row, col), _ in own.moves)
    if grid.form and (is_far_out or (strays and not is_confirmed)):
        return Message(
            "Its walk does not fit the maze file, read as one symbol for each cell, so that "
            "reading may be wrong."
        )
    return None


def sees_what_is_written(lab: Lab, grid: Grid) -> bool:
    """Whether a computed maze is all in this grid. What the program has worked out from it
    beforehand would keep the mouse off the cells where its own walls were."""
    known, maze = lab.known, lab.known.maze
    if not maze or known.wall not in grid.counts or grid.is_padded(maze.exit):
        return False
    mazes = TrialMazes(known)
    walks = map(lab.walk_on, [mazes.corridor(), mazes.corridor("RDLU"), emptied(maze)])
    trodden = (
        cell for walk in walks for cell in (dict(walk.moves) if walk.is_loop else walk.went_on_from)
    )
    return any(maze.holds(cell) and not maze.is_floor(cell) for cell in trodden)


def _what_was_guessed(feed: Feed, grid: Grid) -> Message | None:
    """What to say, should it solve nothing, if its maze's form or its other input is our guess."""
    if not (grid.form and feed.is_guessed):
        return None
    if not grid.place:
        return Message(
            "It reads its maze, but solves none in the forms that judges use. Give it a sample, "
            "as its input or as a file."
        )
    if feed.stdin or feed.arguments[1:]:
        return Message(
            "It solves no maze with the arguments or input that were guessed for it. Give it its "
            "own in the editor."
        )
    return None


def _goes_on_to_another_maze(mazes: TrialMazes, walk_on: Callable[[Maze], Walk]) -> bool:
    """Whether it walks a corridor, and then the far cells that it takes even when sealed in."""
    start, corridor = mazes.own.entrance, mazes.corridor()
    sealed, walked = (
        [move.cell for move in walk_on(maze).moves] for maze in (mazes.sealed_entrance(), corridor)
    )
    tail = list(dropwhile(lambda cell: cell == start or way_between(start, cell), sealed))
    first, rest = walked[: -len(tail)], walked[-len(tail) :]
    return bool(tail) and rest == tail and set(shortest_path(corridor)[:-1]) <= set(first)


def _starts_elsewhere(mazes: TrialMazes, walk_on: Callable[[Maze], Walk]) -> bool:
    """Sealing a program's start changes what it does too, so that could pass for its exit."""
    walks = map(walk_on, [mazes.corridor(), mazes.sealed_exit()])
    return any(move.cell != mazes.own.entrance for walk in walks for move in walk.moves[:1])


def _waits_for_input(lab: Lab, own: Walk) -> bool:
    """C reads on past the end of its input, and gets nothing."""
    known, feed = lab.known, lab.known.feed
    if "input" not in known.traits or feed.stdin or feed.on_input or feed.call:
        return False
    fed = replace(known, feed=replace(feed, stdin="3\n" * 4))
    return Lab(fed, lab.runner).walk(None).moves != own.moves


def walks_the_corridors(lab: Lab) -> bool:
    """Whether the mouse goes on from just the cells of a path, whichever way that runs."""
    mazes = TrialMazes(lab.known)
    return lab.known.follows and all(
        lab.walk_on(maze).went_on_from - {maze.exit} == set(shortest_path(maze)[:-1])
        for maze in (mazes.corridor(), mazes.corridor("RDLU"))
    )
