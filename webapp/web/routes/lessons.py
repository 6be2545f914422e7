"""The list of lessons, and checking a student's answer to a task."""

from flask import Blueprint, render_template, request

from webapp.formats.values import typed_number
from webapp.messages import Message
from webapp.teaching.lessons import MEASURES
from webapp.web.serving.runs import current_link, solved
from webapp.web.views.resolved import lesson_named

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/lessons")
def index() -> str:
    in_dialog = "build" in request.args
    return render_template("dialogs/lessons.html" if in_dialog else "lessons.html")


@blueprint.get("/check")
def check() -> str:
    link = current_link()
    lesson = lesson_named(link.lesson)
    if lesson.task.ask:
        answer = MEASURES[lesson.task.ask].of(solved(lesson.setup).trace, lesson.setup)
        given = typed_number(request.args.get("answer", ""))
        faults = [] if given == answer else [Message("Step through the replay, and count again.")]
        if given is None:
            faults = [Message("Type one whole number, such as 7.")]
    else:
        faults = lesson.shortfalls(link.setup, solved(link.setup).trace)
    return render_template("parts/verdict.html", lesson=lesson, faults=faults)
