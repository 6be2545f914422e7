"""Strokes from a page that was opened before an upgrade, when the server still applied them.

It must get its drawing back, or it would not reload with it. Today's page draws by itself.
"""

from dataclasses import replace

from flask import Blueprint, request

from webapp.formats.values import parse_cell
from webapp.maze import edits
from webapp.maze.maze import MAX_SIDE, Maze
from webapp.messages import InputError, excerpt
from webapp.web.routes.player import render_view
from webapp.web.serving.runs import current_link

MAX_EDITS = 40
MAX_CELLS = 2 * MAX_SIDE * MAX_SIDE

blueprint = Blueprint("editor", __name__)


@blueprint.post("/edit")
def edit() -> str:
    link, lines = current_link(), request.form.getlist("edit")
    if len(lines) > MAX_EDITS or sum(line.count(" ") for line in lines) > MAX_CELLS:
        raise InputError("There are too many edits in one request.")
    setup = link.setup
    for line in lines:
        border = setup.border and not line.startswith("exit")
        setup = replace(setup, maze=_apply(setup.maze, line), border=border)
    return render_view("parts/app.html", replace(link, setup=setup).showing(step=None))


def _apply(maze: Maze, line: str) -> Maze:
    """One edit is a verb and its cells, such as `wall 1,2 1,3`."""
    verb, *words = line.split(" ")
    match verb, [parse_cell(word) for word in words]:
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
