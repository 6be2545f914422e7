"""The page that a link shows, and the frames that move it from step to step."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from markupsafe import Markup

from webapp.core.messages import InputError
from webapp.formats.link import Link
from webapp.formats.values import parse_number
from webapp.web.panes import Panes
from webapp.web.tiles import Tiles
from webapp.web.view import View, current_link

MAX_FRAMES = 60
MAX_BATCH_CHARACTERS = 400_000
_CHART_POINTS = 240

blueprint = Blueprint("page", __name__)


@blueprint.get("/")
def page() -> str:
    return render_view("page.html", current_link())


@blueprint.get("/view")
def view() -> str:
    """The page without its shell. `event` names the step across a change of detail."""
    link = current_link()
    if "event" in request.args and (timeline := View.of(link).timeline):
        event = min(parse_number("event", request.args["event"]), timeline.trace.last)
        link = replace(link, step=timeline.step_of(event))
    return render_view("parts/app.html", link)


@blueprint.get("/frames")
def frames() -> str:
    """The frames from the link's step to `to`, `stride` steps at a time.

    A batch of heavy frames ends early, and the player asks for the rest.
    """
    view = View.of(current_link())
    start = view.at(view.link.step)
    stop, stride = (parse_number(name, request.args.get(name, "")) for name in ("to", "stride"))
    view.at(stop)
    if not start or not stride or abs(stop - start.step) > stride * MAX_FRAMES:
        raise InputError(
            "A batch needs a step to start from, and at most %(limit)s frames.", limit=MAX_FRAMES
        )
    steps = [*range(start.step, stop, stride if stop > start.step else -stride), stop][1:]
    batch, size = [], 0
    for frame in Panes(view).frames(start, steps):
        batch.append(frame)
        size += sum(map(len, frame.values()))
        if size > MAX_BATCH_CHARACTERS:
            break
    return render_template("parts/frames.jinja", frames=batch)


def render_view(template: str, link: Link, **extra: object) -> str:
    view = View.of(link)
    timeline, now = view.timeline, view.at(view.link.step)
    tiles = Tiles(view, now.event if now else 0)
    return render_template(
        template,
        view=view,
        link=view.link,
        maze=link.maze,
        trace=timeline and timeline.trace,
        panes=_as_markup(Panes(view).at(now)),
        tiles=_as_markup(tiles.all()),
        depths=timeline.depth_profile(_CHART_POINTS) if timeline and not view.practice else [],
        **extra,
    )


def _as_markup(parts: dict[str, str]) -> dict[str, Markup]:
    return {name: Markup(html) for name, html in parts.items()}
