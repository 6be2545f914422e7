import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.running.program import Program
from webapp.suggesting.hints import Hints, hints_in


def hints(source, language="python"):
    return hints_in(Program(source, language=language))


@pytest.mark.parametrize(
    ("test", "cells", "is_last"),
    [
        ("r == 3 and c == 4", ((3, 4),), False),
        ("(p.x==3) && (p.y==4)", ((3, 4),), False),
        ("at[0] == 3 and at[1] == 4", ((3, 4),), False),
        ("(r, c) == (3, 4)", ((3, 4),), False),
        ("r == c == 7", ((7, 7),), False),
        ("r == len(t) - 1 and c == len(t[0]) - 1", (), True),
        ("r == t.length-2 && c == t[0].size()-2", (), True),
        ("at != (n - 1, m - 1)", (), True),
        ("r == n - 1 or c == m - 1", (), True),
        ("r == 0 or c == 0", (), False),
        ("t[-1][-1] == 9", (), True),
        ("t[r][c] == 0 and seen[r][c] == 0", (), False),
        ("t[r - 1][c] == 0 and go(r, c - 1)", (), False),
    ],
)
def test_a_test_for_one_cell_is_seen_in_any_language(test, cells, is_last):
    for found in hints(f"if {test}: pass"), hints(f"if ({test}) {{}}", "java"):
        assert (found.tested_cells, found.tests_for_the_last_cell) == (cells, is_last)


def test_the_symbols_are_those_outside_the_tables():
    source = "t = [['a', 'b'], ['b', 'a']]\nif t[r][c] in ('.', ' ') or t[r][c] == 9: go('word')"
    assert hints(source).symbols == {".", " ", "9"}


def test_the_names_in_an_equality_are_kept_together():
    assert hints("if (r, c) == self.end: pass").compared_names == ({"r", "c", "self", "end"},)
    assert hints("if t[r][c] != at(c): pass").compared_names == ({"t", "at"},)


def test_a_name_is_no_hint_that_rows_are_measured():
    assert (
        hints("n = len(t[0])").measures_a_row and hints("n = t[0].length;", "java").measures_a_row
    )
    assert not hints("int cols = 4;", "c").measures_a_row


@given(st.text("rc3 =&'\"#/*(),[]-1", max_size=40))
def test_a_comment_hints_at_nothing(text):
    comment = f"input() open(f) sys.argv[1] r == 3 and c == 4 'x' {text}"
    assert hints(f"# {comment}") == hints(f"// {comment}", "c") == Hints()
