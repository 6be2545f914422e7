from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.bad_input import ASSIGNMENT
from webapp.formats.lesson_file import (
    assignment_code,
    assignment_text,
    lesson_data,
    lesson_files,
    load_lesson,
    read_assignment,
)
from webapp.messages import InputError


def exported(lesson):
    return read_assignment(assignment_text(assignment_code(lesson)))[0]


@given(
    st.text(min_size=1, max_size=20).filter(lambda text: text == text.strip() and "\r" not in text)
)
def test_any_title_reads_back_the_same(title):
    lesson = replace(read_assignment(ASSIGNMENT)[0], title={"en": title})
    assert exported(lesson) == lesson


@pytest.mark.parametrize("file", lesson_files(None), ids=lambda file: file.stem)
def test_a_lesson_file_is_imported_and_exported_whole(file):
    lesson, _ = read_assignment(file.read_text().replace("\n", "\r\n"))
    assert lesson_data(exported(lesson)) == lesson_data(load_lesson(file))


@pytest.mark.parametrize(
    "line",
    [
        "a = " + "[" * 9000,
        "a = " + "{b=" * 3000,
        "a." * 9000 + "a = 1",
        '"a" . ' * 3000 + "a = 1",
        'a = "x',
        "x = 2",
    ],
    ids=lambda line: line[:8],
)
def test_a_line_that_cannot_be_read_is_named(line):
    with pytest.raises(InputError, match="Line 2 "):
        read_assignment("x = 1\n" + line)


def test_the_widest_maze_is_not_taken_for_a_long_key():
    rows = "X." * 127 + "X\n" + "S" + "." * 253 + "E"
    text = ASSIGNMENT.replace('"S..\\n.#.\\n..E"', f'"""\n{rows}"""')
    assert read_assignment(text)[0].setup.maze.cols == 255
