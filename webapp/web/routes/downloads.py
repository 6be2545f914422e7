"""Taking a result away as a file."""

from dataclasses import replace

from flask import Blueprint, Response, abort, render_template, request

from webapp.formats.drawing import raster
from webapp.formats.drawing.scene import Scene, maze_scene, step_scene
from webapp.formats.link import Link
from webapp.formats.listings import PROGRAM_FILES, program
from webapp.formats.report import trace_csv, trace_json
from webapp.formats.text import saved_text
from webapp.formats.values import parse_number
from webapp.maze.shortest import shortest_path
from webapp.messages import InputError
from webapp.web.serving.runs import (
    current_link,
    is_large,
    replay_of,
    solved,
    timeline_of,
    wait_if_heavy,
)
from webapp.web.serving.turns import wait_for_turn

_PROGRAM_CODE = {file: code for code, file in PROGRAM_FILES.items()}

blueprint = Blueprint("downloads", __name__)


@blueprint.get("/save")
def dialog() -> str:
    link = replace(current_link(), mode="", answers="", lesson="", assignment="", name="")
    return render_template("dialogs/save.html", link=link, kept=_bare(link))


@blueprint.get("/download/<name>")
def download(name: str) -> Response:
    link = current_link()
    if is_large(link.maze) or name == "maze.gif":
        wait_for_turn()
    match name:
        case "maze.txt":
            response = Response(saved_text(link.maze), mimetype="text/plain")
        case "maze.svg":
            svg = render_template("scene.svg", scene=_scene(link))
            response = Response(svg, mimetype="image/svg+xml")
        case "maze.png":
            response = Response(raster.png(_scene(link)), mimetype="image/png")
        case "maze.gif":
            response = _gif(link)
        case "trace.csv":
            response = Response(trace_csv(wait_if_heavy(replay_of(link))), mimetype="text/csv")
        case "trace.json":
            report = trace_json(
                wait_if_heavy(replay_of(link)), link if link.program or link.log else _bare(link)
            )
            response = Response(report, mimetype="application/json")
        case _ if name in _PROGRAM_CODE:
            complete = solved(link.setup).trace.complete
            source = program(_PROGRAM_CODE[name], link.setup, link.coding, complete)
            # To text/plain, Safari would add ".txt".
            response = Response(source, mimetype="application/octet-stream")
        case _:
            abort(404)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _bare(link: Link) -> Link:
    return Link.of(link.setup, coding=link.coding)


def _scene(link: Link) -> Scene:
    if link.step is None and not link.show:
        return maze_scene(link.maze, border=link.border)
    timeline, step = timeline_of(link), link.step or 0
    return step_scene(
        timeline,
        min(step, timeline.last) if link.versus else step,
        shortest_path(link.maze, link.order, link.border) if "shortest" in link.show else [],
        heat="heat" in link.show,
        array=link.coding if "array" in link.show else None,
    )


def _gif(link: Link) -> Response:
    """The whole animation, or the one `part` of it that the page asks for to show progress."""
    animation = raster.Animation(timeline_of(replace(link, detail="moves")), "heat" in link.show)
    parts = range(animation.parts)
    if "part" in request.args:
        part = parse_number("part", request.args["part"])
        if part not in parts:
            raise InputError("The animation has no part %(part)s.", part=part)
        parts = parts[part : part + 1]
    response = Response(b"".join(map(animation.part, parts)), mimetype="image/gif")
    response.headers["Backtrack-Parts"] = str(animation.parts)
    return response
