"""Editing: a link and a list of edits give a new link. Sending it twice does no harm."""

from dataclasses import replace

from flask import Blueprint, request

from webapp.formats.link import Link
from webapp.formats.maze_code import encode_maze
from webapp.formats.values import parse_cell
from webapp.maze import edits
from webapp.maze.maze import MAX_SIDE, Maze
from webapp.messages import InputError, excerpt
from webapp.sources.python.understanding import Submission
from webapp.teaching.planted import planted_named
from webapp.web.routes.player import render_view
from webapp.web.serving.runs import current_link, understood

MAX_EDITS = 40
MAX_CELLS = 2 * MAX_SIDE * MAX_SIDE

blueprint = Blueprint("editor", __name__)


@blueprint.post("/edit")
def edit() -> str:
    link, lines = current_link(), request.form.getlist("edit")
    if len(lines) > MAX_EDITS or sum(line.count(" ") for line in lines) > MAX_CELLS:
        raise InputError("There are too many edits in one request.")
    mazes = [link.maze]
    for line in lines:
        mazes.append(_apply(mazes[-1], line, link.border))
    known = understood(program) if (program := _program(link)) else None
    if known and known.free_size and not known.free_ends:
        # The program will look for its ends at the same distance from the sides.
        entrance, exit = known.ends_at(mazes[-1].rows, mazes[-1].cols)
        mazes[-1] = edits.move_exit(edits.move_entrance(mazes[-1], entrance), exit)
    border = link.border and not any(line.startswith("exit") for line in lines)
    edited = replace(link, maze=mazes[-1], step=None, mode="", border=border)
    # The page undoes one edit at a time, so it is told each maze on the way.
    return render_view("parts/app.html", edited, mazes=list(map(encode_maze, mazes)))


def _program(link: Link) -> Submission | None:
    return planted_named(link.fault).program if link.fault else link.program


def _apply(maze: Maze, line: str, border: bool) -> Maze:
    """One edit is a verb and its cells, such as `wall 1,2 1,3`."""
    verb, *words = line.split(" ")
    match verb, [parse_cell(word) for word in words]:
        case "wall", cells if border:
            return edits.paint_over_exit(maze, cells)
        case "wall" | "floor", cells:
            return edits.paint(maze, cells, wall=verb == "wall")
        case "entrance", [cell]:
            return edits.move_entrance(maze, cell)
        case "exit", [cell]:
            return edits.move_exit(maze, cell)
        case "resize", [size]:
            return edits.resize(maze, *size)
        case "clear", []:
            return edits.clear(maze)
    raise InputError("“%(edit)s” is not an edit.", edit=excerpt(line))
