"""The listings are true: each is run, and its moves are compared with the trace."""

import re
import subprocess
import sys
from collections import deque
from contextlib import suppress
from itertools import groupby

import pytest

from tests.support.mazes import DEEPEST, DEEPEST_ORDER, TRAP, drawn
from webapp.formats.listings import PROGRAM_FILES, listing, program
from webapp.maze.coding import LESSON_CODING, ONE_IS_FLOOR, ONE_IS_WALL, Coding
from webapp.maze.directions import DIRECTION_NAMES, EIGHT_WAYS, neighbour, ways_of
from webapp.maze.maze import LESSON_MAZE
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.sources.rules import ALL_PATHS, CLASSIC, NO_MARK, REMEMBER
from webapp.sources.solvers import SOLVERS, Setup, solve
from webapp.web.views.code import lit_tags

LOOPS = drawn("..#.. .S..# ..#.. #...E")
WALLED = drawn("###### #.S.E# #.##.. ######")
SHORTER_LATER = "...#E ..... S.#.# .#.#."
"""Here A* finds a shorter way to a cell that is already waiting."""
CASES = [
    (LOOPS, CLASSIC, "ULRD", False, LESSON_CODING),
    (WALLED, REMEMBER, "ULDR", True, Coding("+", " ", ".", "-", "O")),
    (drawn("S..#E ...#."), CLASSIC, EIGHT_WAYS, False, ONE_IS_WALL),
    (LOOPS, ALL_PATHS, "DLRU", False, ONE_IS_FLOOR),
    (drawn(SHORTER_LATER), CLASSIC, "RDLU", False, LESSON_CODING),
    (LESSON_MAZE, NO_MARK, "RDLU", False, Coding("牆", "'")),
]


@pytest.fixture(
    params=[(s, case) for s in SOLVERS for case in CASES], ids=lambda x: f"{x[0]} {x[1][1].name}"
)
def case(request):
    solver, (maze, rule, order, border, coding) = request.param
    return Setup(maze, rule, order, SOLVERS[solver], border), coding


def run(code, source, folder):
    file, binary = folder / PROGRAM_FILES[code], folder / "maze"
    file.write_text(source)
    if compiler := {"c": ["cc"], "cpp": ["c++", "-std=c++17"]}.get(code):
        subprocess.run([*compiler, "-Wall", "-Werror", file, "-o", binary], check=True)
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", file]
    command = {"python": [sys.executable, file], "java": java}.get(code, [binary])
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def with_prints(code, source, setup, coding):
    """The program, printing each of its moves."""

    def say(kind, row="r", col="c"):
        if code == "java":
            return f'System.out.println("{kind} " + {row} + " " + {col});'
        python = f"print('{kind}', {row}, {col});"
        return python if code == "python" else f'printf("{kind} %d %d\\n", {row}, {col});'

    lines = listing(code, setup, coding)
    if setup.solver.follows_rules:
        source = re.sub(
            r"(?m)^ *enter\(r, c\);?$", lambda m: m[0].rstrip(";") + ";" + say("visit"), source
        )
        source = re.sub(
            r"(?m)(?<= )leave\(r, c\);?$", lambda m: leaving(code, say("backtrack")), source
        )
    else:
        neighbours = ("r+dr", "c+dc") if code == "python" else ("a", "b")
        for tag, probe in (
            ("first", say("add")),
            ("take", say("visit")),
            ("add", say("add", *neighbours)),
        ):
            line = [each.code.strip() for each in lines if tag in each.tags][-1]
            head, _, tail = source.rpartition(f" {line}\n")
            source = f"{head} {line.rstrip(';')};{probe}\n{tail}"
    for line in (each.code.strip() for each in lines if "reject" in "".join(each.tags)):
        test, back = line.split(" return")
        sent_back = f"{say('reject')} return{back}"
        source = source.replace(
            line, f"{test} " + (sent_back if code == "python" else f"{{ {sent_back} }}")
        )
    return source


