"""A link, resolved: its replay, its step, and the lesson or practice run it belongs to."""

from dataclasses import dataclass, replace
from typing import cast

from flask import current_app

from webapp.formats.link import Link
from webapp.formats.listings import Line, listing
from webapp.lazy import lazy
from webapp.maze.coding import Coding
from webapp.messages import InputError, excerpt
from webapp.replay.parting import first_difference
from webapp.replay.timeline import Timeline
from webapp.replay.trace import TAKE, UNMARKS, VISIT, Trace
from webapp.sources.python.understanding import Understanding
from webapp.teaching.lessons import KEEPS, Lesson
from webapp.teaching.planted import planted_named
from webapp.teaching.practice import Practice
from webapp.web.serving.language import catalog
from webapp.web.serving.runs import replay_of, solved, timeline_of, understood
from webapp.web.views.assignments import assignment_in, questions_link, task_link

_LONG_VISITS = 120
"""A minute of play at the usual speed."""


def all_lessons() -> dict[str, Lesson]:
    return cast(dict[str, Lesson], current_app.extensions["lessons"])


def lesson_named(name: str) -> Lesson:
    if name not in all_lessons():
        raise InputError("This server has no lesson called “%(name)s”.", name=excerpt(name))
    return all_lessons()[name]


def lessons_around(lesson: Lesson) -> tuple[Lesson | None, Lesson | None]:
    """The previous lesson and the next."""
    lessons = [None, *all_lessons().values(), None]
    if lesson not in lessons:
        return None, None
    return lessons[lessons.index(lesson) - 1], lessons[lessons.index(lesson) + 1]


