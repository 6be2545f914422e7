"""The parts that a verdict lists as passed, which are what a score is made of."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import classes
from tests.support.verdicts import check, check_against
from webapp.checking.cases import answered_cases, parts_of
from webapp.checking.examiner import Examiner
from webapp.checking.exercise import Answer, Case, Exercise, Kind
from webapp.checking.solutions import Solution
from webapp.formats.exercise_file import read_exercise
from webapp.formats.link_parts import Code
from webapp.maze.maze import Maze
from webapp.maze.shortest import shortest_path
from webapp.programs import verdict_on
from webapp.running.program import File, Program
from webapp.running.runners import runner_for

MAZES = read_exercise(classes.EXERCISE, Path())
READING = "MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]\n" + classes.READING
RIGHT = READING + classes.MARKS_THE_MAZE
ECHO = "for row in maze: print(''.join(row))\n"
SAME_ANSWER = "gave the same answer for all"
SOLUTION = """def total(n): return n and n + total(n - 1)
def power(n): return 2 * power(n - 1) if n else 1
def is_even(n): return not is_even(n - 1) if n else True
"""
FUNCTIONS = Exercise(
    solution=(File("solution.py", SOLUTION),),
    derive=False,
    cases=(
        Case("total(0)"),
        Case("total(3)"),
        Case("total(20)", hidden=True),
        Case("power(0)"),
        Case("power(4)"),
        Case("is_even(0)", part="even"),
        Case("is_even(4)", part="even"),
        Case("is_even(3)", part="odd"),
    ),
)
EVERY_FAMILY = set(parts_of(answered_cases(MAZES)))
WALLED_IN = """r, c = start
near = [(r + a, c + b) for a, b in MOVES if 0 <= r + a < rows and 0 <= c + b < cols]
print("Maze solved!" if any(maze[y][x] != "#" for y, x in near) else "No path")
"""
WITH_A_PATH = {"corridor", "directions", "dead-end", "two-routes", "large"}


def passed(verdict):
    return {part.name for part in verdict.parts if part.passed}


def right_on_every_case(exercise, source):
    """The parts, found without the check's own bookkeeping."""
    with runner_for(Program(source)) as runner, Solution(exercise) as solution:
        examine = Examiner(Program(source), exercise, runner, solution).examine
        parts = parts_of(answered_cases(exercise))
        return {name for name in parts if all(examine(c).has_right_answer for c in parts[name])}


@pytest.mark.parametrize(
    ("answer", "source"),
    [
        (MAZES.answer, 'print("Maze solved!")'),
        (MAZES.answer, 'print("No path")'),
        (MAZES.answer, READING + ECHO + 'print(rows, "rows. Maze solved!")'),
        (MAZES.answer, READING + 'maze[0][4]\nprint("Maze solved!")'),
        (MAZES.answer, RIGHT.replace('"No path"', '"Maze solved!"')),
        (MAZES.answer, READING + WALLED_IN),
        (Answer(Kind.COUNT), READING + ECHO + "print(1)"),
        (Answer(Kind.LENGTH), "print(-1)"),
        (Answer(Kind.PATH), ""),
        (Answer(Kind.DRAWING), READING + ECHO),
    ],
    ids=[
        "yes", "no", "echo", "crashes", "searches", "looks-only-around-the-entrance", "count",
        "length", "silent", "drawing",
    ],
)  # fmt: skip
def test_one_answer_for_every_maze_passes_no_part(answer, source):
    verdict = check_against(replace(MAZES, answer=answer), source)
    assert (verdict.verdict, passed(verdict)) == ("fail", set())
    assert SAME_ANSWER in str(verdict.message)


def test_the_sentence_counts_every_maze_that_needs_a_search():
    verdict = check_against(MAZES, 'print("Maze solved!")')
    cases = answered_cases(MAZES)
    searched = {case for case in cases if case.maze.floor_around(case.maze.entrance)}
    # Each part is also tried up to its first maze with no path, even if that one is walled in.
    firsts = (
        next((case for case in part if not shortest_path(case.maze)), part[0])
        for part in parts_of(cases).values()
    )
    count = len(searched)
    assert verdict.cases_tried == len(searched.union(firsts))
    assert f"for all {count} mazes" in str(verdict.message)


