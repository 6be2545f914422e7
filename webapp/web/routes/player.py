"""The page that a link shows, and the frames that move it from step to step."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from webapp.formats.link import Link
from webapp.formats.values import parse_number
from webapp.messages import InputError
from webapp.web.serving.runs import current_link, wait_if_heavy
from webapp.web.views.assignments import assignment_in
from webapp.web.views.frames import Frames
from webapp.web.views.macros import stencil
from webapp.web.views.marking import mark_work
from webapp.web.views.resolved import View

MAX_FRAMES = 60
MAX_BATCH_CHARACTERS = 400_000
_CHART_POINTS = 240

blueprint = Blueprint("player", __name__)


@blueprint.get("/")
def page() -> str:
    link = current_link()
    if link.is_result:
        return render_template(
            "result.html", work=mark_work(link), lesson=assignment_in(link.assignment)
        )
    return render_view("page.html", link)


@blueprint.get("/view")
def view() -> str:
    """The page without its shell. `event` names the step across a change of detail."""
    link = current_link()
    if "event" in request.args and (timeline := View.of(link).timeline):
        event = parse_number("event", request.args["event"])
        link = replace(link, step=timeline.step_of_event(event))
    return render_view("parts/app.html", link)


@blueprint.get("/keys")
def keys() -> str:
    return render_template("dialogs/keys.html")


@blueprint.get("/frames")
def frames() -> str:
    """The frames from the link's step to `to`, `stride` steps at a time.

    A batch of heavy frames ends early, and the player asks for the rest.
    """
    view = View.of(current_link())
    stop, stride = (parse_number(name, request.args.get(name, "")) for name in ("to", "stride"))
    start = view.link.step
    if (
        start is None
        or not stride
        or abs(view.check(stop) - view.check(start)) > stride * MAX_FRAMES
    ):
        raise InputError(
            "A batch needs a step to start from, and at most %(limit)s frames.", limit=MAX_FRAMES
        )
    steps = [*range(start, stop, stride if stop > start else -stride), stop][1:]
    partial, end = (stencil(None, "frame", macro) for macro in ("partial", "end"))
    batch = Frames(view).between(start, steps, MAX_BATCH_CHARACTERS)
    return "".join(["".join(map(partial.__mod__, frame.items())) + end for frame in batch])


def render_view(template: str, link: Link, **extra: object) -> str:
    view = View.of(link)
    timeline = view.timeline
    if timeline:
        view.check(view.link.step or 0)
        wait_if_heavy(timeline.replay)
    panes, tiles = Frames(view).page()
    charted = timeline and not (view.practice or view.rival)
    depths = timeline.depth_profile(_CHART_POINTS) if timeline and charted else []
    return render_template(
        template,
        view=view,
        link=view.link,
        maze=view.link.maze,
        trace=timeline and timeline.trace,
        panes=panes,
        tiles=tiles,
        depths=depths,
        deepest=max(depths, default=0),
        **extra,
    )
