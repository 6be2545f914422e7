"""Running a program on one case, and finding the fault in that run."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from webapp.checking import answer_text, comparing, maze_answers, walk_faults
from webapp.checking.exercise import Case, Exercise
from webapp.checking.faults import YOURS, Fault
from webapp.checking.inputs import job_for
from webapp.checking.maze_answers import LACKS_NO, LACKS_YES
from webapp.checking.routes import Routes, routes_of
from webapp.checking.signatures import misfit
from webapp.checking.solutions import Solution
from webapp.running.endings import CRASHES, UNAVAILABLE, Cause, Ending
from webapp.running.jobs import BRIEF, MAX_STEPS, Job, Mode
from webapp.running.outcome import Outcome, outcome_of
from webapp.running.program import Program
from webapp.running.runner import Runner
from webapp.sources.walks import Mouse, Walk

_MOVES_A_VISIT = 18
"""Twice what a search takes, if each cell that it visits calls all eight of its neighbours."""
_MISSING = {
    Cause.INPUT: "maze.input",
    Cause.FILES: "maze.files",
    Cause.NO_FUNCTION: "maze.call",
    Cause.NO_TABLE: "maze.table",
}
"""For each way a run can end for lack of something, the key that should have supplied it."""


class CannotRunError(Exception):
    """The program needs something that this server does not have."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending)
        self.ending = ending


class Finding(NamedTuple):
    case: Case
    outcome: Outcome
    fault: Fault | None
    walk: Walk | None = None
    has_right_answer: bool = False
    """A run with the right answer can still have a fault, such as an index outside an array."""
    has_answered: bool = False
    """Whether the run got as far as an answer, right or wrong."""


