"""The card that teaches: a lesson's note, or a practice question."""

from dataclasses import replace

from webapp.formats.link import Link
from webapp.maze.maze import LESSON_MAZE
from webapp.replay.timeline import Snapshot
from webapp.teaching.practice import maze_for
from webapp.web.views.macros import macros
from webapp.web.views.resolved import View


def coach(view: View, step: int | None, now: Snapshot | None) -> dict[str, str]:
    if view.practice:
        drill = None if view.practice.question else _drill(view)
        return {"coach": macros("practice").card(view, now, drill)}
    if not view.lesson or view.link.program or view.awaits_name:
        return {}
    stops = view.stops
    note = view.lesson.notes[stops.index(step)] if step in stops else None
    more = step is not None and any(stop > step for stop in stops)
    return {"coach": macros("lesson").note(view, note, more)}


def _drill(view: View) -> Link | None:
    """A new maze, with the kinds of question that were missed."""
    link, missed = view.link, view.practice.missed if view.practice else ()
    if not missed or link.assignment:
        return None
    seed = link.params()["maze"] + link.answers
    maze = maze_for(replace(link.setup, maze=LESSON_MAZE), missed, seed)
    return replace(link, maze=maze, ask=missed, answers="", step=None)
