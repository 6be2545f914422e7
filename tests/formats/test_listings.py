"""The listings are true: each is run, and its moves are compared with the trace."""

import re
import subprocess
import sys

import pytest

from tests.support.mazes import DEEPEST, DEEPEST_ORDER, TRAP, drawn
from webapp.core.maze import DIRECTION_NAMES, LESSON_MAZE, neighbour
from webapp.core.replay import Replay
from webapp.core.rules import ALL_PATHS, CLASSIC, NO_MARK, REMEMBER
from webapp.core.solver import allow_deep_recursion, solve
from webapp.core.timeline import Timeline
from webapp.formats.listings import PROGRAM_FILES, listing, lit_roles, program

LOOPS = drawn("..#.. .S..# ..#.. #...E")
CASES = [
    (LESSON_MAZE, CLASSIC, "RDLU"),
    (LOOPS, CLASSIC, "ULRD"),
    (LOOPS, REMEMBER, "LUDR"),
    (drawn("S..#E ...#."), CLASSIC, "DRUL"),
    (LOOPS, ALL_PATHS, "URDL"),
    (LESSON_MAZE, NO_MARK, "RDLU"),
    (drawn("S.. ..E"), NO_MARK, "DRLU"),
]
cases = pytest.mark.parametrize(("maze", "rule", "order"), CASES)
languages = pytest.mark.parametrize("code", PROGRAM_FILES)

# What is added to each program's own bookkeeping, so that it prints its moves.
PROBES = {
    "python": {
        "    path.append((r, c))": "; print('visit', r, c)",
        "    path.pop()": "; print('backtrack', r, c)",
    },
    "c": {
        "path_rows[depth] = r;": 'printf("visit %d %d\\n", r, c);',
        "depth--;": 'printf("backtrack %d %d\\n", r, c);',
    },
    "java": {
        'c + ")";': 'System.out.println("visit " + r + " " + c);',
        "depth--;": 'System.out.println("backtrack " + r + " " + c);',
    },
}


def run(code, source, folder):
    file = folder / PROGRAM_FILES[code]
    file.write_text(source)
    if code == "c":
        subprocess.run(["cc", "-Wall", "-Werror", file, "-o", folder / "maze"], check=True)
    command = {"python": [sys.executable, file], "c": [folder / "maze"], "java": ["java", file]}
    return subprocess.run(command[code], check=True, capture_output=True, text=True).stdout


def moves_of(trace):
    return [f"{kind} {r} {c}" for kind, r, c in trace.events() if kind in ("visit", "backtrack")]


def answer_of(trace):
    answers = {"found": "Path: " + " ".join(map(str, trace.path)), "no-path": "No path"}
    return answers.get(trace.outcome, "Stack overflow")


@languages
@cases
def test_a_program_holds_the_listing_and_makes_the_traces_moves(code, maze, rule, order, tmp_path):
    trace = solve(maze, rule, order)
    source = program(code, trace)
    lines = iter(map(str.strip, source.splitlines()))
    assert all(line.code.strip() in lines for line in listing(code, rule, order))
    for anchor, probe in PROBES[code].items():
        assert source.count(anchor) == 1
        source = source.replace(anchor, anchor + probe)
    output = run(code, source, tmp_path).splitlines()
    assert [line for line in output if line[0].islower()] == moves_of(trace)
    answers = [line for line in output if line[0].isupper()]
    assert answers[0] == answer_of(trace)
    assert rule.stops_at_exit or answers[-1] == f"Paths found: {len(trace.arrivals)}"


@languages
@pytest.mark.parametrize(("maze", "order"), [(TRAP, "RDLU"), (DEEPEST, DEEPEST_ORDER)])
def test_programs_for_the_hardest_mazes_print_the_same_path(code, maze, order, tmp_path):
    trace = solve(maze, order=order)
    assert run(code, program(code, trace), tmp_path).strip() == answer_of(trace)


@cases
def test_the_pseudocode_read_word_for_word_makes_the_traces_moves(maze, rule, order):
    source = "def " + "\n".join(line.code for line in listing("pseudocode", rule, order))
    words = {
        r"(\w*mark) \(": r"\1(",
        r"\(r, c\) is the exit": "(r, c) == maze.exit",
        "otherwise": "else",
    }
    words |= {"count this path": "pass", "true": "True", "false": "False"}
    words |= {
        f"{name} is open": f"is_open((r, c), '{way}')" for way, name in DIRECTION_NAMES.items()
    }
    for pattern, python in words.items():
        source = re.sub(pattern, python, source)
    marked, moves = set(), []
    names = {
        "maze": maze,
        "mark": lambda *cell: marked.add(cell),
        "unmark": lambda *cell: marked.remove(cell),
        "is_open": lambda *way: maze.is_floor(neighbour(*way)) and neighbour(*way) not in marked,
    }
    exec(source, names)
    visit = names["visit"]

    def watched(r, c):
        if len(moves) == 1000 and rule is NO_MARK:
            return True
        moves.append(f"visit {r} {c}")
        return visit(r, c) or moves.append(f"backtrack {r} {c}")

    allow_deep_recursion()
    names["visit"] = watched
    watched(*maze.entrance)
    assert moves == moves_of(solve(maze, rule, order))


@pytest.mark.parametrize(("maze", "rule", "order"), CASES[:5])
def test_the_lit_lines_are_the_ones_that_python_runs(maze, rule, order):
    lines, ran = listing("python", rule, order), []
    grid = [[2 * wall for wall in row] for row in maze.wall_rows()]
    names = {"maze": grid, "EXIT": maze.exit, "count_path": lambda: None}
    names["is_open"] = lambda r, c: maze.holds((r, c)) and grid[r][c] == 0
    exec("\n".join(line.code for line in lines), names)

    def tracer(frame, event, _):
        if frame.f_code.co_name == "visit" and event in ("call", "line"):
            ran.append(lines[frame.f_lineno - 1].role)
        return tracer

    previous = sys.gettrace()
    sys.settrace(tracer)
    try:
        names["visit"](*maze.entrance)
    finally:
        sys.settrace(previous)
    timeline = Timeline(Replay(solve(maze, rule, order)), by_line=True)
    steps = [timeline.at(step) for step in range(timeline.last + 1)]
    lit = [role for now in steps if now.action != "return" for role in lit_roles(timeline, now)]
    assert [role for role in lit if role in dict(lines)] == ran
