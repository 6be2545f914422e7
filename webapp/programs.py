"""What is asked of a student's program, as pure functions: its exercise, its verdict, its replay.

This is the one place where a guess meets the checker.
"""

from dataclasses import replace
from functools import lru_cache

from webapp.checking.cases import OWN_MAZE
from webapp.checking.check import check
from webapp.checking.examiner import CannotRunError, Examiner, Finding
from webapp.checking.exercise import Case, Exercise
from webapp.checking.faults import NOT_YOURS, quoted
from webapp.checking.inputs import job_for
from webapp.checking.known_calls import with_known_calls
from webapp.checking.replaying import judged_trace
from webapp.checking.solutions import Solution, calls_of
from webapp.checking.verdict import FAIL, UNKNOWN, Verdict
from webapp.formats.link_parts import Code
from webapp.maze.maze import Maze
from webapp.messages import Message, joined
from webapp.replay.trace import Trace
from webapp.running.program import Program
from webapp.running.runner import Runner
from webapp.running.runners import runner_for
from webapp.sources.program_trace import Board, record
from webapp.suggesting.certainty import certain_cases, certain_exercise
from webapp.suggesting.corrections import Corrections
from webapp.suggesting.sample_call import sample_call
from webapp.suggesting.suggest import follow, suggest
from webapp.suggesting.suggestion import Suggestion

_OF_A_BAD_CALL = "no-function", "syntax"
_BAD_CALL = Message(
    "We cannot run `%(call)s`. Check the name of the function, its arguments and the brackets."
)


@lru_cache(maxsize=32)
def suggestion_for(
    program: Program, corrections: Corrections, exercise: Exercise | None
) -> Suggestion:
    """What we guess about a program. If the exercise is given, only the mouse is guessed."""
    with runner_for(program) as runner:
        return _suggestion(program, runner, corrections, exercise)


def _suggestion(
    program: Program, runner: Runner, corrections: Corrections, exercise: Exercise | None
) -> Suggestion:
    if exercise:
        return follow(program, runner, exercise, corrections)
    return suggest(program, runner, corrections)


def stated_verdict(program: Program, exercise: Exercise) -> Verdict:
    """The verdict under a given exercise. `program` already includes the `given` files."""
    return verdict_on(Code(program, exercise=exercise))[0]


def verdict_on(code: Code, cases: list[Case] | None = None) -> tuple[Verdict, Suggestion]:
    """The verdict, and the suggestion behind it. `cases` replace a given exercise's cases."""
    program = code.program
    with runner_for(program) as runner:
        guess = _suggestion(program, runner, code.corrections, code.exercise)
        if code.exercise:
            return check(program, code.exercise, runner, guess.mouse, cases=cases), guess
        return _guessed_verdict(code, guess, runner), guess


def _guessed_verdict(code: Code, guess: Suggestion, runner: Runner) -> Verdict:
    """While a question is open, a program can fail on what is certain, but it cannot pass."""
    question, confirmed = guess.question, code.corrections.confirmed_words
    if exercise := certain_exercise(guess, code.require):
        cases = certain_cases(guess, exercise)
        found = check(code.program, exercise, runner, guess.mouse, False, cases, confirmed)
        stands = (FAIL, UNKNOWN) if question and question.is_about_more_mazes else (FAIL,)
        if not question or found.verdict in stands:
            return _with_the_exercises_parts(found)
    assert question
    line = (guess.error and guess.error.line) or None
    asks = "" if question.key == "limits" else question.key
    return Verdict(UNKNOWN, question.message, line=line, asks=asks, notes=guess.notes)


def _with_the_exercises_parts(verdict: Verdict) -> Verdict:
    """The program's own maze is no part of the exercise, so it is listed only if it alone fails."""
    if [part.name for part in verdict.parts if not part.passed] == [OWN_MAZE]:
        return verdict
    return replace(verdict, parts=tuple(part for part in verdict.parts if part.name != OWN_MAZE))


def trace_of(code: Code, maze: Maze) -> Trace:
    """The program's run on the board's maze, or on the case that the link names."""
    program, guess = code.program, suggestion_for(code.program, code.corrections, code.exercise)
    maze, exercise = guess.board_for(maze), code.exercise or certain_exercise(guess, code.require)
    case = Case(maze=maze) if guess.maze and guess.accepts(maze) else None
    job = guess.job_on(maze)
    replayed = code.replayed_case
    if replayed and replayed.call and replayed.expect is None and not guess.maze:
        return _trace_of_call(code, replayed, maze)
    if code.exercise and replayed:
        case, job = replayed, job_for(code.exercise, replayed)
    elif code.exercise:
        case = next((each for each in code.exercise.cases if each.maze == maze), case)
    if exercise and case and (code.judge or code.case is not None or case.call):
        if exercise.maze and code.judge and not code.exercise:
            exercise = replace(exercise, maze=replace(exercise.maze, order=code.judge))
        if finding := _finding(code, exercise, guess, case):
            trace = judged_trace(program, exercise, guess.mouse, finding, job)
            return _of_this_solver(trace) if code.is_given else trace
    if case and case.call:
        return _trace_of_call(code, case, maze)
    board = (
        Board(maze, guess.exits_at_any_edge, guess.mouse)
        if guess.maze and (not case or case.maze)
        else None
    )
    with runner_for(program) as runner:
        return record(program, runner, job, board, maze).trace


def _trace_of_call(code: Code, case: Case, maze: Maze) -> Trace:
    program, exercise = code.program, code.exercise or Exercise()
    with runner_for(program) as runner:
        runner.expect_calls(calls_of(exercise))
        trace = record(program, runner, job_for(exercise, case), None, maze).trace
        remark = trace.remark
        if remark and remark.cause in _OF_A_BAD_CALL and case.expect is None:
            sample = sample_call(runner.survey(), program.language)
            message = _BAD_CALL.given(call=quoted(case.call))
            hint = [Message("A call looks like `%(call)s`.", call=sample)] if sample else []
            return replace(trace, remark=remark._replace(message=joined([message, *hint], " ")))
        if not exercise.cases:
            return trace
        return with_known_calls(trace, exercise, runner, program.language)


def _finding(code: Code, exercise: Exercise, guess: Suggestion, case: Case) -> Finding | None:
    """The finding for a case; None unless it has a fault that is surely the program's."""
    program, confirmed = code.program, code.corrections.confirmed_words
    with runner_for(program) as runner, Solution(exercise) as solution:
        examiner = Examiner(program, exercise, runner, solution, guess.mouse, confirmed)
        try:
            finding = examiner.examine(case)
        except CannotRunError:
            return None
    return finding if finding.fault and (code.exercise or not finding.fault.depends_on) else None


def _of_this_solver(trace: Trace) -> Trace:
    assert trace.remark
    return replace(
        trace, remark=trace.remark._replace(message=trace.remark.message.given(**NOT_YOURS))
    )
