"""What Python's runner reports in each mode, and of a program that it has not run."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.running.endings import Cause, Ending
from webapp.running.events import (
    Called,
    Ended,
    Line,
    Marked,
    Printed,
    Probed,
    Returned,
    Seen,
    Stream,
)
from webapp.running.jobs import BRIEF, MAX_OUTPUT, MAX_VALUE, Call, Job, Mode, Place, Table, Watch
from webapp.running.outcome import interpreted
from webapp.running.program import File, Program
from webapp.running.python.sandbox import Sandbox

FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
DOWN = "def go(r, c):\n    return r == 1 or go(r + 1, c)\n"
LOOP = "todo = [(0, 1), (2, 3)]\nwhile todo:\n    r, c = todo.pop()\n    pass\n"
WATCH = Watch(Place("go"), "r", "c")


def events_of(source, others=(), **job):
    with Sandbox(Program(source, files=others)) as sandbox:
        return sandbox.run(Job(**job))


def outcome(source, others=(), **job):
    return interpreted(events_of(source, others, **job))


def called(source, call, **values):
    return outcome(source, call=Call(call, values), effort=BRIEF)


def survey(source):
    with Sandbox(Program(source)) as sandbox:
        return sandbox.survey()


def moves(found):
    return [([move.at for move in each.moves], each.has_returned) for each in found.searches]


def test_every_search_is_reported():
    found = outcome(DOWN + "go(0, 0)\ngo(1, 5)", watch=WATCH)
    assert moves(found) == [([(0, 0), (1, 0)], True), ([(1, 5)], True)]


def test_a_watched_loop_returns_when_its_module_ends():
    found = outcome(LOOP, watch=Watch(Place("<module>", True), "r", "c"))
    assert moves(found) == [([(2, 3), (0, 1)], True)]


def test_a_run_ends_at_its_last_allowed_step():
    found = outcome(DOWN + "go(-9, 0)", watch=WATCH, max_steps=3)
    assert (len(found.searches[0].moves), found.cause) == (3, Cause.STEPS)


@pytest.mark.parametrize(
    ("source", "recursive"),
    [
        ("import functools\n@functools.cache\n" + FIB + "fib(3)", {"fib"}),
        ("f = lambda n: n and f(n - 1)\nf(2)", {"<lambda>:1"}),
        ("def g(n):\n    yield n\n    if n: yield from g(n - 1)\nlist(g(2))", {"g"}),
        ("def a(n): return n and b(n)\ndef b(n): return a(n - 1)\na(1)", {"a"}),
        ("def f(n): return n and sum(f(k) for k in range(n))\nf(2)", {"f"}),
        ("def g():\n    yield 1\n    yield 2\nlist(zip(g(), g()))", set()),
        (FIB + "fib(1)\nfib(0)", set()),
    ],
)
def test_recursion_is_a_call_while_another_waits(source, recursive):
    found = outcome(source)
    assert found.recursive == recursive and found.entered >= recursive and found.entered


def test_prompts_and_errors_are_kept_apart_from_output():
    source = "import sys\nprint(input('n? '))\nprint('oh', file=sys.stderr)\nsys.exit('bye')"
    events = events_of(source, stdin="7\n")
    found = interpreted(events)
    assert (found.output, found.errors, found.cause) == ("7\n", "oh\nbye\n", Cause.EXIT)
    assert Printed("n? ", Stream.PROMPT) in events


def test_what_was_printed_is_kept_when_the_fuel_runs_out():
    found = outcome("print('a')\nprint('b')\nwhile True: pass", effort=0.01)
    assert (found.output, found.cause) == ("a\nb\n", Cause.FUEL)


def test_output_past_the_limit_is_noted():
    found = outcome(f"print('x' * {MAX_OUTPUT})")
    assert (len(found.output), found.has_note("output")) == (MAX_OUTPUT, True)


@pytest.mark.parametrize(
    ("source", "is_noted"),
    [
        ("x = input()", False),
        ("x = input()\ninput('Press Enter')", False),
        ("x = input()\ntry: x = input()\nexcept EOFError: pass", True),
        ("import sys\nsys.stdin.read()", False),
        ("import sys\nsys.stdin.readline()\nsys.stdin.readline()", True),
    ],
)
def test_reading_past_the_input_is_noted(source, is_noted):
    found = outcome(source, stdin="1")
    assert (found.has_note("input-ended"), found.ending) == (is_noted, None)


def test_values_are_the_first_results_and_the_programs_own_variables():
    source = (
        f"from math import *\nimport os\n{FIB}def none():\n    if 0: return 1\n"
        "def void():\n    camino = [1]\n"
        "_x, huge = fib(4), list(range(10**5))\nfib(2), none(), void()"
    )
    found = outcome(source, values=True)
    assert found.results == {"fib": "3", "none": "None"}
    assert found.variables == {"n": "4", "camino": "[1]", "_x": "3"}
    assert outcome(source).variables == {}


OBJECTS = """
import collections, enum, itertools
class Node:
    def __init__(self, key, next=None): self.key, self.next = key, next
    def __repr__(self): return 1 / 0
