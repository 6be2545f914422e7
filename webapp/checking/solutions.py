"""The expected answer to a case: what the case says, or else what the teacher's solution gives."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace

from webapp.checking import answer_text
from webapp.checking.exercise import Case, Exercise
from webapp.checking.inputs import job_for, text_of
from webapp.messages import InputError, excerpt
from webapp.running.endings import Cause
from webapp.running.events import Passed
from webapp.running.outcome import outcome_of
from webapp.running.program import Program, program_of
from webapp.running.runner import Runner
from webapp.running.runners import runner_for
from webapp.running.survey import Function

_CALLS_SEEN = 300


class Solution(AbstractContextManager["Solution"]):
    """The teacher's solution. Its runner starts only when it is needed."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._runner: Runner | None = None

    def __exit__(self, *_: object) -> None:
        if self._runner:
            self._runner.__exit__(None, None, None)

    def _started(self) -> Runner:
        if not self._runner:
            self._runner = runner_for(solution_of(self._exercise))
            self._runner.expect_calls(calls_of(self._exercise))
        return self._runner

    @property
    def language(self) -> str:
        return solution_of(self._exercise).language

    def expect_calls(self, cases: Iterable[Case]) -> None:
        self._started().expect_calls(calls_of(replace(self._exercise, cases=tuple(cases))))

    def functions(self) -> list[Function]:
        """The solution's functions, without those in the exercise's `given` files."""
        program, given = solution_of(self._exercise), {f.name for f in self._exercise.given}
        functions = self._started().survey().functions
        return [each for each in functions if program.place(each.line)[0].name not in given]

    def calls_on(self, case: Case) -> list[Passed]:
        """The first calls that the solution makes of each function, on this case."""
        job = replace(job_for(self._exercise, case), calls_reported=_CALLS_SEEN)
        return outcome_of(self._started(), job).calls

    def expected(self, case: Case) -> str | None:
        """The expected answer; None if the case has none and there is no solution."""
        exercise = self._exercise
        if case.expect is not None or not exercise.solution:
            return case.expect
        program, job = solution_of(exercise), job_for(exercise, case)
        outcome = outcome_of(self._started(), job)
        if outcome.ending and outcome.cause is not Cause.EXIT:
            raise InputError(
                "The solution fails on the test case `%(case)s`. %(cause)s",
                case=excerpt(text_of(job, program.language), 200),
                cause=outcome.ending.message(program),
            )
        answer = exercise.answer
        text = answer_text.whole_answer(answer, outcome)
        return answer_text.answer_part(text, answer)

    def answered(self, case: Case) -> Case:
        """The case with its expected answer, unless that follows from its maze alone."""
        is_known = case.maze and self._exercise.answer.kind.is_about_the_maze
        return case if is_known else replace(case, expect=self.expected(case))


def solution_of(exercise: Exercise) -> Program:
    return as_run(program_of(exercise.solution, exercise.language), exercise)


def as_run(program: Program, exercise: Exercise) -> Program:
    """The program with the exercise's `given` files. Applying this twice changes nothing more."""
    return program.with_files(exercise.given, exercise.file)


def own_part(program: Program, exercise: Exercise | None) -> Program:
    """The program without the `given` files; or all of it, if `as_run` could not restore it."""
    if not (exercise and exercise.given):
        return program
    part = program.without_files(exercise.given)
    return part if as_run(part, exercise) == program else program


def calls_of(exercise: Exercise) -> tuple[str, ...]:
    calls = [case.call.replace("$", "$$") for case in exercise.cases]
    return tuple(dict.fromkeys(filter(None, [exercise.maze.call if exercise.maze else "", *calls])))
