"""The link of each part of an assignment."""

from dataclasses import replace

from webapp.formats.link import Link, lesson_link
from webapp.formats.link_parts import Code, Shown
from webapp.grading import marking
from webapp.maze.maze import LESSON_MAZE
from webapp.sources.solvers import Setup
from webapp.teaching.lessons import Lesson
from webapp.teaching.practice import maze_for
from webapp.web.serving.work import BRIEF, result_of


def own_setup(setup: Setup, kinds: tuple[str, ...], seed: str) -> Setup:
    """The same solver, on a maze made for one student."""
    solver = replace(setup, maze=LESSON_MAZE)
    return replace(solver, maze=result_of(BRIEF, maze_for, solver, kinds, seed))


def setup_for(lesson: Lesson, name: str) -> Setup:
    """What this student's questions are about."""
    return result_of(BRIEF, marking.setup_for, lesson, name) if lesson.each_name else lesson.setup


def questions_link(lesson: Lesson, link: Link) -> Link:
    assert link.assignment
    shown = Shown(code=link.shown.code, coding=lesson.coding)
    work = replace(link.assignment, at_questions=True)
    source = lesson.program and Code(lesson.program, is_given=True)
    return Link(setup_for(lesson, work.name), source, shown, work)


def task_link(lesson: Lesson, link: Link) -> Link:
    """The notes and the task, from their start."""
    start = lesson_link(lesson).showing(code=link.shown.code)
    work = link.assignment
    return replace(start, doing=replace(work, at_questions=False)) if work else start
