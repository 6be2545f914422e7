"""Kinds of program on which a guess once gave a wrong verdict; and what must never change one."""

import json
import re
from pathlib import Path

import pytest

from tests.suggesting.test_answers import SAYS_WHETHER
from tests.support.compiled import SLIPS, compiled
from tests.support.programs import EXPECTED, program
from tests.support.verdicts import check, corrections, guess
from webapp.checking.exercise import Kind
from webapp.cli.folders import handed_in
from webapp.formats.projects import project_of

FOLDER = Path(__file__).parents[1] / "data" / "guessed"
ALLOWED = {
    row["folder"]: row["allowed"]
    for row in map(json.loads, (FOLDER / "expected.jsonl").read_text().splitlines())
}
UNKNOWN = {
    "asks-for-ends": "maze.input",
    "patched-literal": "maze.table",
    "walls-per-room": "maze.wall",
    "path-is-called-camino": "answer.kind",
    "exit-past-the-edge": "maze.ends",
    "short-row": "answer.kind",
}
"""With the fact that is asked for."""


def load(name):
    return project_of(handed_in(FOLDER / name)).program()


@pytest.mark.parametrize("name", ALLOWED)
def test_a_guess_gives_the_true_verdict_or_asks(name):
    verdict = check(load(name))
    expected = ("unknown", UNKNOWN[name]) if name in UNKNOWN else (ALLOWED[name][0], "")
    assert (verdict.verdict, verdict.asks) == expected
    assert verdict.verdict in ALLOWED[name] and not verdict.stated


@pytest.mark.parametrize(
    ("name", "card", "verdict", "fault"),
    [
        ("exit-past-the-edge", corrections({"ends": ((0, 0), (3, 5))}), "fail", "misses-path"),
        ("always-says-solved", corrections({"ends": ((0, 0), (3, 4))}), "fail", "false-path"),
        (
            "path-is-called-camino",
            corrections(answer={"kind": Kind.PATH, "variable": "camino"}),
            "fail",
            "false-path",
        ),
        ("path-is-called-camino", corrections(answer={"function": "go"}), "pass", None),
        ("short-row", corrections(answer={"kind": Kind.YES_NO}), "pass", None),
    ],
)
def test_the_answer_to_the_question_brings_a_verdict(name, card, verdict, fault):
    found = check(load(name), card=card)
    assert (found.verdict, found.fault) == (verdict, fault)


def test_a_program_that_does_not_exit_is_told_so():
    assert any("does not exit" in str(note) for note in check(load("leaves-a-timer")).notes)


def test_rows_and_columns_that_are_mixed_up_fail_on_an_oblong_and_pass_the_other_parts():
    verdict = check(load("square-sample"))
    assert verdict.maze.rows != verdict.maze.cols
    passed = {part.name for part in verdict.parts if part.passed}
    assert "corridor" in passed and not {"wide", "tall"} & passed


def test_what_is_printed_is_the_answer_even_if_the_function_is_right():
    source = program("right/globals.py").replace("if visit(start_i", "if not visit(start_i")
    assert check(source).fault == "misses-path"


def test_a_right_search_that_gives_no_answer_is_not_passed():
    source = load("always-says-solved").source.replace('print("Maze solved!")', "")
    verdict = check(source, card=corrections({"ends": ((0, 0), (3, 4))}))
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


def test_a_loop_that_forgets_to_count_is_endless():
    source = program("right/queue.py") + "i = 0\nwhile i < len(grid):\n    row = grid[i]\n"
    assert (check(source).fault, check(source).line) == ("endless", 22)


def test_a_program_too_slow_for_its_own_maze_is_tried_on_small_ones():
    source = program("right/counts-paths.py")
    source = re.sub("grid = .*", f"grid = {[['.'] * 8 + ['#']] + [['.'] * 9] * 8}", source)
    assert check(source).verdict == "pass"


def test_input_that_runs_out_is_asked_for_and_not_blamed():
    source = (
        "import sys\n" + program("right/queue.py") + "for _ in range(9): int(sys.stdin.readline())"
    )
    assert (check(source).verdict, check(source).asks) == ("unknown", "maze.input")


def renamed(source):
    """Each name that the program defines becomes another, and each line gets a comment."""
    defined = re.findall(r"(?m)\bdef ([a-z]\w+)|^\s*([a-z]\w{3,}) = ", source)
    names = {name for pair in defined for name in pair if name}
    code = re.compile(r'''"""[\s\S]*?"""|"[^"\n]*"|'[^'\n]*'|(?<![.\w])\w+''')
    kept = set(re.findall(r"[.{](\w+)", source))
    others = {name: f"thing{n}" for n, name in enumerate(sorted(names - kept))}
    return "# I did my best: the shortest of all paths\n" + code.sub(
        lambda m: others.get(m[0], m[0]), source
    )


@pytest.mark.parametrize(
    "case", [c for c in EXPECTED if c["verdict"] != "unknown"][::2], ids=lambda c: c["file"]
)
def test_names_and_comments_change_no_verdict(case):
    assert check(renamed(program(case["file"]))).verdict == case["verdict"]


@pytest.mark.parametrize("name", ["mouse.c", "Solution.java"])
def test_names_change_no_verdict_of_a_compiled_program(name):
    for slip, verdict in (("", ""), "pass"), (SLIPS[name], "fail"):
        code = compiled(name, slip)
        source = re.sub(
            r"\b(maze|grid|path|go|hasPath|row|col)\b",
            lambda m: f"x{len(m[0])}{m[0][0]}",
            code.source,
        )
        assert guess(code).mouse.is_sure
        assert check(code._replace(source=source + "// the best\n")).verdict == verdict


def test_an_exit_that_is_reached_by_the_index_minus_one_is_a_fault_with_no_answer_to_read():
    source = """maze = [list(row) for row in ["S.#.", "#...", "..#E"]]
def go(r, c):
    if r >= len(maze) or c >= len(maze[0]) or maze[r][c] in "#*":
        return False
    if maze[r][c] == "E":
        return True
    maze[r][c] = "*"
    return go(r, c + 1) or go(r + 1, c) or go(r, c - 1) or go(r - 1, c)
go(0, 0)
"""
    verdict = check(source)
    assert verdict.fault == "through-wall"
    assert "index -1" in str(verdict.message)


def test_a_program_that_is_wrong_only_on_its_own_maze_fails():
    source = SAYS_WHETHER.replace("[0, 0, 1, 0]]", "[0, 0, 1, 0], [1, 0, 1, 0], [0, 1, 1, 0]]")
    assert check(source + "print(go(0, 0))").verdict == "pass"
    own = re.match("maze = (.*)", source)[1]
    verdict = check(source + f"print(str(maze) != '{own}' and go(0, 0))")
    assert [part.name for part in verdict.parts if not part.passed] == ["own-maze"]
    assert (verdict.fault, verdict.maze) == ("misses-path", guess(source + "go(0, 0)").maze)


def test_a_crash_on_a_programs_own_maze_is_a_fault_though_no_mouse_was_found():
    source = 'maze = ["#####", "S..##", "##..E", "#####"]\nprint(maze[4])'
    verdict = check(source)
    assert (verdict.verdict, verdict.fault, verdict.line) == ("fail", "crash", 2)
