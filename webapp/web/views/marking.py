"""Marking work again from what the student chose, drew or wrote. No link holds a score."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from webapp.formats.link import Link
from webapp.formats.link_parts import Code
from webapp.formats.listings import Line, listing
from webapp.formats.values import typed_number
from webapp.messages import Message
from webapp.teaching.lessons import MEASURES, Lesson
from webapp.teaching.practice import Practice, Result
from webapp.teaching.questions import KINDS
from webapp.teaching.questions.question import Option
from webapp.web.serving.language import catalog
from webapp.web.serving.runs import assigned, solved, verdict_on
from webapp.web.views.assignments import questions_link, task_link

Column = tuple[str, int]
"""A kind of question, and which one of that kind."""


def task_faults(lesson: Lesson, link: Link) -> list[Message]:
    """What keeps the student's work from meeting the task."""
    task = lesson.task
    if not task:
        return []
    if task.program:
        if not link.program:
            return [Message("There is no program yet: write one under My code.")]
        verdict = verdict_on(Code(link.program))
        return [] if verdict.verdict == "pass" else [verdict.message]
    if not task.ask:
        return lesson.shortfalls(link.setup, solved(link.setup).trace)
    if (given := typed_number(getattr(link.doing, "answer", ""))) is None:
        return [Message("Type one whole number, such as 7.")]
    right = given == MEASURES[task.ask].of(solved(lesson.setup).trace, lesson.setup)
    return [] if right else [Message("Step through the replay, and count again.")]


def option_text(option: Option, lines: tuple[Line, ...]) -> str:
    """An option that is a line of code is shown in the listing's own language."""
    if not option.tag:
        return option.label.render(catalog())
    return next((line.code.strip() for line in lines if option.tag in line.tags), "")


class Mark(NamedTuple):
    result: Result
    text: str
    link: Link
    """The question at its step, with this answer given."""


class Work(NamedTuple):
    link: Link
    name: str
    lesson: Lesson
    marks: dict[Column, Mark | None]
    """None for a question that was not answered."""
    faults: list[Message]

    @property
    def task_link(self) -> Link:
        """What the student drew or wrote; or, for a number, the lesson with it typed in."""
        task = self.lesson.task
        return task_link(self.lesson, self.link) if task and task.ask else self.link

    @property
    def score(self) -> int:
        return sum(bool(mark and mark.result.is_right) for mark in self.marks.values())


class Summary(NamedTuple):
    column: Column
    right: int
    asked: int
    commonest: list[tuple[Mark, int]]


@dataclass
class ClassResults:
    lesson: Lesson
    works: list[Work] = field(default_factory=list)

    @property
    def columns(self) -> list[Column]:
        columns = list(dict.fromkeys(column for work in self.works for column in work.marks))
        by_kind = sorted(columns, key=lambda column: (list(KINDS).index(column[0]), column[1]))
        return by_kind if self.lesson.each_name else columns

    @property
    def repeated_names(self) -> set[str]:
        counts = Counter(work.name.casefold() for work in self.works)
        return {name for name, count in counts.items() if count > 1}

    def summary(self, column: Column) -> Summary:
        asked = [work.marks[column] for work in self.works if column in work.marks]
        # On different mazes the same mistake has different cells, but the same reason.
        wrong: dict[object, list[Mark]] = defaultdict(list)
        for mark in filter(None, asked):
            if reason := mark.result.chosen.reason:
                wrong[reason.template if self.lesson.each_name else mark.text].append(mark)
        commonest = sorted(
            ((marks[0], len(marks)) for marks in wrong.values()), key=lambda x: -x[1]
        )
        right = sum(bool(mark and mark.result.is_right) for mark in asked)
        return Summary(column, right, len(asked), commonest[:2])


def mark_work(link: Link) -> Work:
    work, lesson = assigned(link)
    marks: dict[Column, Mark | None] = {}
    if lesson.questions:
        asked = questions_link(lesson, link)
        practice = Practice.resume(
            solved(asked.setup), work.answers, lesson.questions, work.edition
        )
        lines, results = (
            listing(asked.shown.code, asked.setup, lesson.coding, catalog()),
            practice.results,
        )
        seen = Counter[str]()
        for number, question in enumerate(practice.questions):
            seen[question.kind] += 1
            marks[question.kind, seen[question.kind]] = None
            if number < len(results):
                so_far = replace(work, answers=work.answers[: number + 1], at_questions=True)
                moment = replace(asked, doing=so_far).showing(step=question.step)
                text = option_text(results[number].chosen, lines)
                marks[question.kind, seen[question.kind]] = Mark(results[number], text, moment)
    return Work(link, work.name, lesson, marks, task_faults(lesson, link))
