"""The short runs that settle a question about a program. None is made twice."""

from dataclasses import replace
from functools import cached_property

from webapp.checking.exercise import MazeCases
from webapp.checking.inputs import maze_job
from webapp.maze.maze import Maze
from webapp.running.endings import Cause, Ending
from webapp.running.events import Ended, Event
from webapp.running.jobs import BRIEF, Job, Mode, Watch
from webapp.running.outcome import Outcome, interpreted
from webapp.running.program import Program
from webapp.running.runner import Runner
from webapp.suggesting.corrections import Corrections
from webapp.suggesting.hints import Hints, hints_in

_EFFORT, _PATIENCE, _GRACE, _MOVES = 3 * BRIEF, 3, 2, 3000


class Lab:
    def __init__(self, program: Program, runner: Runner, corrections: Corrections) -> None:
        self.program, self.corrections, self.survey = program, corrections, runner.survey()
        self._runner, self._limit = runner, runner.spent + _PATIENCE
        self._outcomes: dict[str, Outcome] = {}
        self._probes: dict[str, list[Event]] = {}

    @cached_property
    def hints(self) -> Hints:
        return hints_in(self.program)

    @property
    def is_spent(self) -> bool:
        """Whether the budget for guessing is used up. A wrong input can make every run slow."""
        return self._runner.spent > self._limit

    def expect_calls(self, templates: tuple[str, ...]) -> None:
        self._runner.expect_calls(templates)

    @property
    def gave_up(self) -> bool:
        """Whether we have stopped running the program, so that later guesses are unreliable."""
        return self._runner.spent > self._limit + _GRACE

    def probe(self, job: Job) -> list[Event]:
        if (key := repr(job)) not in self._probes:
            self._probes[key] = self._events(replace(job, mode=Mode.PROBE, effort=_EFFORT))
        return self._probes[key]

    def run(self, job: Job, watch: Watch | None = None, values: bool = False) -> Outcome:
        job = replace(job, watch=watch, values=values, effort=_EFFORT, max_steps=_MOVES)
        if (key := repr(job)) not in self._outcomes:
            self._outcomes[key] = interpreted(self._events(job))
        return self._outcomes[key]

    def _events(self, job: Job) -> list[Event]:
        return [Ended(Ending(Cause.FUEL))] if self.gave_up else self._runner.run(job)

    def run_on(
        self, spec: MazeCases, maze: Maze, watch: Watch | None = None, values: bool = False
    ) -> Outcome:
        return self.run(maze_job(spec, maze), watch, values)