def chain(n): return Node(n, chain(n - 1)) if n else None
def ring():
    items = [1]
    items.append(items)
    return items
Way, Point = enum.Enum("Way", "UP"), collections.namedtuple("Point", "r c")
"""


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ("chain(2)", "{key=2, next={key=1, next=None}}"),
        ("chain(0)", None),
        ("{10, 9, -1}, set('cab'), set()", "({-1, 9, 10}, {'a', 'b', 'c'}, set())"),
        ("(k for k in range(3))", "[0, 1, 2]"),
        ("map(str, [1])", "['1']"),
        ("collections.Counter('aa'), collections.deque([1])", "({'a': 2}, [1])"),
        ("Way.UP, Point(1, 2)", "(Way.UP, (1, 2))"),
        ("ring()", "[1, ...]"),
        ("10**5000", "1" + "0" * 5000),
    ],
    ids=lambda each: str(each)[:30],
)
def test_a_value_is_spelled_whole(call, value):
    found = called(OBJECTS, call)
    assert (found.value, found.ending) == (value, None)


@pytest.mark.parametrize("call", ["'x' * 10**6", "itertools.count()", "[[0] * 300] * 300"])
def test_a_value_that_is_cut_says_so(call):
    value = outcome(OBJECTS, call=Call(call)).value
    assert (len(value), value[-1]) == (MAX_VALUE, "…")


def test_a_long_chain_of_objects_is_not_cut():
    assert called(OBJECTS, "chain(500)").value.endswith("{key=1, next=None" + "}" * 500)


def test_plain_values_are_spelled_as_repr_spells_them():
    atoms = st.none() | st.booleans() | st.integers() | st.text("a'\"\\\n\t迷")
    values = st.recursive(
        atoms | st.floats(allow_nan=False, allow_infinity=False),
        lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(atoms, inner),
        max_leaves=12,
    )
    with Sandbox(Program("")) as sandbox:

        @settings(derandomize=True, deadline=None, max_examples=60)
        @given(values)
        def holds(value):
            assert interpreted(sandbox.run(Job(call=Call(repr([value]))))).value == repr([value])

        holds()


@pytest.mark.parametrize(
    "top",
    [
        "print(fib(40))",
        "for n in range(40):\n    print(fib(n))",
        "n = int(input('n? '))\nprint(fib(n))",
        "print('hello')\nexit()",
        "assert fib(2) == 9\n1 / 0",
        "def main():\n    while True: print(fib(9))\nmain()",
        "def other(n): return other(n)\nother(1)",
        "while True:\n    try: n = int(input())\n    except: pass",
        "if __name__ == '__main__':\n    fib = None",
        "import tkinter",
    ],
)
def test_a_students_own_tests_do_not_disturb_a_call(top):
    found = called(FIB + top, "fib($n)", n=6)
    assert (found.value, found.output, found.ending, found.notes) == ("8", "", None, [])
    assert found.entered == found.recursive == {"fib"}


def test_a_students_own_tests_leave_nothing_in_a_cache():
    found = called(f"import functools\n@functools.cache\n{FIB}print(fib(9))", "fib(5)")
    assert (found.value, found.recursive) == ("5", {"fib"})


@pytest.mark.parametrize(
    "source",
    [
        "def make(): return [7]\nT = make()\ndef f(): return T[0]",
        "T = []\ndef fill(): T.append(7)\nfill()\ndef f(): return T[0]",
        "def setup():\n    global T\n    T = 7\nsetup()\ndef f(): return T",
        "def f(): return 6\ndef more(g): return lambda: g() + 1\nf = more(f)",
        "def f(): return f.seven\nf.seven = 7",
        "'''Notes.'''\nfrom __future__ import annotations\nexit()\ndef f(): return 7",
    ],
)
def test_what_a_call_needs_of_the_top_level_is_run(source):
    assert called(source, "f()").value == "7"


def test_rows_become_lists_of_integers_or_of_strings():
    found = called("", "$a, $b", a=(("0", "-1"),), b=(("#", "1"),))
    assert found.value == "([[0, -1]], [['#', '1']])"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("fob(1)", Cause.NO_FUNCTION),
        ("fib(1, 2)", Cause.NO_FUNCTION),
        ("fib(", Cause.NO_FUNCTION),
        ("A().solve()", Cause.NO_FUNCTION),
        ("fib('a')", Cause.EXCEPTION),
        ("sorted(fib(1))", Cause.EXCEPTION),
        ("slip()", Cause.EXCEPTION),
    ],
)
def test_only_a_call_that_does_not_fit_is_no_function(call, cause):
    found = called(FIB + "class A: pass\ndef slip(): return fib()", call)
    assert (found.cause, bool(found.ending.detail)) == (cause, True)


def test_a_call_that_needs_what_failed_to_load_gets_that_failure():
    ending = called("T = 1 / 0\ndef f(): return T", "f()").ending
    assert ending == Ending(Cause.EXCEPTION, 1, "ZeroDivisionError: division by zero")


def test_a_replayed_call_has_the_steps_of_printing_it_after_the_last_line():
    source = '"""Notes."""\nT = [\n  [1],\n  2]\nfor k in T:\n    print(k)\n' + DOWN
    call = "go([0 for _ in T][0], 0)"
    replayed = events_of(source, mode=Mode.RECORD, call=Call(call))
    appended = events_of(f"{source}\nprint({call})", mode=Mode.RECORD)
    one, other = (
        [event for event in events if type(event) in (Line, Called, Returned)]
        for events in (replayed, appended)
    )
    assert one == other and interpreted(replayed).output == "True\n"


def test_a_replay_has_the_marks_of_the_watched_function():
    source = "t = [[0, 0], [0, 0]]\ndef go(r, c):\n    t[r][c] = 2\n    t[r][c] = 0\ngo(1, 0)"
    events = events_of(source, mode=Mode.RECORD, watch=WATCH)
    assert [e for e in events if type(e) is Marked] == [Marked((1, 0), True), Marked((1, 0), False)]


TABLES = "t = [[0, 1], [1, 0]]\nprint(t)\nt = ['#.', '.#']\nprint(t, [(1, 2), (3, 4)])"


def test_a_table_is_replaced_by_its_name():
    assert [each.name for each in survey(TABLES).literals] == ["t", "t#2", "#1"]
    found = outcome(TABLES, table=Table("t#2", (tuple("..#"),)))
    assert found.output == "[[0, 1], [1, 0]]\n['..#'] [(1, 2), (3, 4)]\n"
    assert outcome(TABLES, table=Table("u", ())).ending == Ending(Cause.NO_TABLE, 0, "u")


@pytest.mark.parametrize(
    ("made", "rows", "printed"),
    [
        ("[[0] * 2 for _ in 'ab']", (("1", "0"), ("0", "1")), "[[1, 0], [0, 1]]"),
        ("[[False] * 2 for _ in 'ab']", (("True", "False"),) * 2, str([[True, False]] * 2)),
        ("[['0'] * 2 for _ in 'ab']", (("1", "0"),) * 2, str([["1", "0"]] * 2)),
        ("['.' * 2] * 2", (("#", "."), (".", "#")), "['#.', '.#']"),
        ("[[0] * 2 for _ in 'ab']", (("1",) * 4,), "[[0, 0], [0, 0]]"),
    ],
)
def test_a_computed_table_of_that_size_is_overwritten(made, rows, printed):
    source = f"t = {made}\ndef go(): print(t)\ngo()"
    assert outcome(source, table=Table("t", rows, Place("go"))).output == printed + "\n"


def test_the_jobs_files_are_laid_over_the_programs_own():
    source = "print(*(open(name).read() for name in ('a.txt', 'b.txt', 'c.txt')))"
    own = File("a.txt", "a"), File("b.txt", "b")
    assert outcome(source, own, files={"b.txt": "B"}, missing_file="?").output == "a B ?\n"
    assert outcome(source, own).ending == Ending(Cause.FILES, 1, "c.txt")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise ValueError('no path')", Cause.RAISED),
        ("assert 1 > 2", Cause.RAISED),
        ("assert [][0]", Cause.EXCEPTION),
        ("try: [][0]\nexcept IndexError: raise", Cause.EXCEPTION),
        ("try: import numpy\nexcept ImportError: exit('Install numpy')", Cause.MODULE),
        ("import numpy\ntry: t = numpy.zeros(2)\nexcept Exception: pass\nprint(t)", Cause.MODULE),
        ("import numpy\nprint(numpy.pi - 1)", Cause.MODULE),
        ("import numpy\n[][0]", Cause.EXCEPTION),
    ],
)
def test_an_error_is_put_down_to_its_first_cause(source, cause):
    assert outcome(source).cause is cause


def test_a_probe_gives_the_integers_and_what_is_in_sight():
    events = events_of(f"t, end = ['#.', '. '], (1, 0)\n{DOWN}go(0, 0)\n{LOOP}", mode=Mode.PROBE)
    go, loop = Place("go"), Place("<module>", True)
    assert [event for event in events if type(event) is Probed] == [
        Probed(go, -1, {"r": 0, "c": 0}),
        Probed(go, 0, {"r": 1, "c": 0}),
        Probed(loop, -1, {"r": 2, "c": 3}),
        Probed(loop, -1, {"r": 0, "c": 1}),
    ]
    assert {Seen(go, "t", table=(("#", "."), (".", " "))), Seen(go, "end", (1, 0))} <= {
        event for event in events if type(event) is Seen
    }


def test_only_a_loop_that_changes_nothing_repeats():
    loop = "i = 0\nwhile i < 9:\n    print(i)\n"
    assert events_of(loop, mode=Mode.CYCLE) == [Ended(Ending(Cause.REPEATS, 2))]
    assert events_of(loop + "    i += 1", mode=Mode.CYCLE) == []


def test_a_run_starts_afresh_after_any_other():
    with Sandbox(Program("seen = []\ndef f(n):\n    seen.append(n)\n    return seen")) as sandbox:
        calls = "f(1)", "9**9**9", "f(2)", "f(3)"
        found = [interpreted(sandbox.run(Job(call=Call(each), effort=BRIEF))) for each in calls]
    assert [each.value for each in found] == ["[1]", None, "[2]", "[3]"]


SURVEYED = """import sys
class Solver:
    @staticmethod
    def make(rows, size=1):
        return [k for k in rows]
    def solve(self, t, end):
        def go(r, c):
            if r == 3 and c == 4 or (r, c) == end or t[-1][-1] == 9:
                return len(t[0])
            while t[r][c] != "#":
                go(r, c)
        return go(0, 0)
