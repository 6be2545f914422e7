"""The box in which a student types a call of one of their functions."""

from typing import NamedTuple

from webapp.formats.link_parts import MAX_CALL, Code
from webapp.replay.trace import Trace
from webapp.suggesting.sample_call import sample_call
from webapp.suggesting.suggestion import Suggestion


class CallBox(NamedTuple):
    text: str
    is_made: bool
    """Whether the replay shows this call. If not, the call is only a suggestion."""
    limit: int = MAX_CALL


def call_box(code: Code, guess: Suggestion, trace: Trace) -> CallBox | None:
    """The box to show; None if the program is given a maze, or calls its functions itself."""
    if guess.maze:
        return None
    if case := code.replayed_case:
        return CallBox(case.call, True) if case.call else None
    if code.exercise or trace.calls:
        return None
    sample = sample_call(guess.survey, code.program.language)
    # A program that stopped early may have been about to call them.
    may_call = trace.remark and any(each.is_called for each in guess.survey.functions)
    return CallBox(sample, False) if sample and not may_call else None
