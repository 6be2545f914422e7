"""Practice: where to ask for the mouse's next move, and why a wrong answer is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from webapp.core.board import as_array
from webapp.core.maze import DIRECTION_NAMES, OPPOSITE, Cell, neighbour
from webapp.core.messages import InputError, Message
from webapp.core.replay import Replay
from webapp.core.solver import FLOOR
from webapp.core.timeline import obstacle
from webapp.core.trace import BACKTRACK, VISIT

MAX_QUESTIONS = 20


class Question(NamedTuple):
    step: int
    cell: Cell
    answer: str
    """The direction of the next move, forward or back."""


@dataclass(frozen=True)
class Practice:
    """A run through a replay, with the directions answered so far."""

    replay: Replay
    questions: list[Question]
    answers: str

    @classmethod
    def resume(cls, replay: Replay, answers: str) -> "Practice":
        questions = list(islice(_questions(replay), MAX_QUESTIONS))
        if len(answers) > len(questions):
            raise InputError("This link has more answers than its maze has questions.")
        return cls(replay, questions, answers)

    @property
    def question(self) -> Question | None:
        """The question to be answered next."""
        return next(iter(self.questions[len(self.answers) :]), None)

    @property
    def limit(self) -> int:
        """The last step that can be shown without giving an answer away."""
        if self.question:
            return self.question.step
        if len(self.questions) == MAX_QUESTIONS:
            return self.questions[-1].step + 1
        return self.replay.trace.last

    @property
    def results(self) -> list[bool]:
        pairs = zip(self.answers, self.questions, strict=False)
        return [answer == question.answer for answer, question in pairs]

    def surroundings(self) -> list[tuple[str, str]]:
        """What the board shows beside the mouse at the question, for those who cannot see it."""
        question, trace = self.questions[len(self.answers)], self.replay.trace
        array = as_array(trace.maze.walls, self.replay.marks.at(question.step), trace.rule)

        def state(cell: Cell) -> str:
            is_open = trace.maze.holds(cell) and array[trace.maze.index(cell)] == FLOOR
            return "open" if is_open else obstacle(trace.maze, cell)

        return [(way, state(neighbour(question.cell, way))) for way in DIRECTION_NAMES]

    def explanation(self) -> list[Message]:
        """For the latest answer: its fault, if it has one, and what the mouse does."""
        question, guess = self.questions[len(self.answers) - 1], self.answers[-1]
        values = {
            "answer": DIRECTION_NAMES[question.answer],
            "cell": neighbour(question.cell, question.answer),
        }
        if self.replay.trace.kinds[question.step + 1] == BACKTRACK:
            move = Message("No direction is left, so the mouse backtracks to %(cell)s.", **values)
        else:
            move = Message("The mouse goes %(answer)s, to %(cell)s.", **values)
        return [move] if guess == question.answer else [self._fault(question, guess), move]

    def _fault(self, question: Question, guess: str) -> Message:
        trace, calls = self.replay.trace, self.replay.calls
        cell, name = neighbour(question.cell, guess), DIRECTION_NAMES[guess]
        call = calls.running(question.step)
        if not trace.maze.holds(cell):
            return Message("Going %(guess)s would leave the maze.", guess=name)
        if not trace.maze.is_floor(cell):
            return Message("%(cell)s is a wall.", cell=cell)
        if guess in map(calls.direction, calls.children(call, question.step)):
            return Message(
                "This call has already tried %(guess)s, and carries on from the next line.",
                guess=name,
            )
        if trace.rule.marks and OPPOSITE[guess] == calls.direction(call):
            return Message(
                "%(cell)s is marked, and the mouse goes back only when no direction is left.",
                cell=cell,
            )
        looks = self.replay.looks_after(question.step)
        if trace.order.index(guess) < looks.stop:
            return Message("%(cell)s is already marked.", cell=cell)
        return Message(
            "In the code, %(answer)s comes before %(guess)s, and %(cell)s is open.",
            answer=DIRECTION_NAMES[question.answer],
            guess=name,
            cell=neighbour(question.cell, question.answer),
        )


def _questions(replay: Replay) -> Iterator[Question]:
    """Every step at which the mouse stands at a fork, or has just run into a dead end."""
    trace, calls, maze = replay.trace, replay.calls, replay.trace.maze
    for step in range(1, trace.last):
        following, direction = trace.kinds[step + 1], calls.direction(step + 1)
        cell = trace.cell(calls.running(step))
        if following not in (VISIT, BACKTRACK) or direction is None or cell == maze.exit:
            continue
        ways_on = len(maze.floor_around(cell)) - (cell != maze.entrance)
        dead_end = trace.kinds[step] == VISIT and following == BACKTRACK
        if ways_on > 1 or dead_end:
            yield Question(step, cell, direction if following == VISIT else OPPOSITE[direction])
