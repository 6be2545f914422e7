"""What an exercise requires beyond right answers, judged from the runs on its cases."""

from typing import NamedTuple

from webapp.checking import walk_faults
from webapp.checking.examiner import Finding
from webapp.checking.exercise import Exercise, Kind
from webapp.checking.faults import Fault
from webapp.messages import Message
from webapp.running.program import Program
from webapp.running.survey import Survey
from webapp.sources.walks import Mouse

_SHOWN_BY = {
    "all-paths": (Kind.PATH, Kind.ALL_PATHS, Kind.COUNT, Kind.SAME, Kind.ANY_ORDER),
    "shortest": (Kind.PATH, Kind.LENGTH, Kind.DRAWING, Kind.SAME, Kind.ANY_ORDER),
}
"""For each requirement, the kinds of answer that show whether it is met."""


class Unmet(NamedTuple):
    fault: Fault
    line: int = 0


def can_be_seen_in(kind: Kind, requirement: str) -> bool:
    return kind in _SHOWN_BY.get(requirement, Kind)


def sees_functions(survey: Survey) -> bool:
    return bool(survey.functions) or not any(note.kind == "unhooked" for note in survey.notes)


def unjudged(
    exercise: Exercise, survey: Survey, mouse: Mouse | None, findings: list[Finding]
) -> list[str]:
    """The requirements that these runs say nothing about."""
    walks = [each.walk for each in findings if each.walk]
    is_known = {
        "recursion": sees_functions(survey)
        and not any(map(_may_be_base_cases, _by_function(findings).values())),
        "no-loops": sees_functions(survey),
        "order": bool(
            mouse and mouse.is_sure and walks and all(map(walk_faults.shows_its_order, walks))
        ),
    }
    return [
        name
        for name in exercise.require
        if not (is_known.get(name, True) and can_be_seen_in(exercise.answer.kind, name))
    ]


def unmet(
    exercise: Exercise, program: Program, survey: Survey, own: list[Finding], every: list[Finding]
) -> Unmet | None:
    """The first breach of `no-loops` or `recursion` in a part, whose runs are `own`.

    Helper functions that those runs used count too.
    """
    require, given = exercise.require, {file.name for file in exercise.given}
    of_given = {f.name for f in survey.functions if program.place(f.line)[0].name in given}
    # A whole program needs loops to read input, so only its recursive functions must have none.
    used = {name for each in own for name in each.outcome.recursive}
    used.update(*(each.outcome.entered for each in own if each.case.call))
    for function in survey.functions if "no-loops" in require else ():
        if function.name in used - of_given and function.loop_line:
            message = Message(
                "The task does not allow loops, but `%(name)s` has a loop on line %(line)s.",
                name=function.bare_name,
                line=program.line_name(function.loop_line),
            )
            return Unmet(Fault("requirement", message, requirement="no-loops"), function.loop_line)
    for name, part in _by_function(own).items() if "recursion" in require else ():
        # Look at all the function's runs, since one part may hold only base cases.
        runs = _by_function(every)[name] if name else part
        is_recursive = any(each.outcome.recursive - of_given for each in runs)
        if not (is_recursive or _may_be_base_cases(runs) or (name and _has_failed(runs))):
            line = next((each.line for each in survey.functions if each.bare_name == name), 0)
            return Unmet(Fault("requirement", _no_recursion(name), requirement="recursion"), line)
    return None


def _by_function(findings: list[Finding]) -> dict[str, list[Finding]]:
    """The findings by the function that was called. Whole-program runs go under ""."""
    runs: dict[str, list[Finding]] = {}
    for each in findings:
        runs.setdefault(each.case.function, []).append(each)
    return runs


def _has_failed(runs: list[Finding]) -> bool:
    return any(each.fault for each in runs)


def _may_be_base_cases(runs: list[Finding]) -> bool:
    """Whether the runs may all be base cases, as in a link with room for only one derived case."""
    return all(each.case.is_derived and not each.outcome.recursive for each in runs)


def _no_recursion(name: str) -> Message:
    if not name:
        return Message(
            "The task asks for recursion, but no function called itself when we ran the program."
        )
    return Message(
        "The task asks for recursion, but `%(name)s` does not call itself, and does not use a "
        "recursive function.",
        name=name,
    )