Solver.make(input())
"""


def test_a_survey_has_the_functions():
    found = survey(SURVEYED)
    assert [
        (f.name, f.owner, [p.name for p in f.parameters], f.line, f.loop_line)
        for f in found.functions
    ] == [
        ("Solver.make", "Solver", ["rows"], 4, 5),
        ("Solver.solve", "Solver", ["t", "end"], 6, 0),
        ("Solver.solve.<locals>.go", "", ["r", "c"], 7, 10),
    ]
    assert [(f.is_static, f.is_called, f.calls_itself) for f in found.functions] == [
        (True, True, False),
        (False, False, False),
        (False, True, True),
    ]


def test_comments_and_docstrings_do_not_change_a_survey():
    def unnumbered(found):
        return replace(found, functions=[f._replace(line=0, loop_line=0) for f in found.functions])

    prose = '        "E"\n        """\n#.#\n.#.\n"""\n        # open(sys.argv[1])\n'
    wordy = SURVEYED.replace("        def go", prose + "        def go")
    assert unnumbered(survey(wordy)) == unnumbered(survey(SURVEYED))


def test_a_program_that_cannot_be_read_has_that_error_in_its_survey_and_its_runs():
    error = survey("x = 1\nif x").error
    assert (error.cause, error.line) == (Cause.SYNTAX, 2)
    assert events_of("x = 1\nif x") == [Ended(error)]