def leaving(code, probe):
    return f"leave(r, c); {probe}" if code == "python" else f"{{ leave(r, c); {probe} }}"


def moves_of(trace):
    return [
        f"{kind} {r} {c}" for kind, r, c in trace.listed() if kind not in ("return", "overflow")
    ]


def answer_of(trace):
    answers = {"found": "Path: " + " ".join(map(str, trace.path)), "no-path": "No path"}
    return answers.get(trace.outcome, "Stack overflow")


@pytest.mark.parametrize("code", PROGRAM_FILES)
def test_a_program_holds_the_listing_and_makes_the_traces_moves(code, case, tmp_path):
    setup, coding = case
    trace, source = solve(setup), program(code, setup, coding)
    lines = iter(map(str.strip, source.splitlines()))
    shown = [line.code.strip() for line in listing(code, setup, coding)]
    assert all(line in lines for line in shown if not line.startswith(("#", "//")))
    output = run(code, with_prints(code, source, setup, coding), tmp_path).splitlines()
    assert [line for line in output if line[0].islower()] == moves_of(trace)
    answers = [line for line in output if line[0].isupper()]
    assert answers[0] == answer_of(trace)
    assert not trace.counts_paths or answers[-1] == f"Paths found: {len(trace.arrivals)}"


@pytest.mark.parametrize("code", PROGRAM_FILES)
@pytest.mark.parametrize("setup", [Setup(TRAP), Setup(DEEPEST, order=DEEPEST_ORDER)])
def test_programs_for_the_hardest_mazes_print_the_same_path(code, setup, tmp_path):
    trace = solve(setup)
    source = program(code, setup, complete=trace.complete)
    assert run(code, source, tmp_path).strip() == answer_of(trace)


WORDS = {
    r"^(moves|score): .*": "",
    r"^(visit|solve)\(": r"def \1(",
    r"mark \(r, c\), and add it": "add(r, c)",
    r"mark that cell, and add it .*": "add(*ahead, count=moves[r, c] + 1)",
    r"a cell is waiting": "held",
    r"take the cell with the lowest score .*": "r, c = say('visit', *take_lowest())",
    r"for each move to an open cell, .*": "for ahead in open_or_nearer((r, c)):",
    r"(\w*mark|push) \(": r"\1(",
    r"pop \(r, c, d\)": "r, c, d = held.pop()",
    r"take the newest cell as .*": "r, c = say('visit', *held.pop())",
    r"take the oldest cell as .*": "r, c = say('visit', *held.popleft())",
    r"the (stack|queue) is not empty": "held",
    r"for each move that .*": "for ahead in filter(is_open, (neighbour((r, c), w) for w in ways)):",
    r"move d exists and is not open": "d < len(ways) and not is_open(neighbour((r, c), ways[d]))",
    r"no move is left:": "d == len(ways): say('backtrack', r, c);",
    r"change \(r, c\) by move d": "r, c = neighbour((r, c), ways[d])",
    r"\(r, c\) is the exit": "(r, c) in exits",
    r"\(r, c\) is outside": "not maze.holds((r, c)) and say('reject', r, c)",
    r"\(r, c\) is a wall": "not maze.is_floor((r, c)) and say('reject', r, c)",
    r"\(r, c\) is marked": "(r, c) in marked and say('reject', r, c)",
    r"count this path, and skip every move": "d = len(ways)",
    r"count this path|do nothing": "pass",
    r"follow its parents back": "return True",
    "otherwise": "else",
    "true": "True",
    "false": "False",
    **{
        f"if {n} is open": f"if is_open(neighbour((r, c), '{w}'))"
        for w, n in DIRECTION_NAMES.items()
    },
}


