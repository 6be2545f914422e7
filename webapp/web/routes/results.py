"""Collecting an assignment: the teacher pastes result links, and each is marked again."""

from base64 import b64encode
from collections.abc import Iterator
from functools import partial

from flask import Blueprint, Response, render_template, request, stream_with_context

from webapp.formats.link import Link
from webapp.formats.results import Found, find_results
from webapp.formats.spreadsheet import safe_csv
from webapp.messages import InputError, Message
from webapp.sources.programs.runner import NotReadyError
from webapp.teaching.questions import KINDS
from webapp.web.serving.language import in_language, say
from webapp.web.serving.work import while_waiting
from webapp.web.views.marking import ClassResults, Work, mark_work

blueprint = Blueprint("results", __name__)


@blueprint.get("/results")
def empty() -> str:
    return render_template("results.html", text="")


@blueprint.post("/results")
def table() -> Response | tuple[str, int]:
    text = request.form.get("text", "")
    try:
        found = find_results(text)
    except InputError as error:
        return render_template("results.html", text=text, problems=[error.message]), 400
    if "csv" in request.form:
        sheet = _sheet(_sorted(found, list(map(_marked, found.codes)))[0])
        response = Response(sheet, mimetype="text/csv")
        response.headers.set("Content-Disposition", "attachment", filename="results.csv")
        return response

    def page() -> Iterator[str]:
        works = []
        for code in found.codes:
            works.append((yield from while_waiting(partial(_marked, code))))
        classes, problems = _sorted(found, works)
        # The page holds its own CSV: another worker would have to check every program again.
        sheet = b64encode(_sheet(classes).encode()).decode()
        yield render_template(
            "results.html", text=text, classes=classes, problems=problems, sheet=sheet
        )

    return Response(stream_with_context(page()))


def _marked(code: str) -> Work | Message:
    name = "?"
    try:
        link = Link.parse({"result": code})
        name = link.assignment.name if link.assignment else name
        return mark_work(link)
    except (InputError, NotReadyError) as error:
        cause = error.message
        return Message("The result of %(name)s cannot be marked. %(cause)s", name=name, cause=cause)


def _sorted(found: Found, marked: list[Work | Message]) -> tuple[list[ClassResults], list[Message]]:
    problems = [
        Message("The link on line %(line)s is cut short or changed.", line=line)
        for line in found.damaged
    ]
    problems += (each for each in marked if isinstance(each, Message))
    classes: dict[str, ClassResults] = {}
    for work in (each for each in marked if isinstance(each, Work)):
        assert work.link.assignment
        classes.setdefault(work.link.assignment.code, ClassResults(work.lesson)).works.append(work)
    for results in classes.values():
        results.works.sort(key=lambda work: work.name.casefold())
    return list(classes.values()), problems


def _sheet(classes: list[ClassResults]) -> str:
    return "\ufeff" + "\r\n".join(map(_csv, classes))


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
                work.name,
                work.score,
                len(work.marks),
                task,
                *(mark and int(mark.result.is_right) for mark in marks),
            ]
        )
    return safe_csv(rows)