@dataclass
class View:
    link: Link
    timeline: Timeline | None = None
    """None while the maze is only being drawn: an edit does not solve."""
    rival: Timeline | None = None
    lesson: Lesson | None = None
    practice: Practice | None = None
    known: Understanding | None = None
    """What was understood of the link's program."""

    @classmethod
    def of(cls, link: Link) -> "View":
        if link.assignment:
            return cls._of_assignment(link)
        if link.mode == "practice":
            return cls._of_practice(link)
        link = replace(link, answers="", ask=())
        if link.fault:
            planted = planted_named(link.fault)
            return cls._of_own_solver(replace(link, program=planted.program, log=None))
        if link.program or link.log:
            return cls._of_own_solver(link)
        return cls._of_solver(link, lesson_named(link.lesson) if link.lesson else None)

    @classmethod
    def _of_solver(cls, link: Link, lesson: Lesson | None) -> "View":
        link = replace(link, detail="moves" if link.versus else link.detail)
        if lesson and link.pane in ("compare", "paths"):
            link = replace(link, pane="stack")  # They would answer the task.
        if link.step is None:
            return cls(link, lesson=lesson)
        rival = Timeline(solved(link.rival)) if link.rival else None
        return cls(link, timeline_of(link), rival, lesson)

    @classmethod
    def _of_assignment(cls, link: Link) -> "View":
        """A name, then the questions, then the notes and the task."""
        lesson, link = assignment_in(link.assignment), replace(link, lesson="", fault="")
        if not link.name:
            return cls(
                replace(task_link(lesson, link), step=None, versus=None, show=()), lesson=lesson
            )
        if link.mode == "practice" and lesson.questions:
            view = cls._of_practice(
                replace(questions_link(lesson, link), step=link.step, show=link.show)
            )
        elif link.mode == "practice":
            view = cls._of_solver(task_link(lesson, link), lesson)
        elif link.program or link.log:
            view = cls._of_own_solver(link)
        else:
            view = cls._of_solver(replace(link, ask=()), lesson)
        view.lesson = lesson
        return view

    @classmethod
    def _of_own_solver(cls, link: Link) -> "View":
        """A program or a log is run again at each edit: that is how its student tries a maze."""
        known = understood(link.program) if link.program else None
        timeline = timeline_of(link)
        link = replace(
            link,
            maze=timeline.trace.maze,
            border=known.border if known else link.border,
            # Where fuel runs out can differ by a few steps between two builds of the sandbox.
            step=min(link.step or 0, timeline.last),
            pane="stack" if link.pane in ("compare", "paths") else link.pane,
            versus=None,
            lesson="",
        )
        return cls(link, timeline, known=known)

    @classmethod
    def _of_practice(cls, link: Link) -> "View":
        link = replace(link, program=None, log=None, judge="", fault="")
        practice = Practice.resume(replay_of(link), link.answers, link.ask)
        # Looks, the other panes and the shortest path would all give answers away.
        link = replace(
            link,
            step=practice.limit if link.step is None else link.step,
            detail="moves",
            pane="stack",
            show=tuple(layer for layer in link.show if layer == "array"),
            lesson="",
            versus=None,
        )
        return cls(link, timeline_of(link), practice=practice)

    @lazy
    def last(self) -> int:
        """The last step that may be shown."""
        if self.practice and self.practice.question:
            return self.practice.limit
        return max((each.last for each in (self.timeline, self.rival) if each), default=0)

    @lazy
    def tools(self) -> set[str]:
        """What the page offers to change."""
        if self.link.mode or self.awaits_name:
            return set()
        if known := self.known:
            free = {"walls": known.takes_mazes, "size": known.free_size, "ends": known.free_ends}
            return {tool for tool, is_free in free.items() if is_free}
        if self.link.log:
            return {"walls", "size", "ends"}
        return self.lesson.tools if self.lesson else {*KEEPS, "solver"}

    @lazy
    def follows_lesson(self) -> bool:
        """Whether this is the replay that the lesson's notes are about."""
        lesson, link = self.lesson, self.link
        same = lesson and (lesson.setup, lesson.versus) == (link.setup, link.versus)
        return bool(same and self.timeline and not (self.practice or link.program or link.log))

    @property
    def stops(self) -> list[int]:
        """The steps at which playing pauses, so that a note can be read."""
        if not (self.lesson and self.timeline and self.follows_lesson):
            return []
        return [self.timeline.step_of_event(note.step) for note in self.lesson.notes]

    @property
    def awaits_name(self) -> bool:
        return bool(self.link.assignment and not self.link.name)

    @lazy
    def listing(self) -> tuple[Line, ...]:
        """The code that runs, if it is known."""
        link = self.link
        if link.program:
            lines = enumerate(link.program.source.rstrip().split("\n"), start=1)
            return tuple(Line((str(number),), code) for number, code in lines)
        return () if link.log else listing(link.code, link.setup, link.coding, catalog())

    @property
    def coding(self) -> Coding:
        return self.known.coding if self.known else self.link.coding

    @property
    def strokes(self) -> set[str]:
        """What the legend must explain."""
        return {
            name for each in (self.timeline, self.rival) if each for name in _strokes(each.trace)
        }

    @property
    def is_needlessly_long(self) -> bool:
        """Whether the replay would take minutes, mostly in cells that it has seen before."""
        if not self.timeline or self.lesson or self.rival:
            return False
        trace = self.timeline.trace
        if trace.visits < _LONG_VISITS or not trace.has_marks or len(trace.arrivals) > 1:
            return False
        return trace.visits > 2 * trace.cells_visited

    @property
    def parting(self) -> int | None:
        if not (self.timeline and self.rival):
            return None
        return first_difference(self.timeline.trace, self.rival.trace)

    def check(self, step: int) -> int:
        if self.practice and self.practice.question and step > self.last:
            raise InputError("Practice cannot go past a question before it is answered.")
        if step > self.last:
            raise InputError(
                "There is no step %(step)s: this replay ends at step %(last)s.",
                step=step,
                last=self.last,
            )
        return step


def _strokes(trace: Trace) -> list[str]:
    if trace.has_frontier:
        return ["taken", "queued"]
    unmarks = UNMARKS in trace.marks
    present = {
        "trail": VISIT in trace.kinds,
        "taken": TAKE in trace.kinds,
        "queued": trace.details and trace.has_marks and TAKE in trace.kinds,
        "rejected": trace.rejects,
        "unmarked": trace.backtracks and (unmarks or not trace.has_marks),
        "gave-up": trace.backtracks and trace.has_marks and (trace.details or not unmarks),
    }
    return [name for name, is_there in present.items() if is_there]
