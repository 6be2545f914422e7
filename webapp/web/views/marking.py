"""What the pages need of marking."""

from webapp.formats.link import Link
from webapp.formats.link_parts import Code
from webapp.formats.listings import Line, listing
from webapp.grading import marking
from webapp.grading.marking import Mark, code_for, wrong_language
from webapp.messages import Message
from webapp.teaching.judging.judge import Verdict
from webapp.teaching.lessons import Lesson
from webapp.teaching.questions.question import Option
from webapp.web.serving.language import catalog
from webapp.web.serving.runs import line_for, verdict_on
from webapp.web.serving.work import result_of
from webapp.web.views.resolved import lesson_in


def verdict_in(link: Link, code: Code) -> Verdict:
    """In an assignment, a program is held to its task, whatever else the link says."""
    if not (link.assignment and (lesson := lesson_in(link))):
        return verdict_on(code)
    return wrong_language(lesson.task, code.program) or verdict_on(
        code_for(lesson.task, code.program)
    )


def task_faults(lesson: Lesson, link: Link) -> list[Message]:
    """What keeps the student's work from meeting the task."""
    if lesson.task and lesson.task.program and isinstance(link.source, Code):
        verdict = verdict_in(link, link.source)
        return [] if verdict.verdict == "pass" else [verdict.message]
    return result_of(line_for(link.maze), marking.task_faults, lesson, link)


def option_text(option: Option, lines: tuple[Line, ...]) -> str:
    """An option that is a line of code is shown in the listing's own language."""
    if not option.tag:
        return option.label.render(catalog())
    return next((line.code.strip() for line in lines if option.tag in line.tags), "")


def mark_text(mark: Mark) -> str:
    shown = mark.link.shown
    return option_text(
        mark.result.chosen, listing(shown.code, mark.link.setup, shown.coding, catalog())
    )
