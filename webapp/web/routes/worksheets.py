"""Worksheets to print, with the questions of practice, and their keys."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from flask import Blueprint, render_template, request

from webapp.formats.drawing.scene import Scene, maze_scene
from webapp.formats.link import Link, parse_name
from webapp.formats.listings import listing
from webapp.maze.directions import spell
from webapp.maze.maze import LESSON_MAZE
from webapp.messages import InputError
from webapp.replay.timeline import Snapshot, Timeline
from webapp.replay.trace import Trace
from webapp.sources.solvers import Setup
from webapp.teaching.practice import maze_for
from webapp.teaching.questions import ABOUT_RECURSION, questions_about
from webapp.teaching.questions.question import Question
from webapp.web.serving.language import catalog
from webapp.web.serving.runs import current_link, solved, wait_if_heavy
from webapp.web.serving.turns import wait_for_turn
from webapp.web.views.assignments import assignment_in, setup_for

ROWS = 60
"""Always this many, so that the table does not tell how long the run is."""
MAX_NAMES = 60
_PATHS_LISTED = 30

blueprint = Blueprint("worksheets", __name__)


class Sheet(NamedTuple):
    name: str
    trace: Trace
    scene: Scene
    steps: list[Snapshot]
    questions: list[Question]
    paths: list[str]


@blueprint.get("/worksheet")
def worksheet() -> str:
    link, key = current_link(), "key" in request.args
    lesson = assignment_in(link.assignment) if link.assignment else None
    if lesson:
        link = Link.of(lesson.setup, coding=lesson.coding, code=link.code, ask=lesson.questions)
    kinds = link.ask or ABOUT_RECURSION
    names = list(filter(None, map(parse_name, request.args.get("names", "").splitlines())))
    if len(names) > MAX_NAMES:
        raise InputError("At most %(limit)s names can be printed at once.", limit=MAX_NAMES)
    if names:
        wait_for_turn()
    solver, sheets = replace(link.setup, maze=LESSON_MAZE), []
    for name in names or [""]:
        own = (
            replace(solver, maze=maze_for(solver, kinds, name))
            if name and not lesson
            else link.setup
        )
        sheets.append(_sheet(name, setup_for(lesson, name) if lesson else own, kinds, key))
    lines = listing(link.code, link.setup, link.coding, catalog())
    return render_template(
        "worksheet.html", link=link, key=key, sheets=sheets, lines=lines, rows=ROWS
    )


def _sheet(name: str, setup: Setup, kinds: tuple[str, ...], key: bool) -> Sheet:
    replay = wait_if_heavy(solved(setup))
    trace, timeline = replay.trace, Timeline(replay)
    short = trace.deepest <= 200
    return Sheet(
        name,
        trace,
        maze_scene(setup.maze, [trace.path] * key, border=setup.border),
        list(map(timeline.at, range(1, min(timeline.last, ROWS) + 1))) if key else [],
        [question for question in questions_about(timeline, kinds) if question.moment <= ROWS],
        [spell(ways, trace.ways) for ways in islice(replay.paths(), _PATHS_LISTED)]
        if key and short
        else [],
    )
