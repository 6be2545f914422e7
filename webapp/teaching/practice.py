"""A practice run: its questions, the answers so far, and a new maze to drill what was missed."""

import unicodedata
import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.maze import edits
from webapp.maze.directions import STRAIGHT, neighbour
from webapp.maze.generators import generate
from webapp.maze.maze import Maze
from webapp.messages import InputError
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.sources.solvers import Setup, solve
from webapp.teaching.questions import EDITION, MAX_MOVES, moves, questions_about
from webapp.teaching.questions.question import Option, Question

_MAZES_TO_TRY = 12


class Result(NamedTuple):
    question: Question
    chosen: Option

    @property
    def is_right(self) -> bool:
        return self.chosen.reason is None


@dataclass(frozen=True)
class Practice:
    timeline: Timeline
    questions: list[Question]
    answers: str

    @classmethod
    def resume(
        cls, replay: Replay, answers: str, kinds: tuple[str, ...] = (), edition: int = EDITION
    ) -> "Practice":
        timeline = Timeline(replay)
        questions = questions_about(timeline, kinds, edition)
        if len(answers) > len(questions):
            raise InputError("This link has more answers than its maze has questions.")
        if any(
            key not in question.options for key, question in zip(answers, questions, strict=False)
        ):
            raise InputError("An answer in this link is not one of its question's options.")
        return cls(timeline, questions, answers)

    @property
    def question(self) -> Question | None:
        """The question to be answered next."""
        return next(iter(self.questions[len(self.answers) :]), None)

    @property
    def limit(self) -> int:
        """The last step that can be shown without giving an answer away."""
        if self.question:
            return self.question.step
        return (
            self.questions[-1].step + 1 if len(self.questions) == MAX_MOVES else self.timeline.last
        )

    @property
    def results(self) -> list[Result]:
        pairs = zip(self.questions, self.answers, strict=False)
        return [Result(question, question.options[key]) for question, key in pairs]

    @property
    def missed(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(r.question.kind for r in self.results if not r.is_right))

    @property
    def counts_are_asked(self) -> bool:
        """Whether the page's counters would answer a question that is still to come."""
        return any(q.kind in ("total", "stack") for q in self.questions[len(self.answers) :])

    @property
    def can_ask_where(self) -> bool:
        return moves.suits(self.timeline.trace)

    def surroundings(self) -> list[tuple[str, str]]:
        """What the board shows beside the mouse at the question, for those who cannot see it."""
        now = self.timeline.at(self.limit)
        return [(w, moves.state_of(self.timeline, now, neighbour(now.mouse, w))) for w in STRAIGHT]


def maze_for(setup: Setup, kinds: tuple[str, ...], seed: str) -> Maze:
    """A small maze on which this solver raises these kinds of question. One seed gives one maze."""
    number = zlib.crc32(" ".join(unicodedata.normalize("NFKC", seed).casefold().split()).encode())

    def worth(maze: Maze) -> tuple[int, bool, int]:
        trace = solve(replace(setup, maze=maze), moves=400)
        # By the first edition, so that a name keeps its maze.
        asked = questions_about(Timeline(Replay(trace)), kinds, edition=1)
        return len({q.kind for q in asked}), trace.complete and trace.visits < 30, len(asked)

    best, best_worth = None, (-1, False, 0)
    for attempt in range(_MAZES_TO_TRY):
        maze = generate("scattered", 7, 7, number + attempt)
        if setup.border:
            maze = edits.move_exit(maze, (maze.rows - 2, maze.cols - 1))
        if (value := worth(maze)) > best_worth:
            best, best_worth = maze, value
        if best_worth[:2] == (len(kinds), True):
            break
    assert best
    return best
