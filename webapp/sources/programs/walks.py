"""A run in brief: the moves of its first search, and whatever could be its answer."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.maze.directions import Cell, way_between
from webapp.sources.programs.endings import LIMITS, Ending
from webapp.sources.programs.program import Program
from webapp.sources.programs.records import Record

MAX_PRINTED = 30_000
_FIRST_CASE = re.compile("(?m)^#1 ")
"""As a judge has an answer labelled."""


class Move(NamedTuple):
    cell: Cell
    parent: int
    """The move whose call made this one; -1 for the first, and for a cell that a loop takes."""


class Answer(NamedTuple):
    kind: str
    """truth, number, empty, path, paths or other."""
    value: str

    @property
    def is_nothing(self) -> bool:
        return self.kind == "empty" or self in (("truth", ""), ("number", "0"))


@dataclass
class Walk:
    moves: list[Move] = field(default_factory=list)
    is_loop: bool = False
    finished: bool = False
    """Whether the first call, or the function with the loop, returned."""
    restarts: bool = False
    """Whether the search then began again, so that this is only part of it."""
    ending: Ending | None = None
    slip: Ending | None = None
    """What would have stopped a safer language."""
    answers: dict[tuple[str, str], Answer] = field(default_factory=dict)
    """By (result, function) from the inside out, or (variable, name)."""

    printed: str = ""
    """The end of all that it printed, from when the search began."""

    @classmethod
    def of(cls, records: list[Record], program: Program, origin: Cell = (0, 0)) -> "Walk":
        walk, stack = cls(ending=Ending.of(records, program)), [-1]
        for record in records:
            match record[0]:
                case "move":
                    walk.moves.append(Move(record.cell(2, origin), stack[-1]))
                    stack.append(len(walk.moves) - 1)
                case "back" | "raised" if len(stack) > 1:
                    stack.pop()
                case "take":
                    walk.moves.append(Move(record.cell(2, origin), -1))
                    walk.is_loop = True
                case "finished":
                    walk.finished = True
                case "restarts":
                    walk.restarts = True
                case "outside" if not walk.slip:
                    walk.slip = Ending.outside(record, program)
                case "print":
                    walk.printed = _FIRST_CASE.sub("   ", record.text(1, MAX_PRINTED))
                case "answer":
                    answer = Answer(record.text(3), record.text(4, 500_000))
                    walk.answers[record.text(1), record.text(2)] = answer
        return walk

    @property
    def was_stopped(self) -> bool:
        """By a limit, so that what it would have gone on to do is not known."""
        forced = *LIMITS, "overflow", "nesting", "refused"
        return bool(self.ending and self.ending.kind in forced)

    @property
    def first_jump(self) -> tuple[Cell, Cell] | None:
        calls = ((self.moves[parent].cell, cell) for cell, parent in self.moves if parent >= 0)
        return next(((a, b) for a, b in calls if a != b and not way_between(a, b)), None)

    @property
    def went_on_from(self) -> set[Cell]:
        return {self.moves[move.parent].cell for move in self.moves if move.parent >= 0}