def test_the_pseudocode_read_word_for_word_makes_the_traces_moves(case):
    setup, _ = case
    source = "\n".join(line.code for line in listing("pseudocode", setup))
    for pattern, python in WORDS.items():
        source = re.sub(pattern, python, source, flags=re.MULTILINE)
    maze, expected, marked, moves, held = setup.maze, moves_of(solve(setup)), set(), [], deque()

    def say(kind, r, c):
        if (
            kind == "visit"
            and sum(move[0] == "v" for move in moves) == setup.rule_in_force.max_depth
        ):
            raise OverflowError
        moves.append(f"{kind} {r} {c}")
        return r, c

    def is_open(cell):
        return maze.is_floor(cell) and cell not in marked

    def add(*cell, count=0):
        marked.add(cell)
        counts[cell] = count
        held.append(say("add", *cell))

    def score(cell):
        (r, c), (down, across) = cell, (abs(a - b) for a, b in zip(cell, maze.exit, strict=True))
        guess = max(down, across) if "," in setup.order else down + across
        guess = min(r, c, maze.rows - 1 - r, maze.cols - 1 - c) if setup.border else guess
        return counts[cell] + guess, guess, cell

    def take_lowest():
        lowest = min(held, key=score)
        while lowest in held:
            held.remove(lowest)
        return lowest

    def open_or_nearer(here):
        for cell in (neighbour(here, way) for way in ways_of(setup.order)):
            if is_open(cell) or (cell in held and counts[here] + 1 < counts[cell]):
                yield cell

    counts = {}
    names = {
        **{"maze": maze, "exits": maze.exits(setup.border), "marked": marked, "held": held},
        **{"say": say, "is_open": is_open, "neighbour": neighbour, "ways": ways_of(setup.order)},
        "mark": lambda *cell: marked.add(cell),
        "unmark": lambda *cell: marked.discard(cell),
        "push": lambda r, c, d: (d or say("visit", r, c), held.append((r, c, d))),
        **{
            "add": add,
            "moves": counts,
            "take_lowest": take_lowest,
            "open_or_nearer": open_or_nearer,
        },
    }
    exec(source, names)
    visit = names.get("visit")

    def watched(r, c):
        if not is_open((r, c)):
            return visit(r, c)
        say("visit", r, c)
        return visit(r, c) or not say("backtrack", r, c)

    names["visit"] = watched
    with suppress(OverflowError):
        names.get("solve", watched)(*maze.entrance)
    assert moves == expected


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=list(SOLVERS))
@pytest.mark.parametrize("rule", [CLASSIC, REMEMBER, ALL_PATHS])
def test_the_lit_lines_are_ones_that_python_runs_and_in_that_order(solver, rule):
    setup = Setup(LOOPS, rule, "ULRD", solver)
    lines, ran = listing("python", setup), []
    grid = [[2 * wall for wall in row] for row in LOOPS.wall_rows()]
    names = {"maze": grid, "EXIT": LOOPS.exit, "deque": deque, "parent": {}}
    names |= dict.fromkeys(["count_path", "follow_parents"], lambda *_: True)
    names["is_inside"] = lambda r, c: LOOPS.holds((r, c))
    names["is_open"] = lambda r, c: LOOPS.holds((r, c)) and grid[r][c] == 0
    exec(compile("\n".join(line.code for line in lines), "listing", "exec"), names)

    def tracer(frame, event, _):
        if frame.f_code.co_filename == "listing" and event in ("call", "line"):
            ran.append(frame.f_lineno - 1)
        return tracer

    previous = sys.gettrace()
    sys.settrace(tracer)
    try:
        names.get("solve", names.get("visit"))(*LOOPS.entrance)
    finally:
        sys.settrace(previous)
    timeline, lit = Timeline(Replay(solve(setup)), by_line=True), []
    for now in map(timeline.at, range(1, timeline.last + 1)):
        current, ended = lit_tags(timeline, now)
        numbers = [n for n, line in enumerate(lines) if (ended or current) & set(line.tags)]
        assert numbers or (rule is ALL_PATHS and now.action == "backtrack")
        lit += numbers * (now.action != "return")
    remaining = iter(ran)
    assert all(number in remaining for number, _ in groupby(lit))
    assert solver.name != "look-first" or lit == [n for n in ran if lines[n].tags]
