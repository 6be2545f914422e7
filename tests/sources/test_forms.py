import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mazes import mazes
from webapp.sources.programs.forms import form_of

STYLES = st.tuples(
    st.sampled_from(["", "{r} {c}\n", "{c},{r}\n", "1\n{r}\n{c}\n", "Maze one\n{r} {c}\n\n"]),
    st.sampled_from(["", " ", ",", ", ", "\t"]),
    st.sampled_from(["01", ".#", "OX"]),
    st.sampled_from(["", "\n", "\n\nGood luck\n"]),
)


def rows_of(maze, symbols):
    return [[symbols[wall] for wall in row] for row in maze.wall_rows()]


def written(maze, style):
    top, separator, symbols, bottom = style
    grid = "\n".join(map(separator.join, rows_of(maze, symbols)))
    return top.format(r=maze.rows, c=maze.cols) + grid + bottom


@given(mazes(9), mazes(9), STYLES)
def test_another_maze_is_written_as_the_course_would_write_it(sample, other, style):
    if min(sample.rows, sample.cols, other.rows, other.cols) > 3 and sample.rows != sample.cols:
        ends = sample.entrance, sample.exit
        form = form_of(written(sample, style)).explained(ends)
        assert form.write(rows_of(sample, style[2]), ends) == written(sample, style)
        assert form.can_resize(ends)
        assert form.write(rows_of(other, style[2]), ((0, 0), (1, 1))) == written(other, style)


def test_ends_in_the_heading_follow_the_maze():
    form = form_of("3 4\n1 1\n3 4\n0010\n1000\n1110\n").explained(((0, 0), (2, 3)))
    assert form.names_ends
    assert form.write([list("000"), list("110")], ((0, 1), (1, 2))) == "2 3\n1 2\n2 3\n000\n110\n"


@pytest.mark.parametrize("text", ["0 0  1\n1 0 0\n1 1 0\n", "77\n001\n100\n110\n"])
def test_a_sample_that_cannot_be_written_afresh_is_changed_in_place(text):
    ends = (0, 0), (2, 2)
    form = form_of(text).explained(ends)
    assert not form.can_resize(ends)
    assert form.write([["0"] * 3] * 3, ends) == text.replace("1", "0")


def test_a_line_that_has_lost_its_last_blanks_is_a_row():
    assert ["".join(row) for row in form_of("#####\n#S\u0020#\n# # #\n#  E#\n").rows][1] == "#S # "


@given(st.text("01#. \n,SE5", max_size=60))
def test_any_text_is_a_form_or_none(text):
    form = form_of(text)
    assert not form or form.write(form.rows) == form.text
