"""Setting an assignment, and a student's handing it in. Everything travels in links."""

from dataclasses import replace

from flask import Blueprint, Response, render_template, request

from webapp.formats.lesson_file import MAX_LESSON, read_assignment
from webapp.formats.link import Link, result_query
from webapp.formats.packing import checked, unpack
from webapp.messages import InputError, Message
from webapp.replay.timeline import Timeline
from webapp.teaching.lessons import Lesson, Note
from webapp.teaching.questions import ABOUT_RECURSION, KINDS, questions_about
from webapp.web.serving.runs import current_link, solved
from webapp.web.serving.turns import wait_for_turn
from webapp.web.views.assignment_form import Form, draft_of, form_of
from webapp.web.views.assignments import ASSIGNMENT, assignment_code, assignment_in, setup_for
from webapp.web.views.marking import task_faults
from webapp.web.views.narration import narrate
from webapp.web.views.resolved import lesson_named
from webapp.web.views.sharing import public_place

blueprint = Blueprint("assignments", __name__)


@blueprint.get("/assign")
def editor() -> str:
    """Begins from an assignment, from a lesson, or from the maze and solver on the board."""
    link = current_link()
    if link.assignment:
        return _editor(assignment_in(link.assignment))
    if link.lesson:
        return _editor(lesson_named(link.lesson))
    blank = Note(0, {"en": ""}, {})
    return _editor(
        Lesson("", {"en": ""}, link.setup, link.coding, None, (), (blank,), None, ABOUT_RECURSION)
    )


@blueprint.post("/assign")
def imported() -> str | tuple[str, int]:
    wait_for_turn()
    notes: list[Message] = []
    try:
        text = request.files["file"].read(4 * MAX_LESSON + 1).decode("utf-8-sig")
        return _editor(read_assignment(checked(text, MAX_LESSON, ASSIGNMENT), notes.append), notes)
    except (InputError, UnicodeError) as error:
        cause = (
            error.message
            if isinstance(error, InputError)
            else Message("The file is not UTF-8 text: save it as UTF-8.")
        )
        # The form that was being filled in comes back as it was.
        return render_template("assign.html", form=request.form, failure=cause), 400


@blueprint.post("/assign-preview")
def preview() -> str:
    wait_for_turn(brief=True)
    form, shown = request.form, {}
    try:
        draft = draft_of(form, _base(form))
        timeline = Timeline(solved(draft.lesson.setup))
        shown["sentences"] = {
            str(note.step): narrate(timeline, timeline.at(note.step)) for note in draft.lesson.notes
        }
        code = assignment_code(draft.lesson)
        warnings = [*draft.guesses, *_warnings(assignment_in(code))]
    except InputError as error:
        return render_template("parts/assign-form.html", form=form, message=error.message, **shown)
    return render_template(
        "parts/assign-form.html",
        form=form,
        code=code,
        warnings=warnings,
        place=public_place(),
        **shown,
    )


@blueprint.get("/lesson.toml")
def exported() -> Response:
    link = current_link()
    assignment_in(link.assignment)
    response = Response(
        unpack(link.assignment, MAX_LESSON, ASSIGNMENT), mimetype="application/toml"
    )
    response.headers.set("Content-Disposition", "attachment", filename="lesson.toml")
    return response


@blueprint.post("/hand-in")
def hand_in() -> str:
    link = current_link()
    lesson = assignment_in(link.assignment)
    work = Link(assignment=link.assignment, name=link.name, answers=link.answers, code=link.code)
    if task := lesson.task:
        work = (
            replace(link, mode="", ask=(), step=0, judge="")
            if task.goal or task.program
            else replace(work, answer=link.answer)
        )
    place = public_place()
    return render_template(
        "dialogs/hand-in.html",
        url=f"{place.address}?{result_query(work)}",
        link=link,
        unmet=task_faults(lesson, work),
    )


def _editor(lesson: Lesson, notes: list[Message] | None = None) -> str:
    form = form_of(lesson)
    form["base"] = assignment_code(lesson)
    return render_template("assign.html", form=form, import_notes=notes)


def _base(form: Form) -> Lesson:
    return assignment_in(form.get("base", ""))


def _warnings(lesson: Lesson) -> list[Message]:
    warnings = []
    if lesson.questions:
        asked = questions_about(Timeline(solved(setup_for(lesson, ""))), lesson.questions)
        unasked = [kind for kind in lesson.questions if kind not in {q.kind for q in asked}]
        warnings += [
            Message(
                "This maze and solver raise no question of the kind “%(kind)s”.", kind=KINDS[kind]
            )
            for kind in unasked
        ]
    if (
        lesson.task
        and lesson.task.goal
        and not lesson.shortfalls(lesson.setup, solved(lesson.setup).trace)
    ):
        warnings.append(Message("The maze already meets the task's goal."))
    return warnings
