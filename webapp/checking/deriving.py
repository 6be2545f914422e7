"""Deriving more test cases from the recursive calls that the solution makes on each case."""

import re
from collections.abc import Iterator
from functools import partial

from webapp.checking.call_text import call_key, split_call
from webapp.checking.exercise import MAX_CASES, Case
from webapp.checking.solutions import Solution
from webapp.messages import InputError
from webapp.running.arguments import source_of

_OPEN, _HIDDEN, _IN_ALL = 12, 6, 80
"""The most cases to derive: per function from open cases, from hidden cases, and in total."""
_MAX_CASE, _MAX_TEXT = 400, 5000
"""The most characters of call and answer: in one derived case, and in all open or all hidden."""
_KEYWORD = re.compile(r"(\w+)\s*=(?!=)")
_NEGATIVE = re.compile(r"-\s*\d")


def with_derived(cases: list[Case], solution: Solution) -> list[Case]:
    """Add derived cases to `cases`, which already have their answers.

    The cases of a function that gains some are sorted with the smallest first.
    """
    key = partial(call_key, language=solution.language)
    sizes: dict[tuple[str, ...], int] = {}
    found: dict[tuple[bool, str], list[Case]] = {}
    known = {key(case.call) for case in cases}
    # Solutions differ below 0, so derive negative arguments only if a teacher's case has one.
    signed = {case.function for case in cases if _NEGATIVE.search(case.call)}
    for case in sorted((each for each in cases if each.function), key=lambda each: each.hidden):
        for call, size in _calls_in(case, solution):
            identity = key(call)
            sizes[identity] = max(size, sizes.get(identity, 0))
            if identity not in known and (case.function in signed or not _NEGATIVE.search(call)):
                known.add(identity)
                derived = Case(call, part=case.part, hidden=case.hidden, is_derived=True)
                found.setdefault((case.hidden, case.function), []).append(derived)

    def size_of(case: Case) -> tuple[bool, int, int, str]:
        return case.hidden, sizes.get(key(case.call), 0), len(case.call), case.call

    chosen = [
        (rank, case)
        for (is_hidden, _), each in found.items()
        for rank, case in enumerate(
            _spread(sorted(each, key=size_of), _HIDDEN if is_hidden else _OPEN)
        )
    ]
    chosen.sort(key=lambda each: (each[1].hidden, each[0]))  # So each function gets its share.
    room = max(min(_IN_ALL, MAX_CASES - len(cases)), 0)
    added = list(_answered([case for _, case in chosen[:room]], solution))
    grown, groups = {case.function for case in added}, dict[tuple[str, str], list[Case]]()
    for case in *cases, *added:
        groups.setdefault((case.part, case.function), []).append(case)
    in_order = (
        case
        for (_, name), each in groups.items()
        for case in (sorted(each, key=size_of) if name in grown else each)
    )
    return list(in_order) if added else cases


def _spread(cases: list[Case], count: int) -> list[Case]:
    """Choose `count` cases: half from the start of the list, and the others evenly spaced."""
    if len(cases) <= count:
        return cases
    first, rest = cases[: count // 2], cases[count // 2 :]
    more = count - len(first)
    return first + [rest[(n + 1) * len(rest) // more - 1] for n in range(more)]


def _answered(cases: list[Case], solution: Solution) -> Iterator[Case]:
    """The cases with their answers. Each runs alone, so no state from its caller affects it."""
    solution.expect_calls(cases)
    room = {False: _MAX_TEXT, True: _MAX_TEXT}
    for case in cases:
        try:
            answered = solution.answered(case)
        except InputError:
            continue
        length = len(answered.call) + len(answered.expect or "")
        if length <= min(_MAX_CASE, room[case.hidden]):
            room[case.hidden] -= length
            yield answered


def _calls_in(case: Case, solution: Solution) -> Iterator[tuple[str, int]]:
    """The case's call and its recursive calls, each with the number of calls that it takes."""
    text, calls = split_call(case.call), solution.calls_on(case)
    functions = {
        each.name: each for each in solution.functions() if each.bare_name == text.function
    }
    # If several functions share the name, the first one called is tested; the rest are helpers.
    name = next((call.function for call in calls if call.function in functions), None)
    calls = [call for call in calls if call.function == name]
    yield case.call, len(calls)
    for at, call in enumerate(calls[1:], 1):
        values = {
            parameter: source_of(value, functions[call.function], parameter, solution.language)
            for parameter, value in call.arguments
            if parameter not in ("self", "cls", "this")
        }
        arguments = tuple(_given(text.arguments, values))
        if len(arguments) == len(text.arguments):
            ends = (n for n in range(at + 1, len(calls)) if calls[n].depth <= call.depth)
            written = str(text._replace(arguments=arguments))
            if len(written) < _MAX_CASE:
                yield written, next(ends, len(calls)) - at


def _given(stated: tuple[str, ...], values: dict[str, str]) -> Iterator[str]:
    """The arguments for only those parameters that the original case passes.

    A student's function need not have the solution's extra parameters.
    """
    for argument, in_its_place in zip(stated, values, strict=False):
        keyword = _KEYWORD.match(argument)
        name = keyword[1] if keyword else in_its_place
        if values.get(name) and argument[0] != "*":
            yield f"{name}={values[name]}" if keyword else values[name]