@dataclass
class Examiner:
    program: Program
    exercise: Exercise
    runner: Runner
    solution: Solution
    mouse: Mouse | None = None
    confirmed: frozenset[str] = frozenset()
    """The keys of a guessed exercise that the student has confirmed. No fault depends on them."""
    findings: list[Finding] = field(default_factory=list)

    def examine(self, case: Case, is_patient: bool = True) -> Finding:
        """Run the case briefly. If that is too slow and `is_patient`, run it with the full
        limits."""
        job = replace(job_for(self.exercise, case), effort=BRIEF)
        spec = self.exercise.maze
        routes = routes_of(spec, case.maze) if spec and case.maze else None
        if self.mouse and routes:
            enough = _MOVES_A_VISIT * (routes.visits or MAX_STEPS) + 100
            job = replace(
                job, watch=self.mouse.watch, max_steps=enough + 5000 * (self.mouse.searches - 1)
            )
        finding = self._finding(case, job, routes)
        if is_patient and finding.fault and finding.fault.kind == "too-slow":
            finding = self._finding(case, replace(job, effort=1, max_steps=MAX_STEPS), routes)
        self.findings.append(finding)
        return finding

    def _finding(self, case: Case, job: Job, routes: Routes | None) -> Finding:
        outcome = outcome_of(self.runner, job)
        if outcome.ending and outcome.cause in UNAVAILABLE:
            raise CannotRunError(outcome.ending)
        if outcome.cause is Cause.FUEL and job.effort < 1:
            again = outcome_of(self.runner, replace(job, mode=Mode.CYCLE, effort=3 * BRIEF))
            outcome.ending = again.ending if again.cause is Cause.REPEATS else outcome.ending
        walk = self.mouse.walk_in(outcome, routes.maze.entrance) if self.mouse and routes else None
        in_run = self._of_the_ending(outcome, walk, routes)
        has_answered = not in_run or outcome.cause is Cause.OUTSIDE
        in_answer = self._of_the_answer(case, outcome, routes) if has_answered else None
        fault = in_run or in_answer
        if walk and routes:
            fault = self._in_the_light_of(walk, routes, fault, outcome)
        if fault and fault.depends_on in self.confirmed:
            fault = fault._replace(depends_on="")
        fault = fault and fault._replace(message=fault.message.given(**YOURS))
        is_judged = self.exercise.answer.kind.is_about_the_maze or case.expect is not None
        has_answered = is_judged and has_answered and not (in_answer and in_answer.kind == "crash")
        return Finding(case, outcome, fault, walk, has_answered and not in_answer, has_answered)

    def _of_the_ending(
        self, outcome: Outcome, walk: Walk | None, routes: Routes | None
    ) -> Fault | None:
        """The fault shown by how the run ended: a crash, an endless run, or a limit reached."""
        if not (ending := outcome.ending):
            return None
        message = ending.message(self.program)
        if ending.cause in CRASHES:
            return Fault("crash", message)
        goes_round = (
            walk and routes and not walk.has_returned and walk_faults.endless_round(walk, routes)
        )
        if ending.cause in (Cause.REPEATS, Cause.OVERFLOW, Cause.NESTING):
            may_be_that_deep = ending.cause is not Cause.REPEATS and routes and not routes.visits
            return goes_round or (
                Fault("too-slow", message, "limits")
                if may_be_that_deep
                else Fault("endless", message)
            )
        if not outcome.spent_a_limit:
            return None
        # Without marks, a queue still ends if there is a path: that is slow, and not endless.
        if (
            goes_round
            and routes
            and routes.visits
            and not routes.shortest
            and ending.cause is Cause.STEPS
        ):
            return goes_round
        return Fault("too-slow", message, "limits")

    def _of_the_answer(self, case: Case, outcome: Outcome, routes: Routes | None) -> Fault | None:
        answer, ending = self.exercise.answer, outcome.ending
        text = answer_text.whole_answer(answer, outcome)
        if routes and answer.kind.is_about_the_maze:
            fault = maze_answers.fault_in(text, answer, routes, self.exercise.require)
        elif (expected := self.solution.expected(case)) is not None:
            fault = comparing.fault_in(text, answer, expected, case.call, outcome.value is not None)
        else:
            fault = None
        if ending and ending.cause is Cause.NO_FUNCTION and case.call:
            survey, wanted = self.runner.survey(), self.exercise.signatures
            message = misfit(case.call, ending, self.program, survey, wanted)
            return Fault("crash", message, _MISSING[ending.cause], requirement="function")
        # Stopping early does no harm once the right answer is out, as at "Try again? ".
        if ending and ending.cause in _MISSING and (fault or not text.strip()):
            lacks = "function" if ending.cause is Cause.NO_FUNCTION else ""
            message = ending.message(self.program)
            return Fault("crash", message, _MISSING[ending.cause], requirement=lacks)
        if fault and fault.says(LACKS_YES, LACKS_NO) and outcome.cause is Cause.RAISED:
            fault = fault._replace(depends_on="maze.input")  # It may have refused the maze.
        is_unread = fault and (fault.depends_on or not answer.kind.is_about_the_maze)
        if ending and ending.cause is Cause.RAISED and is_unread:
            return Fault("crash", ending.message(self.program), fault.depends_on if fault else "")
        return fault

    def _in_the_light_of(
        self, walk: Walk, routes: Routes, fault: Fault | None, outcome: Outcome
    ) -> Fault | None:
        """Use the mouse's moves to explain a fault.

        The moves alone count as a fault only if we are sure that we are following the mouse.
        """
        is_sure = bool(self.mouse and self.mouse.is_sure)
        may_blame = (
            is_sure or (fault and fault.kind == "false-path")
        ) and outcome.cause is not Cause.OUTSIDE
        if may_blame and (strays := walk_faults.through_a_wall(walk, routes)):
            return strays
        if fault and walk.jumps:
            return fault._replace(depends_on="limits")  # It may solve another puzzle.
        has_arrived = walk.has_succeeded and not routes.exits.isdisjoint(walk.cells)
        if fault and fault.says(LACKS_YES) and has_arrived:
            fault = fault._replace(depends_on="answer.yes")  # Only the words are missing.
        if fault:
            return walk_faults.explained(fault, walk, routes)
        if "order" in self.exercise.require and is_sure and walk_faults.shows_its_order(walk):
            return walk_faults.out_of_order(walk, routes)
        return None
