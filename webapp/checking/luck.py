"""A program that always gives one answer is right on some cases by luck, which earns it no part."""

from collections.abc import Callable, Hashable

from webapp.checking import answer_text, maze_answers
from webapp.checking.examiner import Finding
from webapp.checking.exercise import Case, Exercise
from webapp.checking.faults import YOURS
from webapp.checking.inputs import rows_of
from webapp.maze.directions import ways_of
from webapp.messages import Message


def one_answer(
    exercise: Exercise, cases: list[Case], known: list[Finding], examine: Callable[[Case], Finding]
) -> Message | None:
    """A message if the program gives one answer to all these cases, and it is wrong for some.

    A part stops at its first failure, so the cases that are not `known` are examined here, until an
    answer differs. A run that crashes or does not end has no answer, and is not counted. Nor is a
    maze whose entrance is walled in, because its answer needs no search.
    """
    wanted = set(cases)
    found = {each.case: each for each in known if each.case in wanted}
    answered = [each for each in found.values() if each.has_answered]
    if {each.has_right_answer for each in answered} != {True, False}:
        return None
    answers: list[Hashable] = []
    for case in dict.fromkeys([*found, *cases]):
        if _is_walled_in(exercise, case):
            continue
        if (finding := found.get(case) or examine(case)).has_answered:
            answers.append(_answer_in(exercise, finding))
            if answers[-1] != answers[0]:
                return None
    return _sentence(cases[0]).given(count=len(answers), **YOURS) if answers[1:] else None


def _is_walled_in(exercise: Exercise, case: Case) -> bool:
    spec, maze = exercise.maze, case.maze
    return bool(spec and maze and not maze.floor_around(maze.entrance, ways_of(spec.order)))


def _answer_in(exercise: Exercise, finding: Finding) -> Hashable:
    """The run's answer, without any other output such as a copy of the maze."""
    answer, spec, maze = exercise.answer, exercise.maze, finding.case.maze
    text = answer_text.whole_answer(answer, finding.outcome)
    if maze and answer.kind.is_about_the_maze:
        return maze_answers.claim_in(text, answer, maze)
    rows = rows_of(spec, maze) if spec and maze else ()
    return answer_text.without_rows(answer_text.answer_part(text, answer), rows)


def _sentence(case: Case) -> Message:
    if case.maze:
        return Message(
            "%(Who)s gave the same answer for all %(count)s mazes that it answered, not counting "
            "mazes whose entrance is walled in. So no part of the check counts as passed, even "
            "where that answer happens to be right."
        )
    if case.function:
        return Message(
            "`%(name)s` gave the same answer for all %(count)s test cases that it answered. So no "
            "part that tests this function counts as passed, even where that answer happens to be "
            "right.",
            name=case.function,
        )
    return Message(
        "%(Who)s gave the same answer for all %(count)s test cases that it answered. So no part "
        "of the check counts as passed, even where that answer happens to be right."
    )
