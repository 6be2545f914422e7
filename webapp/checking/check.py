"""From an exercise to a verdict: try each part's cases, shrink one that fails, and say why."""

from dataclasses import replace

from webapp.checking import answer_text, luck, maze_answers, reports, requirements
from webapp.checking.cases import answered_cases, part_of, parts_of, title_of, with_its_calls
from webapp.checking.examiner import CannotRunError, Examiner, Finding
from webapp.checking.exercise import REQUIREMENTS, Case, Exercise
from webapp.checking.families import FAMILIES
from webapp.checking.inputs import job_for, text_of
from webapp.checking.replaying import judged_trace
from webapp.checking.routes import Routes
from webapp.checking.shrinking import shrunk
from webapp.checking.smaller_mazes import smaller_mazes
from webapp.checking.solutions import Solution, calls_of, solution_of
from webapp.checking.verdict import FAIL, PASS, UNKNOWN, Failure, Part, Verdict
from webapp.maze.maze import Maze
from webapp.messages import InputError, Message, Verbatim, excerpt, joined
from webapp.replay.trace import NO_PROGRESS
from webapp.running.endings import UNAVAILABLE
from webapp.running.notes import notes_in
from webapp.running.program import LANGUAGES, Program
from webapp.running.runner import Runner
from webapp.running.runners import runner_for
from webapp.sources.walks import Mouse

_EFFORT, _SHRINKING_EFFORT, _SHRINKING_TRIES = 15, 3, 250
"""Budgets. Effort counts only the program's own work, so machine load changes no verdict."""
_MAX_SHOWN = 2000


def check(
    program: Program, exercise: Exercise, runner: Runner, mouse: Mouse | None = None,
    stated: bool = True, cases: list[Case] | None = None, confirmed: frozenset[str] = frozenset(),
) -> Verdict:  # fmt: skip
    """Check a program against an exercise. `program` already includes the `given` files.

    If the exercise was guessed (not `stated`), a fault that a wrong guess would explain gives
    UNKNOWN, unless the key that was guessed is among the `confirmed`.
    """
    if wrong := wrong_language(program, exercise.language):
        return replace(wrong, stated=stated)
    cases, exercise = cases or answered_cases(exercise), with_its_calls(exercise)
    runner.expect_calls(calls_of(exercise))
    with Solution(exercise) as solution:
        examiner = Examiner(program, exercise, runner, solution, mouse, confirmed)
        try:
            verdict = _Check(examiner, stated).verdict(cases)
        except CannotRunError as error:
            verdict = Verdict(
                UNKNOWN, error.ending.message(program), line=error.ending.line or None
            )
    return replace(verdict, stated=stated)


def wrong_language(program: Program, wanted: str) -> Verdict | None:
    if wanted in ("", program.language):
        return None
    message = Message(
        "The task asks for a program in %(wanted)s, but this program is in %(language)s.",
        wanted=LANGUAGES[wanted],
        language=LANGUAGES[program.language],
    )
    return Verdict(FAIL, message, "requirement", stated=True, requirement="language")


def validate(exercise: Exercise) -> None:
    """Refuse an exercise that its own solution does not pass."""
    if not exercise.solution:
        return
    program = solution_of(exercise)
    # The order of directions is seen only with a mouse, which a solution need not have.
    judged = replace(exercise, require=tuple(r for r in exercise.require if r != "order"))
    with runner_for(program) as runner:
        verdict = check(program, judged, runner)
    if verdict.verdict != PASS:
        raise solution_error(verdict)


def solution_error(verdict: Verdict) -> InputError:
    """The error to show a teacher whose solution does not pass."""
    why = said_of_the_solution(verdict)
    if not verdict.failure:
        return InputError("The solution does not pass its own exercise. %(cause)s", cause=why)
    case = excerpt(verdict.failure.shown, 200)
    return InputError(
        "The solution fails on the test case `%(case)s`. %(cause)s", case=case, cause=why
    )


def said_of_the_solution(verdict: Verdict) -> Message:
    return verdict.message.given(who=Message("the solution"), Who=Message("The solution"))


