"""The box in which a student types a call of one of their functions."""

from typing import NamedTuple

from webapp.formats.link_parts import MAX_CALL, Code
from webapp.replay.trace import Trace
from webapp.running.endings import Cause
from webapp.suggesting.sample_call import sample_call
from webapp.suggesting.suggestion import Suggestion


class CallBox(NamedTuple):
    text: str
    is_made: bool
    """Whether the replay shows this call. If not, the call is only a suggestion."""
    limit: int = MAX_CALL


def call_box(code: Code, guess: Suggestion, trace: Trace) -> CallBox | None:
    """The box to show; None if the program is given a maze, or calls its functions itself.

    A program that stopped for lack of input may well have been about to call them.
    """
    if guess.maze:
        return None
    if case := code.replayed_case:
        return CallBox(case.call, True) if case.call else None
    if code.exercise or trace.calls or (trace.remark and trace.remark.cause == Cause.INPUT.value):
        return None
    sample = sample_call(guess.survey, code.program.language)
    has_ended_well = not trace.remark or not any(
        each.bare_name == "main" for each in guess.survey.functions
    )
    return CallBox(sample, False) if sample and has_ended_well else None
