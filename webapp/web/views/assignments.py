"""An assignment in a link: the lesson that it holds, and the link of each of its parts."""

from dataclasses import replace
from functools import lru_cache

from webapp.formats.lesson_file import MAX_LESSON, read_assignment
from webapp.formats.link import Link
from webapp.formats.packing import unpack
from webapp.maze.maze import LESSON_MAZE
from webapp.messages import Message
from webapp.sources.solvers import Setup
from webapp.teaching.lessons import Lesson
from webapp.teaching.practice import maze_for
from webapp.web.serving.turns import wait_for_turn

ASSIGNMENT = Message("The assignment")


@lru_cache(maxsize=32)
def assignment_in(code: str) -> Lesson:
    wait_for_turn(brief=True)
    return read_assignment(unpack(code, MAX_LESSON, ASSIGNMENT))


def setup_for(lesson: Lesson, name: str) -> Setup:
    """What this student's questions are about."""
    if not lesson.each_name:
        return lesson.setup
    solver = replace(lesson.setup, maze=LESSON_MAZE)
    return replace(solver, maze=maze_for(solver, lesson.questions, f"{lesson.title['en']} {name}"))


def questions_link(lesson: Lesson, link: Link) -> Link:
    setup = setup_for(lesson, link.name)
    return _part(link, Link.of(setup, coding=lesson.coding, mode="practice", ask=lesson.questions))


def task_link(lesson: Lesson, link: Link) -> Link:
    shown = Link.of(
        lesson.setup, coding=lesson.coding, versus=lesson.versus, show=lesson.show, step=0
    )
    return _part(link, shown)


def _part(link: Link, part: Link) -> Link:
    return replace(
        part, assignment=link.assignment, name=link.name, answers=link.answers, code=link.code
    )
