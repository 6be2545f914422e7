"""The replay of a call: its marks, its remark, and recursion that makes no progress."""

from dataclasses import replace

import pytest

from webapp.checking.exercise import Case, Exercise
from webapp.formats.link import Link, verdict_link
from webapp.formats.link_parts import Code
from webapp.maze.maze import LESSON_MAZE
from webapp.programs import suggestion_for, trace_of, verdict_on
from webapp.running.program import File, Program
from webapp.running.runners import allow_compilers
from webapp.web.views.call_box import call_box

allow_compilers()

SUMS = {
    "python": "def f(n):\n    if n == 0:\n        return 0\n    return BODY\n",
    "c": "int f(int n) {\n  if (n == 0) return 0;\n  return BODY;\n}\n",
    "cpp": "int f(int n) {\n  if (n == 0) return 0;\n  return BODY;\n}\n",
    "java": "class A {\n static int f(int n) {\n  if (n == 0) return 0;\n  return BODY;\n }\n}\n",
}
TRIANGLES = {"f(3)": "6", "f(2)": "3", "f(1)": "1", "f(0)": "0"}


def code_of(source, answers=None, language="python", call=""):
    cases = tuple(Case(call=c, expect=e) for c, e in (answers or {}).items())
    exercise = Exercise(language, cases=cases) if cases else None
    return Code(Program(source, language=language), exercise=exercise, call=call)


def replayed(*arguments, **named):
    return trace_of(code_of(*arguments, **named), LESSON_MAZE)


def marks(trace):
    return {each.call: each.is_right for each in trace.details.known.values()}


@pytest.mark.parametrize("language", SUMS)
def test_a_failing_call_opens_at_the_first_wrong_return(language):
    code = code_of(SUMS[language].replace("BODY", "1 + f(n - 1)"), TRIANGLES, language)
    link = verdict_link(code, *verdict_on(code))
    trace = trace_of(link.source, link.maze)
    assert marks(trace) == {"f(0)": True, "f(1)": True, "f(2)": False, "f(3)": False}
    assert str(trace.remark.message) == "`f(2)` returned `2`, but should return `3`."
    assert (link.shown.pane, link.shown.step) == ("tree", trace.remark.at)


@pytest.mark.parametrize("language", SUMS)
def test_a_call_that_repeats_its_caller_makes_no_progress(language):
    code = code_of(SUMS[language].replace("BODY", "n + f(n)"), TRIANGLES, language)
    trace = trace_of(code, LESSON_MAZE)
    assert str(trace.remark.message).startswith("`f(3)` is called again")
    assert trace.remark.at == [at for at, title in trace.details.titles.items() if title][1]
    assert str(verdict_on(code)[0].message) == str(trace.remark.message)


@pytest.mark.parametrize("stop", ["input()", "exit()", "1 / 0"])
def test_a_program_that_stops_before_its_call_is_not_said_to_make_none(stop):
    code = code_of(f"def f(n):\n    return n\n{stop}\nprint(f(1))")
    guess = suggestion_for(code.program, code.corrections, None)
    assert call_box(code, guess, trace_of(code, LESSON_MAZE)) is None


@pytest.mark.parametrize("language", SUMS)
def test_a_file_of_functions_is_offered_a_call_and_runs_it(language):
    source = SUMS[language].replace("BODY", "n + f(n - 1)")
    code = code_of(source, language=language)
    guess = suggestion_for(code.program, code.corrections, None)
    box = call_box(code, guess, trace := trace_of(code, LESSON_MAZE))
    assert (box.text, box.is_made, guess.error, trace.remark) == ("f(5)", False, None, None)
    trace = replayed(source, language=language, call=box.text)
    assert "15" in trace.details.results.values()
    assert not trace.remark
    for bad in "g(5)", "f(5", "f(1, 2)":
        message = replayed(source, language=language, call=bad).remark.message
        assert str(message).startswith(f"We cannot run `{bad}`.")


@pytest.mark.parametrize(
    ("language", "name", "right", "wrong", "call"),
    [
        (
            "python",
            "s.py",
            "def s(xs):\n    return xs[0] + s(xs[1:]) if xs else 0\n",
            ("else 0", "else 1"),
            "s([4, 5])",
        ),
        (
            "java",
            "A.java",
            "class A {\n static int s(int[] a, int i) {\n  if (i == a.length) return 0;\n"
            "  return a[i] + s(a, i + 1);\n }\n}\n",
            ("return 0", "return 1"),
            "s(new int[] {4, 5}, 0)",
        ),
    ],
)
def test_the_solutions_own_calls_are_marked_too(language, name, right, wrong, call):
    exercise = Exercise(language, (File(name, right),), cases=(Case(call=call),))
    code = Code(Program(right.replace(*wrong), language=language), exercise=exercise)
    link = verdict_link(code, *verdict_on(code))
    assert link.shown.step == trace_of(link.source, link.maze).remark.at
    trace = trace_of(replace(link.source, case=None, call=call), link.maze)
    assert list(marks(trace).values()) == [False] * 3
    assert str(trace.remark.message).endswith("returned `1`, but should return `0`.")


def test_a_call_is_kept_in_the_link():
    link = Link(source=code_of("def f(s): pass", call='f("a & $b")'))
    assert Link.parse(link.params()).source.call == 'f("a & $b")'


