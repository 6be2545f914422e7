"""Runs on simple mazes with obvious answers, used to test a guess at how to read answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from webapp.checking.answer_text import Steps, answer_part, paths_in, whole_answer
from webapp.checking.carving import Carver
from webapp.checking.exercise import Answer, Kind, MazeCases
from webapp.checking.faults import Fault
from webapp.checking.maze_answers import fault_in
from webapp.checking.routes import Routes
from webapp.maze.directions import DEFAULT_ORDER, EIGHT_WAYS
from webapp.maze.maze import Maze
from webapp.running.endings import Cause
from webapp.running.jobs import Watch
from webapp.running.outcome import Outcome
from webapp.suggesting.lab import Lab

_HARMLESS = None, Cause.EXIT, Cause.RAISED, Cause.INPUT
"""A run that ends in one of these ways may have given its answer."""


class Run(NamedTuple):
    spec: MazeCases
    maze: Maze
    outcome: Outcome

    def text(self, source: Answer) -> str:
        return whole_answer(replace(source, kind=Kind.YES_NO), self.outcome)

    def part(self, answer: Answer) -> str:
        return answer_part(self.text(answer), answer)

    def paths(self, answer: Answer) -> list[Steps]:
        return paths_in(self.part(answer))

    def fault(
        self,
        answer: Answer,
        text: str | None = None,
        orders: Sequence[str] = (DEFAULT_ORDER, EIGHT_WAYS),
    ) -> Fault | None:
        """The fault in the answer; None if it is right for any of these sets of directions.

        Several are tried because the program's directions are not known yet.
        """
        text, fault = self.text(answer) if text is None else text, None
        for order in reversed(orders):
            if not (
                fault := fault_in(text, answer, Routes(replace(self.spec, order=order), self.maze))
            ):
                break
        return fault


@dataclass(frozen=True)
class PlainRuns:
    """Runs on simple mazes, made when first needed. Runs that crash or never end are left out."""

    lab: Lab
    carver: Carver
    watch: Watch | None
    values: bool = False

    def reading(self, answer: Answer) -> "PlainRuns":
        """The same runs, which also report values if the answer is one."""
        return replace(self, values=answer.is_a_value)

    def on(self, *mazes: Maze) -> list[Run]:
        spec = self.carver.spec
        runs = (
            Run(spec, maze, self.lab.run_on(spec, maze, self.watch, self.values)) for maze in mazes
        )
        return [run for run in runs if run.outcome.cause in _HARMLESS]

    @cached_property
    def corridor_mazes(self) -> list[Maze]:
        """Two corridors. Each has an unreachable open cell, to tell a drawn path from the floor."""
        return [self.carver.with_an_island(self.carver.corridor(way)) for way in ("DRUL", "RLDU")]

    @cached_property
    def corridors(self) -> list[Run]:
        return self.on(*self.corridor_mazes)

    @cached_property
    def sealed_mazes(self) -> list[Maze]:
        """The same corridors, with walls around the exit."""
        mazes = (self.carver.sealed(maze, maze.exit) for maze in self.corridor_mazes)
        return [maze for maze in mazes if not Routes(self.carver.spec, maze).shortest]

    @cached_property
    def sealed(self) -> list[Run]:
        return self.on(*self.sealed_mazes)

    @cached_property
    def dead_ends(self) -> list[Run]:
        return self.on(self.carver.dead_ends("DRUL"), self.carver.dead_ends("RLDU"))

    @cached_property
    def two_routes(self) -> list[Run]:
        return self.on(self.carver.two_routes())
