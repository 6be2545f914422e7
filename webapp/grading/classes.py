"""A class's work together: each student once, by question and by fault."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from webapp.formats.lesson_file import assignment_key
from webapp.grading.marking import Column, Mark, Work
from webapp.teaching.lessons import Lesson
from webapp.teaching.questions import KINDS


class Summary(NamedTuple):
    right: int
    asked: int
    commonest: list[tuple[Mark, int]]


@dataclass
class ClassResults:
    lesson: Lesson | None
    works: list[Work]

    @property
    def columns(self) -> list[Column]:
        columns = list(dict.fromkeys(column for work in self.works for column in work.marks))
        by_kind = sorted(columns, key=lambda column: (list(KINDS).index(column[0]), column[1]))
        return by_kind if self.lesson and self.lesson.each_name else columns

    @property
    def by_fault(self) -> list[tuple[str, list[Work]]]:
        """The commonest first; and within each, the smallest maze first."""
        groups: dict[str, list[Work]] = defaultdict(list)
        for work in sorted(self.works, key=_size):
            if work.verdict and work.verdict.fault:
                groups[work.verdict.fault].append(work)
        return sorted(groups.items(), key=lambda group: -len(group[1]))

    def summary(self, column: Column) -> Summary:
        asked = [work.marks[column] for work in self.works if column in work.marks]
        # On different mazes the same mistake has different cells, but the same reason.
        wrong: dict[object, list[Mark]] = defaultdict(list)
        for mark in filter(None, asked):
            if reason := (chosen := mark.result.chosen).reason:
                each_name = self.lesson and self.lesson.each_name
                wrong[reason.template if each_name else (chosen.tag, str(chosen.label))].append(
                    mark
                )
        commonest = sorted(
            ((marks[0], len(marks)) for marks in wrong.values()), key=lambda x: -x[1]
        )
        right = sum(bool(mark and mark.result.is_right) for mark in asked)
        return Summary(right, len(asked), commonest[:2])


def classes_of(works: list[Work]) -> list[ClassResults]:
    """One for each assignment. Of a student's hand-ins, the last that could be marked counts."""
    lessons = {assignment_key(work.lesson): work.lesson for work in works if work.lesson}
    usual = next(iter(lessons), "")
    students: dict[str, dict[object, list[Work]]] = defaultdict(lambda: defaultdict(list))
    ids: dict[str, set[str]] = defaultdict(set)
    for student in (work.student for work in works if work.student.id):
        ids[student.name.casefold()].add(student.id.casefold())
    for number, work in enumerate(works):
        name = work.student.name.casefold()
        known = work.student.id.casefold() or (min(ids[name]) if len(ids[name]) == 1 else "")
        who = (known, "" if known else name) if known or name else number
        students[assignment_key(work.lesson) if work.lesson else usual][who].append(work)
    return [
        ClassResults(lessons.get(key), sorted(map(_latest, each.values()), key=_name))
        for key, each in students.items()
    ]


def _latest(works: list[Work]) -> Work:
    sound = max(reversed(works), key=lambda work: not work.problem)
    later = None if sound.problem else works[-1].problem
    return sound._replace(hand_ins=len(works), passed_over=later)


def _name(work: Work) -> str:
    return work.student.name.casefold()


def _size(work: Work) -> tuple[bool, int, int]:
    maze = work.verdict and work.verdict.maze
    return not maze, len(maze.walls) if maze else 0, sum(maze.walls) if maze else 0
