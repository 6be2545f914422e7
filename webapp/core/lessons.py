"""A lesson, and how its claims and its task are checked against a real trace."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from webapp.core.maze import Maze
from webapp.core.messages import Message
from webapp.core.rules import Rule
from webapp.core.shortest import shortest_path
from webapp.core.timeline import Snapshot
from webapp.core.trace import Trace

Text = Mapping[str, str]
"""One text in each language it was written in; "en" is always there."""


class Measure(NamedTuple):
    name: Message
    of: Callable[[Trace], int]


MEASURES = {
    "visits": Measure(Message("Visits"), lambda trace: trace.visits),
    "backtracks": Measure(Message("Backtracks"), lambda trace: trace.backtracks),
    "deepest": Measure(Message("Deepest stack"), lambda trace: trace.deepest),
    "path": Measure(Message("Path length"), lambda trace: len(trace.path_cells)),
    "paths": Measure(Message("Paths found"), lambda trace: len(trace.arrivals)),
    "shortest": Measure(Message("Shortest path"), lambda trace: len(shortest_path(trace.maze))),
}

KEEPS: dict[str, tuple[Message, Callable[["Lesson | Trace"], object]]] = {
    "size": (Message("Keep the size of the maze."), lambda x: (x.maze.rows, x.maze.cols)),
    "ends": (
        Message("Keep the entrance and the exit where they were."),
        lambda x: (x.maze.entrance, x.maze.exit),
    ),
    "walls": (Message("Keep the walls as they were."), lambda x: (x.maze.cols, x.maze.walls)),
    "rule": (Message("Keep the lesson's rule."), lambda x: x.rule),
    "order": (Message("Keep the lesson's order."), lambda x: x.order),
}


@dataclass(frozen=True)
class Note:
    step: int
    text: Text
    claims: Mapping[str, object]
    """What the text says about this step, in the terms of `facts`."""


@dataclass(frozen=True)
class Task:
    text: Text
    praise: Text
    ask: str | None
    """For a question: the measure of the lesson's trace that answers it."""
    goal: Mapping[str, tuple[int, int | None]]
    """For a change to make: the least and the most that each measure may be."""
    keep: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    name: str
    title: Text
    maze: Maze
    rule: Rule
    order: str
    show: tuple[str, ...]
    notes: tuple[Note, ...]
    task: Task

    def describes(self, trace: Trace) -> bool:
        return (trace.maze, trace.rule, trace.order) == (self.maze, self.rule, self.order)

    def note_at(self, event: int) -> Note:
        return next(note for note in reversed(self.notes) if note.step <= event)

    def shortfalls(self, trace: Trace) -> list[Message]:
        """What still keeps the student's trace from meeting the task's goal."""
        kept = (KEEPS[name] for name in self.task.keep)
        faults = [reminder for reminder, part in kept if part(trace) != part(self)]
        for key, (least, most) in self.task.goal.items():
            value = MEASURES[key].of(trace)
            values = {"name": MEASURES[key].name, "value": value, "least": least, "most": most}
            if value == 0 < least and key in ("path", "shortest"):
                faults.append(Message("The mouse must still reach the exit."))
            elif least == most != value:
                faults.append(Message("%(name)s: %(value)s. The goal is %(least)s.", **values))
            elif value < least:
                faults.append(
                    Message("%(name)s: %(value)s. The goal is at least %(least)s.", **values)
                )
            elif most is not None and value > most:
                faults.append(
                    Message("%(name)s: %(value)s. The goal is at most %(most)s.", **values)
                )
        return faults


def facts(trace: Trace, now: Snapshot) -> dict[str, object]:
    """All that a note may claim: measures of the whole trace, and the state at its step."""
    return {key: measure.of(trace) for key, measure in MEASURES.items()} | {
        "visits": now.visits,
        "backtracks": now.backtracks,
        "paths": sum(event <= now.event for event in trace.arrivals),
        "depth": now.depth,
        "event": now.action,
        "cell": list(now.cell),
        "mouse": list(now.mouse),
        "outcome": trace.outcome,
    }
