"""The list of lessons, and checking a student's answer to a task."""

from flask import Blueprint, render_template, request

from webapp.core.lessons import MEASURES
from webapp.core.messages import Message
from webapp.web.view import all_lessons, current_link, lesson_link, lesson_named, replay_of

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/lessons")
def index() -> str:
    return render_template("lessons.html", lessons=all_lessons().values())


@blueprint.get("/check")
def check() -> str:
    link = current_link()
    lesson = lesson_named(link.lesson)
    if lesson.task.ask:
        answer = MEASURES[lesson.task.ask].of(replay_of(lesson_link(lesson)).trace)
        right = request.args.get("answer", "").strip().replace(",", "") == str(answer)
        faults = [] if right else [Message("Step through the replay, and count again.")]
    else:
        faults = lesson.shortfalls(replay_of(link).trace)
    later = list(all_lessons().values())[list(all_lessons()).index(lesson.name) + 1 :]
    return render_template("parts/verdict.html", lesson=lesson, faults=faults, later=later)
