"""An assignment in a link: the lesson that it holds, and the link of each of its parts."""

from dataclasses import replace
from functools import lru_cache

from webapp.formats import flat_toml
from webapp.formats.lesson_file import MAX_LESSON, lesson_data, read_assignment
from webapp.formats.link import Link, lesson_link
from webapp.formats.packing import checked, pack, unpack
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


def assignment_code(lesson: Lesson) -> str:
    return pack(checked(flat_toml.dumps(lesson_data(lesson)), MAX_LESSON, ASSIGNMENT))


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
    return _part(link, lesson_link(lesson))


def _part(link: Link, part: Link) -> Link:
    return replace(
        part, assignment=link.assignment, name=link.name, answers=link.answers, code=link.code
    )
