"""Practice: where to ask for the mouse's next move, and why a wrong answer is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from webapp.maze.directions import DIRECTION_NAMES, OPPOSITE, STRAIGHT, Cell, neighbour
from webapp.messages import InputError, Message
from webapp.replay.board import MARKED
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.replay.trace import BACKTRACK, VISIT, Trace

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
        return len(self.replay.trace.events) - 1

    @property
    def results(self) -> list[bool]:
        pairs = zip(self.answers, self.questions, strict=False)
        return [answer == question.answer for answer, question in pairs]

    def surroundings(self) -> list[tuple[str, str]]:
        """What the board shows beside the mouse at the question, for those who cannot see it."""
        question = self.questions[len(self.answers)]
        return [(way, self._state(question, neighbour(question.cell, way))) for way in STRAIGHT]

    def _state(self, question: Question, cell: Cell) -> str:
        trace = self.replay.trace
        if not trace.maze.is_floor(cell):
            return "wall" if trace.maze.holds(cell) else "outside"
        board = self.replay.marks.at(trace.events[question.step])
        return "marked" if board[trace.maze.spot(cell)] & MARKED else "open"

    def explanation(self) -> list[Message]:
        """For the latest answer: its fault, if it has one, and what the mouse does."""
        question, guess = self.questions[len(self.answers) - 1], self.answers[-1]
        values = {
            "answer": DIRECTION_NAMES[question.answer],
            "cell": neighbour(question.cell, question.answer),
        }
        if self.replay.trace.kinds[self.replay.trace.events[question.step + 1]] == BACKTRACK:
            move = Message("No direction is left, so the mouse backtracks to %(cell)s.", **values)
        else:
            move = Message("The mouse goes %(answer)s, to %(cell)s.", **values)
        return [move] if guess == question.answer else [self._fault(question, guess), move]

    def _fault(self, question: Question, guess: str) -> Message:
        replay, trace = self.replay, self.replay.trace
        cell, name = neighbour(question.cell, guess), DIRECTION_NAMES[guess]
        at = trace.events[question.step]
        call = replay.nodes.running(at)
        if not trace.maze.holds(cell):
            return Message("Going %(guess)s would leave the maze.", guess=name)
        if not trace.maze.is_floor(cell):
            return Message("%(cell)s is a wall.", cell=cell)
        if guess in map(replay.way_into, replay.nodes.children(call, at)):
            return Message(
                "This call has already tried %(guess)s, and carries on from the next line.",
                guess=name,
            )
        if trace.has_marks and OPPOSITE[guess] == replay.way_into(call):
            return Message(
                "%(cell)s is marked, and the mouse goes back only when no direction is left.",
                cell=cell,
            )
        if trace.maze.spot(cell) in trace.spots[at : trace.events[question.step + 1]] or (
            replay.tries(call, at).get(guess) == "marked"
        ):
            return Message("%(cell)s is already marked.", cell=cell)
        return Message(
            "In the code, %(answer)s comes before %(guess)s, and %(cell)s is open.",
            answer=DIRECTION_NAMES[question.answer],
            guess=name,
            cell=neighbour(question.cell, question.answer),
        )


def suits(trace: Trace) -> bool:
    """Whether "where next" can be asked: the mouse moves straight, one event a move."""
    return set(trace.ways) == set(STRAIGHT) and not trace.has_frontier and not trace.rejects


def _questions(replay: Replay) -> Iterator[Question]:
    """Every step at which the mouse stands at a fork, or has just run into a dead end."""
    trace, maze, timeline = replay.trace, replay.trace.maze, Timeline(replay)
    for step, (at, following) in enumerate(pairwise(trace.events)):
        if not step or trace.kinds[following] not in (VISIT, BACKTRACK):
            continue
        cell = maze.cell_at(replay.nodes.spot(replay.nodes.running(at)))
        ways_on = len(maze.floor_around(cell)) - (cell != maze.entrance)
        dead_end = trace.kinds[at] == VISIT and trace.kinds[following] == BACKTRACK
        if cell not in trace.exits and (ways_on > 1 or dead_end):
            move = timeline.at(step + 1)
            if move.way:
                yield Question(step, cell, move.facing)
