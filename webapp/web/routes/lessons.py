"""The list of lessons, and checking a student's answer to a task."""

from flask import Blueprint, abort, render_template, request

from webapp.web.serving.runs import current_link
from webapp.web.views.marking import task_faults
from webapp.web.views.resolved import lesson_in

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/lessons")
def index() -> str:
    in_dialog = "build" in request.args
    return render_template("dialogs/lessons.html" if in_dialog else "lessons.html")


@blueprint.get("/check")
def check() -> str:
    link = current_link()
    lesson = lesson_in(link) or abort(404)
    return render_template("parts/verdict.html", lesson=lesson, faults=task_faults(lesson, link))
