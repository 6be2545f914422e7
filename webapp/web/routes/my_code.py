"""The student's own solver: a program to run and to check, or the log of any other."""

from collections.abc import Iterator
from dataclasses import replace

from flask import Blueprint, Response, render_template, request, stream_with_context

from webapp import jobs
from webapp.formats.carried import CORRECTIONS, decoded, submitted
from webapp.formats.link import Link, verdict_link
from webapp.formats.link_parts import Code
from webapp.formats.listings import starter
from webapp.formats.reading import MAX_BYTES
from webapp.messages import InputError
from webapp.sources.programs.program import Program
from webapp.sources.textbooks import TEXTBOOKS
from webapp.web.serving.language import catalog
from webapp.web.serving.runs import current_link, line_to_read, understood, verdict_on
from webapp.web.serving.work import result_of, while_waiting
from webapp.web.views.settings import textbook_of

blueprint = Blueprint("my_code", __name__)


@blueprint.get("/my-code")
def dialog() -> str:
    link = current_link()
    book = textbook_of(link) or TEXTBOOKS["gossip"]
    setup = replace(link.setup, maze=book.setup.maze)
    return render_template(
        "dialogs/my-code.html",
        link=link,
        book=book,
        starter=starter(setup, link.shown.coding, catalog()),
        log_limit=MAX_BYTES,
    )


@blueprint.post("/source")
def source() -> Response:
    """The text of a file, read as the command reads it."""
    return Response(decoded(request.files["file"].read()), mimetype="text/plain")


@blueprint.post("/run")
def run() -> str:
    """The link of a program's run. The board keeps its maze, unless the code has a new one."""
    link = current_link()
    before = link.program
    program = submitted(request.form.get("source", ""), request.form.get("input", ""))
    if before:
        corrected = before._replace(source=program.source, stdin=program.stdin)
        program = corrected if understood(before).maze == understood(corrected).maze else program
    known = understood(program)
    if known.syntax_error:
        return render_template("parts/ran.html", error=known.syntax_error)
    same_maze = before and understood(before).maze == known.maze
    keeps = known.accepts(link.maze) and (same_maze or known.call)
    judge = link.source.judge if keeps and isinstance(link.source, Code) else ""
    ran = replace(
        link.on(link.maze if keeps else known.maze or link.maze), source=Code(program, judge)
    )
    return _lead_to(ran.showing(detail=link.shown.detail if before else "lines"))


@blueprint.post("/correct")
def correct() -> str:
    """The same program again, with one part of what was understood of it corrected."""
    link = current_link()
    changes = {name: request.form[name][:200] for name in CORRECTIONS if name in request.form}
    program = _program_of(link)._replace(**changes)
    return _lead_to(replace(link.on(understood(program).maze or link.maze), source=Code(program)))


@blueprint.get("/verdict")
def verdict() -> Response:
    """Streamed, as a class that presses Check together may wait a minute, and some will leave."""
    link = current_link()
    program = _program_of(link)
    understood(program)  # If programs cannot be run, this says so while a refusal can be sent.

    def answer() -> Iterator[str]:
        found = yield from while_waiting(lambda: verdict_on(program))
        shown = verdict_link(program, found, link) if found.verdict == "fail" else None
        yield render_template("parts/ran.html", link=shown, verdict=found)

    return Response(stream_with_context(answer()), headers={"Cache-Control": "no-store"})


@blueprint.post("/log")
def log() -> str:
    link, text = current_link(), request.form.get("text", "").encode()
    read = result_of(line_to_read(text), jobs.log, text, link.maze.entrance)
    return _lead_to(replace(link.bare, source=read, doing=link.doing))


def _program_of(link: Link) -> Program:
    if not link.program:
        raise InputError("There is no program here: it is empty.")
    return link.program


def _lead_to(link: Link) -> str:
    """A student's own solver ends a lesson or a practice, but not an assignment."""
    work = link.assignment and replace(link.assignment, at_questions=False)
    link = replace(link, doing=work).showing(step=0, embedded=False)
    return render_template("parts/ran.html", link=link, then=request.form.get("then"))