def test_lists_of_words_are_matched_by_their_values():
    source = (
        "def subsets(items):\n    if not items:\n        return []\n"
        "    rest = subsets(items[1:])\n    return rest + [[items[0]] + r for r in rest]\n"
    )
    trace = replayed(source, {'subsets(["a"])': "[[], ['a']]", "subsets([])": "[[]]"})
    assert marks(trace) == {'subsets(["a"])': False, "subsets([])": False}
    assert str(trace.remark.message) == "`subsets([])` returned `[]`, but should return `[[]]`."


@pytest.mark.parametrize(
    ("language", "source", "calls"),
    [
        (
            "java",
            'class A {\n static String r(String s) {\n  if (s.isEmpty()) return "x";\n'
            "  return r(s.substring(1)) + s.charAt(0);\n }\n}",
            {'A.r("a")': '"a"', 'A.r("")': '""'},
        ),
        (
            "cpp",
            "#include <vector>\nint s(std::vector<int> v, int i) {\n  if (i == 2) return 1;\n"
            "  return v[i] + s(v, i + 1);\n}",
            {"s({4, 5}, 1)": "5", "s({4, 5}, 2)": "0"},
        ),
        (
            "c",
            "int s(int *v, int i) {\n  if (i == 2) return 1;\n  return v[i] + s(v, i + 1);\n}",
            {"s({4, 5}, 1)": "5", "s({4, 5}, 2)": "0"},
        ),
    ],
)
def test_strings_and_arrays_are_matched_in_compiled_languages(language, source, calls):
    assert marks(replayed(source, calls, language)) == dict.fromkeys(calls, False)


def test_two_functions_that_call_each_other_can_make_no_progress():
    source = "def f(xs):\n    return g(xs[:])\ndef g(xs):\n    n = len(xs)\n    return f(xs[:n])"
    assert "`f(['a'])` is called again" in str(replayed(source, call="f(['a'])").remark.message)


def test_a_forgotten_return_is_the_first_wrong_call():
    source = "def f(n):\n    if n == 0:\n        return 0\n    n + f(n - 1)\n"
    message = str(replayed(source, TRIANGLES).remark.message)
    assert message.startswith("`f(1)` returned `None`, but should return `1`.")


@pytest.mark.parametrize(
    ("source", "answers"),
    [
        ("def f(n):\n    return list(range(999))", {"f(1)": "[]"}),
        ("def f(n):\n    print(n)", {"f(1)": "2"}),
        ("def f(n):\n    pass", {"f(1)": "2"}),
        ("def f(n):\n    def f(n):\n        return 7\n    return f(n)", {"f(1)": "2"}),
    ],
)
def test_a_call_that_is_not_surely_known_has_no_mark(source, answers):
    assert marks(replayed(source, answers)) == {}


def test_a_wrong_list_of_lists_is_quoted_whole():
    trace = replayed("def f(n):\n    return [[1, 2], [3, 4]]", {"f(1)": "[]"})
    assert str(trace.remark.message).startswith("`f(1)` returned `[[1, 2], [3, 4]]`, but should")


def test_an_inner_call_that_leans_on_a_global_is_not_called_wrong():
    source = (
        "total = 0\ndef f(n):\n    global total\n    total += n\n"
        "    return f(n - 1) if n else total\n"
    )
    trace = replayed(source, TRIANGLES)
    assert (marks(trace), trace.remark) == ({"f(3)": True}, None)


@pytest.mark.parametrize(
    "source",
    [
        "def f(n):\n    return f(n + 1)",
        "k = 0\ndef f(n):\n    global k\n    k += 1\n    return k > 5000 or f(n)",
        "_k = 0\ndef f(n):\n    global _k\n    _k += 1\n    return _k > 5000 or f(n)",
        "def f(n):\n    f.k += 1\n    return f.k > 5000 or f(n)\nf.k = 0",
        "big = [0] * 5000\ndef f(n):\n    big.pop()\n    return big and f(n)",
        "import random\ndef f(n):\n    return random.random() < 1e-9 or f(n)",
        "def f(n):\n    print(n)\n    f(n)",
        "def f(n, *rest):\n    f(n, 0, *rest)",
        "def f(n, *, _k=0):\n    f(n, _k=_k + 1)",
        "def f(n):\n    g('a' * 3000)\ndef g(s):\n    return s and g(s[:-1])",
    ],
)
def test_recursion_in_which_something_changes_is_not_said_to_make_no_progress(source):
    trace = replayed(source, call="f(1)")
    assert trace.remark.cause in ("overflow", "steps", "fuel")
    assert not trace.details.stuck


@pytest.mark.parametrize(
    "source",
    [
        "int a[900000];\nint g(int *p) {\n  return *p ? 1 : 1 + g(p + 1);\n}\n"
        "int f(int n) { return g(a); }",
        "int f(int n) {\n  static int k;\n  k++;\n  return k > 900000 ? 0 : 1 + f(n);\n}",
    ],
)
def test_a_moving_pointer_or_a_static_counter_is_progress(source):
    trace = replayed(source, language="c", call="f(1)")
    assert trace.remark.cause in ("overflow", "steps", "fuel")