class _Check:
    def __init__(self, examiner: Examiner, stated: bool) -> None:
        self._examiner, self._stated = examiner, stated
        self._program, self._exercise = examiner.program, examiner.exercise
        self._survey = examiner.runner.survey()
        self._limit = examiner.runner.spent + _EFFORT

    def verdict(self, cases: list[Case]) -> Verdict:
        if error := self._survey.error:
            message, line = error.message(self._program), error.line or None
            if self._stated and error.cause not in UNAVAILABLE:
                return Verdict(FAIL, message, "does-not-compile", line=line)
            return Verdict(UNKNOWN, message, line=line)
        parts = parts_of(cases)
        failed = {name: self._first_failure(each) for name, each in parts.items()}
        right = [name for name in parts if not failed[name]]
        lucky = self._lucky(cases, right) if any(failed.values()) else {}
        findings = list(self._examiner.findings)
        unjudged = requirements.unjudged(
            self._exercise, self._survey, self._examiner.mouse, findings
        )
        unmet = self._unmet(right, findings)
        found = self._conclusion(
            list(filter(None, failed.values())), list(unmet.values()), unjudged
        )
        # A part whose answers are all right is never lost without a sentence that says why.
        reasons = [*lucky.values(), *(each.fault.message for each in unmet.values())]
        sentences = list(dict.fromkeys([found.message, *reasons]))
        passed = set(right) - lucky.keys() - unmet.keys()
        listed = (Part(name, title_of(name, each), name in passed) for name, each in parts.items())
        notes = [*self._survey.notes, *(n for each in findings for n in each.outcome.notes)]
        if found.requirement and unmet:  # Name recursion first: its lack also changes the order.
            found = replace(found, requirement=next(iter(unmet.values())).fault.requirement)
        return replace(
            found,
            message=joined(sentences, " ") if sentences[1:] else found.message,
            cases_tried=len(findings),
            parts=tuple(listed) if self._judges(cases) else (),
            not_tried=reports.not_tried(self._exercise),
            notes=tuple(notes_in([n for n in notes if n.kind != "output"], self._program)),
        )

    def _examine(self, case: Case) -> Finding:
        """Run one case. After the check's budget is spent, a case gets only a brief run."""
        return self._examiner.examine(case, is_patient=self._examiner.runner.spent < self._limit)

    def _first_failure(self, cases: list[Case]) -> Finding | None:
        return next((each for each in map(self._examine, cases) if each.fault), None)

    def _judges(self, cases: list[Case]) -> bool:
        """Whether the right answer to at least one case is known."""
        is_known = self._exercise.answer.kind.is_about_the_maze
        return any(is_known or case.expect is not None for case in cases)

    def _lucky(self, cases: list[Case], right: list[str]) -> dict[str, Message]:
        """The parts that are right only because one answer is given to everything, and why."""
        lucky: dict[str, Message] = {}
        for function in dict.fromkeys(case.function for case in cases):
            group = [case for case in cases if case.function == function]
            at_stake = [name for name in parts_of(group) if name in right]
            known = self._examiner.findings
            if at_stake and (why := luck.one_answer(self._exercise, group, known, self._examine)):
                lucky |= dict.fromkeys(at_stake, why)
        return lucky

    def _unmet(self, parts: list[str], findings: list[Finding]) -> dict[str, requirements.Unmet]:
        """The unmet requirement of each part.

        Each function must meet the requirements separately; a maze program meets them as a whole.
        """
        if not requirements.sees_functions(self._survey):
            return {}
        exercise, program = self._exercise, self._program
        own = {
            name: [f for f in findings if exercise.maze or part_of(f.case) == name]
            for name in parts
        }
        found = {
            name: requirements.unmet(exercise, program, self._survey, own[name], findings)
            for name in parts
        }
        return {name: each for name, each in found.items() if each}

    def _conclusion(
        self, failed: list[Finding], unmet: list[requirements.Unmet], unjudged: list[str]
    ) -> Verdict:
        sure = [
            each for each in failed if self._stated or not (each.fault and each.fault.depends_on)
        ]
        if sure:
            # Prefer a specific fault, which teaches more than "too slow".
            return self._failure(
                min(sure, key=lambda f: bool(f.fault and f.fault.kind == "too-slow"))
            )
        if failed:
            return self._unsure(failed[0])
        if unmet:
            fault, line = unmet[0]
            return Verdict(
                FAIL, fault.message, fault.kind, line=line or None, requirement=fault.requirement
            )
        findings = self._examiner.findings
        if not self._judges([each.case for each in findings]):
            return Verdict(
                UNKNOWN,
                Message(
                    "We found no fault while the program ran. But we could not check its "
                    "answers, because we do not know what the right answers are."
                ),
                asks="answer.kind",
            )
        if unjudged:
            message = Message(
                "The answers are right, but the task also asks for %(what)s. We could not tell "
                "from our tests whether the program meets that requirement.",
                what=joined([REQUIREMENTS[name] for name in unjudged]),
            )
            return Verdict(UNKNOWN, message)
        return Verdict(PASS, reports.passed(self._exercise, len(findings)))

    def _unsure(self, finding: Finding) -> Verdict:
        assert finding.fault
        if finding.fault.kind == "too-slow":
            why = Message(
                "This happened on a small maze, but the program may be right and just slow. "
                "Make it faster, and check again."
            )
        else:
            why = Message(
                "We may have misunderstood how the program works, so we cannot say whether it is "
                "right or wrong."
            )
        message = joined([finding.fault.message, why], " ")
        asks = "" if finding.fault.depends_on == "limits" else finding.fault.depends_on
        return Verdict(UNKNOWN, message, failure=self._described(finding, 0), asks=asks)

    def _failure(self, first: Finding) -> Verdict:
        """The verdict for the smallest failing case that fails again in a fresh runner."""
        for case in dict.fromkeys([self._smallest(first), first.case]):
            with runner_for(self._program) as fresh:
                fresh.expect_calls(calls_of(self._exercise))
                finding = replace(self._examiner, runner=fresh, findings=[]).examine(case)
            if fault := finding.fault:
                trace = judged_trace(self._program, self._exercise, self._examiner.mouse, finding)
                remark = trace.remark
                step = remark.at if remark else 0
                ending, has_place = finding.outcome.ending, fault.move is not None
                line = (
                    trace.details.lines[step]
                    if trace.details and has_place
                    else ending and ending.line
                )
                return Verdict(
                    FAIL,
                    remark.message if remark and remark.cause == NO_PROGRESS else fault.message,
                    fault.kind,
                    failure=self._described(finding, step),
                    line=line or None,
                    requirement=fault.requirement,
                )
        return Verdict(
            UNKNOWN,
            Message(
                "The program failed a test case, but passed when we ran the same test case "
                "again. We cannot check a program that behaves differently on each run."
            ),
        )

    def _smallest(self, first: Finding) -> Case:
        spec, examiner, fault = self._exercise.maze, self._examiner, first.fault
        is_answerable = self._exercise.knows_maze_answers or first.case.expect is None
        may_vary = is_answerable and first.case.part in FAMILIES
        if not (spec and first.case.maze and fault and may_vary) or fault.kind == "too-slow":
            return first.case
        limit = examiner.runner.spent + _SHRINKING_EFFORT

        def case_of(maze: Maze) -> Case:
            return examiner.solution.answered(replace(first.case, maze=maze, expect=None))

        def still_fails(maze: Maze) -> bool:
            if examiner.runner.spent > limit or not Routes(spec, maze).visits:
                return False
            try:
                found = examiner.examine(case_of(maze), is_patient=False).fault
            except InputError:  # The solution does not take this maze.
                return False
            return bool(found and (found.kind, found.depends_on) == (fault.kind, fault.depends_on))

        smallest = shrunk(
            first.case.maze, still_fails, lambda maze: smaller_mazes(spec, maze), _SHRINKING_TRIES
        )
        return case_of(smallest)

    def _described(self, finding: Finding, step: int) -> Failure:
        case, exercise = finding.case, self._exercise
        stated = Verbatim((case.expect or "").strip("\n")[:_MAX_SHOWN])
        expected = maze_answers.expected_on(exercise, case) or stated
        got = answer_text.whole_answer(exercise.answer, finding.outcome).strip("\n")
        got = got if len(got) <= _MAX_SHOWN else "…" + got[-_MAX_SHOWN:]
        shown = text_of(job_for(exercise, case), self._program.language)
        return Failure(case, shown, expected, got, step, finding.has_right_answer)
