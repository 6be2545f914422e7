"""The student's own solver: a Python program to run and to check, or the log of any other."""

from dataclasses import replace

from flask import Blueprint, Response, make_response, render_template, request

from webapp.formats.carried import MAX_PROGRAM, fitted, submitted
from webapp.formats.link import Link, verdict_link
from webapp.formats.listings import starter
from webapp.formats.log_text import read_log
from webapp.formats.reading import MAX_BYTES
from webapp.messages import InputError
from webapp.sources.python import build
from webapp.sources.textbooks import TEXTBOOKS
from webapp.web.serving.language import catalog
from webapp.web.serving.runs import current_link, understood, verdict_on
from webapp.web.serving.turns import wait_for_turn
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
        starter=starter(setup, link.coding, catalog()),
        limit=MAX_PROGRAM,
        log_limit=MAX_BYTES,
    )


@blueprint.get("/sandbox")
def sandbox() -> Response:
    response = make_response(render_template("parts/sandbox.html", status=build.status()))
    response.cache_control.no_store = True
    return response


@blueprint.post("/run")
def run() -> str:
    """The link of a program's run. The board keeps its maze, unless the code has a new one."""
    link = current_link()
    before = link.program
    if before and "corrected" in request.form:
        maze = understood(before).maze or link.maze
        return render_template("parts/ran.html", link=replace(link, maze=maze, judge="", step=0))
    program = submitted(request.form.get("source", ""), request.form.get("input", ""))
    if before and program[:2] == before[:2]:
        program = before
    elif (
        before
        and understood(before).maze
        == understood(corrected := before._replace(source=program.source, stdin=program.stdin)).maze
    ):
        program = corrected
    known = understood(program)
    if known.syntax_error:
        return render_template("parts/ran.html", error=known.syntax_error)
    same_maze = bool(before) and understood(before or program).maze == known.maze
    keeps = known.accepts(link.maze) and (same_maze or bool(known.call))
    ran = replace(
        link,
        maze=link.maze if keeps else known.maze or link.maze,
        program=program,
        judge=link.judge if keeps else "",
        log=None,
        versus=None,
        mode="",
        lesson="",
        fault="",
        ask=(),
        detail=link.detail if before else "lines",
        step=0,
    )
    return render_template("parts/ran.html", link=ran)


@blueprint.get("/verdict")
def verdict() -> str:
    link = current_link()
    if not link.program:
        raise InputError("There is no program here: it is empty.")
    found = verdict_on(link.program)
    shown = verdict_link(link.program, found, link) if found.verdict == "fail" else None
    return render_template("parts/ran.html", link=shown, verdict=found)


@blueprint.post("/log")
def log() -> str:
    link, text = current_link(), request.form.get("text", "").encode()
    if len(text) > 10_000:
        wait_for_turn()
    read = fitted(read_log(text, link.maze.entrance))
    return render_template(
        "parts/ran.html", link=Link.of(link.setup, coding=link.coding, log=read, step=0)
    )
