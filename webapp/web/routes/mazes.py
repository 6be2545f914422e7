"""Choosing another maze: from the gallery, from a generator, or from those kept in the browser."""

from flask import Blueprint, Response, render_template, request

from webapp.formats.drawing.scene import maze_scene
from webapp.formats.link import Link
from webapp.formats.maze_code import encode_maze
from webapp.formats.values import parse_number
from webapp.maze.gallery import gallery
from webapp.maze.generators import GENERATORS, MIN_SIDE, generate
from webapp.sources.solvers import Setup
from webapp.web.serving.runs import current_link

blueprint = Blueprint("mazes", __name__)


@blueprint.get("/mazes")
def dialog() -> str:
    exhibits = [(exhibit, Link(Setup(exhibit.maze))) for exhibit in gallery()]
    return render_template(
        "dialogs/mazes.html", exhibits=exhibits, generators=GENERATORS, min_side=MIN_SIDE
    )


@blueprint.get("/generate")
def generated() -> str:
    rows, cols, seed = (parse_number(n, request.args.get(n, "")) for n in ("rows", "cols", "seed"))
    maze = generate(request.args.get("kind", ""), rows, cols, seed)
    return render_template(
        "parts/generated.html", code=encode_maze(maze), scene=maze_scene(maze, numbers=False)
    )


@blueprint.get("/thumbnail")
def thumbnail() -> Response:
    link = current_link()
    scene = maze_scene(link.maze, numbers=False, border=link.setup.border)
    return Response(render_template("scene.svg", scene=scene), mimetype="image/svg+xml")
