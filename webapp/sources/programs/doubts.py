"""Controls on what was understood. If one fails, other mazes would not be a fair test."""

from webapp.maze.shortest import shortest_path
from webapp.messages import Message
from webapp.sources.programs.experiments import Lab, alike
from webapp.sources.programs.grids import Grid
from webapp.sources.programs.trial_mazes import TrialMazes


def doubt_about(lab: Lab, grid: Grid, is_confirmed: bool) -> Message | None:
    """`is_confirmed` says whether sealing the exit was seen to matter."""
    known, maze = lab.known, lab.known.maze
    if not (maze and known.takes_mazes):
        return None
    own = lab.walk(grid.rows if known.feed.call else None)
    if jump := own.first_jump or lab.walk_on(TrialMazes(known).sealed_entrance()).first_jump:
        return Message(
            "The call for %(here)s makes one for %(cell)s, which is not its neighbour. Only a "
            "mouse that moves one cell at a time can be judged.",
            here=jump[0],
            cell=jump[1],
        )
    if known.rows_of(maze) != grid.rows and not alike(own, lab.walk(known.rows_of(maze))):
        return Message(
            "Its maze has symbols that are neither wall nor floor to it, so plain mazes would "
            "not be a fair test."
        )
    if grid.form and not grid.place and known.feed.is_guessed and not is_confirmed:
        return Message(
            "It reads its maze, but solves none in the forms that judges use. Give it a sample, "
            "as its input or as a file."
        )
    corridor = TrialMazes(known).corridor()
    if is_confirmed and known.follows:
        trodden = set(filter(corridor.is_floor, dict(lab.walk_on(corridor).moves)))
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
