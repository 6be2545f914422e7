"""Bringing a maze in: a preview beside its legend, which the user can correct."""

from flask import Blueprint, render_template, request

from webapp.core.messages import InputError
from webapp.formats.link import encode_maze
from webapp.formats.reading import MAX_BYTES, read_grid, read_maze, too_large
from webapp.formats.reading.grid import Grid
from webapp.formats.reading.legend import MEANINGS, Legend, propose_legend
from webapp.formats.scene import maze_scene
from webapp.formats.values import parse_cell, parse_choice

blueprint = Blueprint("opening", __name__)


@blueprint.get("/open")
def dialog() -> str:
    return render_template("dialogs/open.html", limit=MAX_BYTES, too_large=too_large().message)


@blueprint.post("/preview")
def preview() -> tuple[str, int]:
    upload = request.files.get("file")
    grid = read_grid(upload.read() if upload else request.form.get("text", "").encode())
    legend = _corrected(grid, propose_legend(grid))
    ends = {end: request.form.get(end, "").strip() for end in ("entrance", "exit")}
    shown = {"grid": grid, "legend": legend, "meanings": MEANINGS, "ends": ends}
    try:
        reading = read_maze(
            grid, legend, *(parse_cell(end) if end else None for end in ends.values())
        )
    except InputError as error:
        # The legend stays on show, since correcting it is the usual cure.
        return render_template("parts/preview.html", message=error.message, **shown), 400
    scene, code = maze_scene(reading.maze), encode_maze(reading.maze)
    return render_template(
        "parts/preview.html", reading=reading, scene=scene, code=code, **shown
    ), 200


def _corrected(grid: Grid, legend: Legend) -> Legend:
    """Apply the form's choices. Symbols are numbered, because any text can be a symbol."""
    chosen = {
        symbol: parse_choice("meaning", meaning, MEANINGS)
        for number, symbol in enumerate(grid.counts)
        if (meaning := request.form.get(f"meaning{number}"))
    }
    legend = legend.corrected(chosen)
    return legend.swapped() if "swap" in request.form else legend
