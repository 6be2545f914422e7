"""Which calls of a replay are cases of the exercise, and whether each returned the right value.

A replay spells values briefly, and a call may depend on more than its arguments. So a call is
marked only if its case, run alone, returns the very value that the replay shows.
"""

import re
from dataclasses import replace
from functools import cache

from webapp.checking.call_text import call_key
from webapp.checking.comparing import is_same_value
from webapp.checking.exercise import Case, Exercise, Kind
from webapp.checking.faults import WRONG_VALUE, quoted
from webapp.checking.inputs import job_for
from webapp.messages import joined
from webapp.replay.arguments import is_whole, whole_call
from webapp.replay.details import Details, Known
from webapp.replay.nodes import NEVER, Calls
from webapp.replay.trace import NO_PROGRESS, Remark, Trace
from webapp.running.jobs import BRIEF
from webapp.running.outcome import outcome_of
from webapp.running.runner import Runner

_MAX_CASES_RUN, _MAX_CALLS = 60, 20_000
_OWNER = re.compile(r"^\s*(?:new +)?\w+(?:\(\))?(?:\.|::)(?=\w+\()")


def with_known_calls(trace: Trace, exercise: Exercise, runner: Runner, language: str) -> Trace:
    """The trace with known calls marked right or wrong, and a remark on the first wrong one."""
    details, answer = trace.details, exercise.answer
    if not details or trace.on_board or answer.is_a_value or answer.after or answer.before:
        return trace
    known = _known_calls(details, exercise, runner, language)
    trace = replace(trace, details=replace(details, known=known))
    calls = Calls(trace)
    ends = dict(zip(calls.born, calls.done, strict=True))
    wrong = [call for call, each in known.items() if not each.is_right and ends[call] != NEVER]
    if not wrong or (trace.remark and trace.remark.cause in (NO_PROGRESS, "outside")):
        return trace
    first = min(wrong, key=ends.__getitem__)
    message = WRONG_VALUE.given(
        call=quoted(known[first].call),
        got=quoted(details.whole_result(first)),
        expected=quoted(known[first].expected),
    )
    if trace.remark:
        message = joined([message, trace.remark.message], " ")
    return replace(trace, remark=Remark(ends[first], message, fault="wrong-answer"))


def _known_calls(
    details: Details, exercise: Exercise, runner: Runner, language: str
) -> dict[int, Known]:
    @cache
    def returned_alone(case: Case) -> str | None:
        """What the case returns when run alone. None if it prints instead, or ends badly."""
        outcome = outcome_of(runner, replace(job_for(exercise, case), effort=BRIEF))
        if outcome.ending or (outcome.value is None and outcome.output.strip()):
            return None
        return "None" if outcome.value is None else outcome.value

    cases, known = _cases_by_call(exercise, runner, language), dict[int, Known]()
    for call in list(details.results)[:_MAX_CALLS]:
        value = details.whole_result(call)
        case = cases.get(call_key(whole_call(details, call) or "", language))
        if not (case and case.expect and is_whole(value)):
            continue
        if returned_alone.cache_info().currsize >= _MAX_CASES_RUN:
            break
        if (alone := returned_alone(case)) and is_same_value(value, alone, False):
            is_right = is_same_value(alone, case.expect, exercise.answer.kind is Kind.ANY_ORDER)
            known[call] = Known(case.call, case.expect, is_right)
    # A call that returns None may be meant to print. Mark it only if its function returns values.
    gives_values = {_name(details.titles[call]) for call, each in known.items() if each.is_right}
    return {
        call: each
        for call, each in known.items()
        if details.results[call] != "None" or _name(details.titles[call]) in gives_values
    }


def _cases_by_call(
    exercise: Exercise, runner: Runner, language: str
) -> dict[tuple[str, ...], Case]:
    """The open cases by call, except for functions that a replay cannot tell apart by name."""
    signatures = [
        (each.bare_name, language == "python" or each.arity) for each in runner.survey().functions
    ]
    ambiguous = {name for name, count in signatures if signatures.count((name, count)) > 1}
    cases: dict[tuple[str, ...], Case] = {}
    for case in exercise.cases:
        call = _OWNER.sub("", case.call).strip()
        needs_more = case.input or case.arguments or case.files
        if call and not (needs_more or case.hidden) and _name(call) not in ambiguous:
            cases.setdefault(call_key(call, language), case)
    return cases


def _name(call: str) -> str:
    return call.partition("(")[0].strip()
