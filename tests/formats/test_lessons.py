import re
from dataclasses import replace

import pytest

from tests.support.mazes import drawn
from webapp.core import edits
from webapp.core.rules import REMEMBER
from webapp.core.solver import solve
from webapp.formats.lesson_file import BUILT_IN, LessonError, load_lessons

LESSONS = load_lessons()
SOLUTIONS = {
    "base-case": lambda x: replace(x, maze=edits.move_exit(x.maze, (1, 1))),
    "dead-end": lambda x: replace(
        x, maze=edits.paint(x.maze, [(0, 2), (0, 3), (0, 4)], wall=False)
    ),
    "why-mark": lambda x: replace(x, maze=edits.paint(x.maze, [(1, 2)], wall=True)),
    "order-matters": lambda x: replace(x, order="DRLU"),
    "explosion": lambda x: replace(x, rule=REMEMBER),
}


def shortfalls(lesson, attempt):
    return list(map(str, lesson.shortfalls(solve(attempt.maze, attempt.rule, attempt.order))))


def test_the_six_lessons_come_in_order():
    assert list(LESSONS) == [*SOLUTIONS, "all-paths"]


@pytest.mark.parametrize("name", LESSONS)
def test_every_cell_and_number_in_a_note_is_a_claim(name):
    """Loading checks each claim against the trace, so this ties the words to the trace."""
    for note in LESSONS[name].notes:
        for text in note.text.values():
            cells = [[int(r), int(c)] for r, c in re.findall(r"\((\d+), (\d+)\)", text)]
            numbers = re.findall(r"\d+(?:,\d{3})*", re.sub(r"\(\d+, \d+\)", "", text))
            said = cells + [int(number.replace(",", "")) for number in numbers]
            assert [fact for fact in said if fact not in note.claims.values()] == []


@pytest.mark.parametrize("name", SOLUTIONS)
def test_each_task_is_unsolved_at_first_and_can_be_solved(name):
    lesson = LESSONS[name]
    assert shortfalls(lesson, lesson)
    assert shortfalls(lesson, SOLUTIONS[name](lesson)) == []


def test_a_task_says_what_is_still_wrong():
    lesson = LESSONS["dead-end"]
    assert shortfalls(lesson, replace(lesson, maze=drawn("S.#E"))) == [
        "Keep the size of the maze.",
        "Backtracks: 2. The goal is at least 10.",
        "The mouse must still reach the exit.",
    ]


def test_the_example_in_the_docs_is_a_lesson_that_a_teacher_can_add(tmp_path):
    docs = (BUILT_IN.parents[1] / "docs" / "lessons.md").read_text()
    (tmp_path / "1-mine.toml").write_text(re.search(r"```toml\n(.*?)```", docs, re.DOTALL)[1])
    assert list(load_lessons(str(tmp_path)))[6:] == ["mine"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("depth = 6", "depth = 5", "step 6 claims depth = 5, but it is 6"),
        ("step = 30", "step = 31", "no step 31"),
        ("title.en", "name.en", "'en' is missing"),
        ('"size"', '"colour"', "must be one of"),
        ("[task]", "[task", "line"),
    ],
)
def test_a_faulty_lesson_is_reported_with_its_file(old, new, cause, tmp_path):
    text = (BUILT_IN / "2-dead-end.toml").read_text()
    (tmp_path / "mine.toml").write_text(text.replace(old, new))
    with pytest.raises(LessonError, match=f"mine.toml.*{cause}"):
        load_lessons(str(tmp_path))
