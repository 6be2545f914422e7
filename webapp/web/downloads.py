"""Taking a result away: files to download, and a worksheet to print."""

from dataclasses import replace
from itertools import islice

from flask import Blueprint, Response, abort, render_template, request

from webapp.core.messages import InputError
from webapp.formats import raster
from webapp.formats.link import Link
from webapp.formats.listings import PROGRAM_FILES, listing, program
from webapp.formats.report import trace_csv, trace_json
from webapp.formats.scene import Scene, maze_scene, step_scene
from webapp.formats.text import saved_text
from webapp.formats.values import parse_number
from webapp.web.language import catalog
from webapp.web.view import current_link, replay_of, timeline_of

WORKSHEET_ROWS = 60
_PROGRAM_CODE = {file: code for code, file in PROGRAM_FILES.items()}

blueprint = Blueprint("downloads", __name__)


@blueprint.get("/save")
def dialog() -> str:
    link = replace(current_link(), mode="", answers="", lesson="")
    return render_template(
        "dialogs/save.html", link=link, kept=Link(link.maze, link.rule, link.order)
    )


@blueprint.get("/download/<name>")
def download(name: str) -> Response:
    link = current_link()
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
            response = Response(trace_csv(replay_of(link).trace), mimetype="text/csv")
        case "trace.json":
            response = Response(trace_json(replay_of(link).trace), mimetype="application/json")
        case _ if name in _PROGRAM_CODE:
            source = program(_PROGRAM_CODE[name], replay_of(link).trace)
            response = Response(source, mimetype="text/plain")
        case _:
            abort(404)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.get("/worksheet")
def worksheet() -> str:
    link, key = current_link(), "key" in request.args
    trace = replay_of(link).trace
    moves = (event for event in trace.events() if event[0] in ("visit", "backtrack"))
    return render_template(
        "worksheet.html",
        link=link,
        key=key,
        trace=trace,
        scene=maze_scene(link.maze, trace.path if key else None),
        lines=listing(link.code, link.rule, link.order, catalog()),
        moves=list(islice(moves, WORKSHEET_ROWS)),
    )


def _scene(link: Link) -> Scene:
    if link.step is None and not link.show:
        return maze_scene(link.maze)
    return step_scene(timeline_of(link), link.step or 0, link.show)


def _gif(link: Link) -> Response:
    """The whole animation, or the one `part` of it that the page asks for to show progress."""
    show = tuple(layer for layer in link.show if layer == "heat")
    animation = raster.Animation(timeline_of(replace(link, detail="moves")), show)
    parts = range(animation.parts)
    if "part" in request.args:
        part = parse_number("part", request.args["part"])
        if part not in parts:
            raise InputError("The animation has no part %(part)s.", part=part)
        parts = parts[part : part + 1]
    response = Response(b"".join(map(animation.part, parts)), mimetype="image/gif")
    response.headers["Backtrack-Parts"] = str(animation.parts)
    return response