def test_a_maze_whose_entrance_is_walled_in_is_no_way_to_earn_the_other_parts():
    mazes = "S.E", "S..\n##E", "S#E"
    cases = (Case(maze=Maze.drawn(*text.split()), part=text) for text in mazes)
    exercise = replace(MAZES, cases=tuple(cases))
    program = Program('print("Maze solved!")')
    assert not passed(verdict_on(Code(program, exercise=exercise), list(exercise.cases))[0])


def test_a_copy_of_the_maze_is_no_answer_where_the_solution_prints_one_too():
    solution = File("solution.py", READING + ECHO + classes.MARKS_THE_MAZE)
    exercise = replace(MAZES, answer=Answer(), solution=(solution,))
    assert not passed(check_against(exercise, READING + ECHO + 'print("Maze solved!")'))


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        (RIGHT, EVERY_FAMILY),
        (
            RIGHT.replace("in MOVES", "in MOVES[:2]"),
            EVERY_FAMILY - {"directions", "ends", "random"},
        ),
        (RIGHT.replace('maze[r][c] = "*"', "pass"), {"corridor"}),
        (RIGHT.replace('"No path"', "[][0]"), WITH_A_PATH),
    ],
    ids=["right", "right-and-down", "never-marks", "crashes-on-no-path"],
)
def test_a_program_whose_answer_depends_on_the_maze_keeps_the_parts_that_it_gets_right(
    source, parts
):
    verdict = check_against(MAZES, source)
    assert passed(verdict) == parts == right_on_every_case(MAZES, source)
    assert (verdict.verdict == "pass") == (parts == EVERY_FAMILY)
    assert SAME_ANSWER not in str(verdict.message)


@pytest.mark.parametrize(
    ("source", "parts", "requirement"),
    [
        (SOLUTION + "def is_even(n): return True", {"total", "power"}, ""),
        (SOLUTION + "def total(n): return 0", {"power", "even", "odd"}, ""),
        (SOLUTION.replace("return n and", "return n % 20 and"), {"power", "even", "odd"}, ""),
        (SOLUTION.replace("power", "other"), {"total", "even", "odd"}, "function"),
        ("1 / 0\n" + SOLUTION + "raise ValueError", {"total", "power", "even", "odd"}, ""),
        ("", set(), "function"),
    ],
    ids=["always-true", "always-0", "hidden", "missing", "top-level-raises", "empty"],
)
def test_a_fault_in_one_function_costs_only_its_parts(source, parts, requirement):
    verdict = check_against(FUNCTIONS, source)
    assert (passed(verdict), verdict.requirement) == (parts, requirement)
    assert parts <= right_on_every_case(FUNCTIONS, source)
    assert (verdict.verdict == "pass") == (len(parts) == 4)


def test_a_part_that_is_lost_to_a_requirement_is_explained_beside_another_fault():
    source = SOLUTION + "def total(n): return sum(range(n + 1))\ndef power(n): return n"
    verdict = check_against(replace(FUNCTIONS, require=("recursion",)), source)
    assert (verdict.fault, passed(verdict)) == ("wrong-answer", {"even", "odd"})
    assert "`total` does not call itself" in str(verdict.message)


@pytest.mark.parametrize(
    ("exercise", "source", "requirement"),
    [
        (replace(MAZES, language="java"), RIGHT, "language"),
        (FUNCTIONS, SOLUTION + "def power(n): return 2**n", "recursion"),
        (FUNCTIONS, SOLUTION + "def power(n):\n for _ in 'a': return 2**n", "no-loops"),
        (MAZES, RIGHT.replace("in MOVES", "in MOVES[::-1]"), "order"),
    ],
    ids=["language", "recursion", "no-loops", "order"],
)
def test_a_verdict_names_the_requirement_that_is_not_met(exercise, source, requirement):
    require = () if requirement == "language" else (requirement,)
    verdict = check_against(replace(exercise, require=require), source)
    assert (verdict.fault, verdict.requirement) == ("requirement", requirement)
    assert not verdict.parts or not all(part.passed for part in verdict.parts)


@pytest.mark.parametrize("source", ['print("Maze solved!")', READING + 'print("Maze solved!")'])
def test_always_saying_solved_is_no_pass_by_a_guess(source):
    verdict = check(source)
    assert verdict.verdict != "pass" and not passed(verdict)


def test_no_part_is_listed_where_no_answer_was_judged():
    verdict = check_against(replace(MAZES, answer=Answer()), RIGHT)
    assert (verdict.verdict, verdict.parts) == ("unknown", ())
