"""Collecting an assignment: the teacher pastes result links, and each is marked again."""

from flask import Blueprint, Response, render_template, request

from webapp.formats.link import Link
from webapp.formats.results import find_results
from webapp.formats.spreadsheet import safe_csv
from webapp.messages import InputError, Message
from webapp.teaching.questions import KINDS
from webapp.web.serving.language import in_language, say
from webapp.web.serving.turns import give_way
from webapp.web.views.assignments import assignment_in
from webapp.web.views.marking import ClassResults, mark_work

blueprint = Blueprint("results", __name__)


@blueprint.get("/results")
def empty() -> str:
    return render_template("results.html", text="")


@blueprint.post("/results")
def table() -> str | Response | tuple[str, int]:
    text = request.form.get("text", "")
    try:
        classes, problems = _marked(text)
    except InputError as error:
        return render_template("results.html", text=text, problems=[error.message]), 400
    if "csv" not in request.form:
        return render_template("results.html", text=text, classes=classes, problems=problems)
    response = Response("\ufeff" + "\r\n".join(map(_csv, classes)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="results.csv")
    return response


def _marked(text: str) -> tuple[list[ClassResults], list[Message]]:
    found, classes = find_results(text), dict[str, ClassResults]()
    problems = [
        Message("The link on line %(line)s is cut short or changed.", line=line)
        for line in found.damaged
    ]
    for code in found.codes:
        name = "?"
        try:
            link = Link.parse({"result": code})
            name, work = link.name, mark_work(link)
            classes.setdefault(
                link.assignment, ClassResults(assignment_in(link.assignment))
            ).works.append(work)
        except InputError as error:
            problems.append(
                Message(
                    "The result of %(name)s cannot be marked. %(cause)s",
                    name=name,
                    cause=error.message,
                )
            )
        give_way()
    if not (classes or problems):
        raise InputError("There is no result link in this text.")
    for results in classes.values():
        results.works.sort(key=lambda work: work.link.name.casefold())
    return list(classes.values()), problems


def _csv(results: ClassResults) -> str:
    columns, title = results.columns, in_language(results.lesson.title)
    heads = [
        Message("Assignment"),
        Message("Name"),
        Message("Score"),
        Message("Questions"),
        Message("Task"),
    ]
    rows: list[list[object]] = [
        [*map(say, heads), *(f"{say(KINDS[kind])} ({n})" for kind, n in columns)]
    ]
    for work in results.works:
        marks = [work.marks.get(column) for column in columns]
        task = int(not work.faults) if results.lesson.task else None
        rows.append(
            [
                title,
                work.link.name,
                work.score,
                len(work.marks),
                task,
                *(mark and int(mark.result.is_right) for mark in marks),
            ]
        )
    return safe_csv(rows)
