"""All the cases of an exercise, part by part; and the exercise as a student may see it."""

from dataclasses import replace
from functools import lru_cache

from webapp.checking.call_text import split_call
from webapp.checking.deriving import with_derived
from webapp.checking.exercise import Case, Exercise
from webapp.checking.families import FAMILIES, families
from webapp.checking.signatures import signatures_of
from webapp.checking.solutions import Solution
from webapp.messages import Message, Verbatim

OWN_MAZE = "own-maze"
"""The part for the maze that a program comes with. Only a guessed exercise has it."""
_TITLES = FAMILIES | {OWN_MAZE: Message("the program's own maze")}
_EXAMPLES = Message("the examples")


def cases_of(exercise: Exercise, seed: int = 0) -> list[Case]:
    """The cases that the exercise lists, followed by the generated mazes.

    No mazes are generated if the exercise lists mazes with answers and cannot work out others.
    """
    cases = list(exercise.cases)
    has_its_mazes = any(case.maze and case.expect is not None for case in cases)
    if exercise.maze and (exercise.knows_maze_answers or not has_its_mazes):
        made = families(exercise.maze, seed)
        cases += [Case(maze=maze, part=name) for name, mazes in made.items() for maze in mazes]
    return cases


def part_of(case: Case) -> str:
    return case.part or case.function


def parts_of(cases: list[Case]) -> dict[str, list[Case]]:
    parts: dict[str, list[Case]] = {}
    for case in cases:
        parts.setdefault(part_of(case), []).append(case)
    return parts


def title_of(part: str, cases: list[Case]) -> Message:
    if cases[0].maze and part in _TITLES:
        return _TITLES[part]
    return Verbatim(part) if part else _EXAMPLES


def answered_cases(exercise: Exercise, seed: int = 0) -> list[Case]:
    """All the cases with their expected answers, including the derived cases."""
    return list(_worked_out(exercise, seed).cases)


@lru_cache(maxsize=8)
def _worked_out(exercise: Exercise, seed: int) -> Exercise:
    """The exercise with the answers, signatures and derived cases that its solution gives.

    This is cached, so that the solution runs only once for a whole class.
    """
    with Solution(exercise) as solution:
        cases = list(map(solution.answered, cases_of(exercise, seed)))
        if not (exercise.solution and any(case.call for case in cases)):
            return replace(exercise, cases=tuple(cases))
        signatures = signatures_of(cases, solution.functions(), solution.language)
        cases = with_derived(cases, solution) if exercise.derive else cases
    return replace(exercise, cases=tuple(cases), signatures=signatures)


def with_its_calls(exercise: Exercise) -> Exercise:
    """The exercise with its signatures and every call, so that a program is compiled only once."""
    if not (exercise.solution and any(case.call for case in exercise.cases)):
        return exercise
    return _worked_out(exercise, 0)


def for_students(exercise: Exercise) -> Exercise:
    """The exercise without its solution and hidden cases. The open cases have their answers."""
    # Generated mazes need not be listed if the right answer follows from the maze itself.
    listed = replace(exercise, maze=None) if exercise.answer.kind.is_about_the_maze else exercise
    whole = _worked_out(listed, 0) if exercise.solution else exercise
    cases = tuple(case for case in whole.cases if not case.hidden)
    called = {case.function for case in cases}
    signatures = tuple(each for each in whole.signatures if split_call(each).function in called)
    return replace(exercise, solution=(), cases=cases, signatures=signatures)
