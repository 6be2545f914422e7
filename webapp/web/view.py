"""A link, resolved: its replay, its step, and the lesson or practice run it belongs to."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from flask import current_app, request

from webapp.core.lessons import Lesson
from webapp.core.messages import InputError, excerpt
from webapp.core.practice import Practice
from webapp.core.replay import Replay
from webapp.core.timeline import Snapshot, Timeline
from webapp.formats.link import Link


def current_link() -> Link:
    return Link.parse(request.args)


def replay_of(link: Link) -> Replay:
    return cast(Replay, current_app.extensions["replays"].get(link.maze, link.rule, link.order))


def timeline_of(link: Link) -> Timeline:
    return Timeline(replay_of(link), by_line=link.detail == "lines")


def all_lessons() -> dict[str, Lesson]:
    return cast(dict[str, Lesson], current_app.extensions["lessons"])


def lesson_named(name: str) -> Lesson:
    if name not in all_lessons():
        raise InputError("This server has no lesson called “%(name)s”.", name=excerpt(name))
    return all_lessons()[name]


def lesson_link(lesson: Lesson) -> Link:
    return Link(lesson.maze, lesson.rule, lesson.order, 0, show=lesson.show, lesson=lesson.name)


@dataclass
class View:
    link: Link
    timeline: Timeline | None = None
    """None while the maze is only being drawn: an edit does not solve."""
    lesson: Lesson | None = None
    practice: Practice | None = None

    @classmethod
    def of(cls, link: Link) -> "View":
        if link.mode == "practice":
            practice = Practice.resume(replay_of(link), link.answers)
            # Looks, the other panes and the shortest path would all give answers away.
            link = replace(
                link,
                step=practice.limit if link.step is None else link.step,
                detail="moves",
                pane="stack",
                show=tuple(layer for layer in link.show if layer == "array"),
                lesson="",
            )
            return cls(link, timeline_of(link), practice=practice)
        if link.pane == "paths" and link.rule.stops_at_exit:
            link = replace(link, pane="stack")
        return cls(
            replace(link, answers=""),
            None if link.step is None else timeline_of(link),
            lesson_named(link.lesson) if link.lesson else None,
        )

    @cached_property
    def last(self) -> int:
        """The last step that may be shown."""
        if self.practice:
            return self.practice.limit
        return self.timeline.last if self.timeline else 0

    @cached_property
    def follows_lesson(self) -> bool:
        """Whether this is the replay that the lesson's notes are about."""
        return bool(self.lesson and self.timeline and self.lesson.describes(self.timeline.trace))

    @property
    def stops(self) -> list[int]:
        """The steps at which playing pauses, so that a note can be read."""
        if not (self.lesson and self.timeline and self.follows_lesson):
            return []
        return [self.timeline.step_of(note.step) for note in self.lesson.notes]

    def at(self, step: int | None) -> Snapshot | None:
        if self.timeline is None or step is None:
            return None
        if self.practice and step > self.last:
            raise InputError("Practice cannot go past a question before it is answered.")
        return self.timeline.at(step)
