"""Sorting a program's lines of output: copies of the maze, its log, and what may be an answer."""

import re
from collections import defaultdict

from webapp.checking import answer_text
from webapp.checking.exercise import Answer, Kind
from webapp.checking.inputs import rows_of
from webapp.suggesting import words
from webapp.suggesting.plain_runs import PlainRuns, Run

PATH_WORDS = re.compile("path|route|solution|way|路|解", re.I)
SEARCH_WORDS = re.compile("visit|explor|expand|search|travers|current|order|拜訪|走過|搜", re.I)
_LENGTH_WORDS = re.compile("length|distance|cost|steps|moves|長|长|步", re.I)


def without_its_maze(run: Run, source: Answer) -> str:
    """The run's text without the rows of the maze, which say neither yes nor no."""
    return answer_text.without_rows(run.text(source), rows_of(run.spec, run.maze))


def without_pictures(run: Run, source: Answer) -> str:
    """The run's text without its maze, and without the rows of any marked copy of it."""
    lines = without_its_maze(run, source).splitlines()
    rows = [
        line
        for line in run.text(source).splitlines()
        if len("".join(line.split())) == run.maze.cols and not words.has_words(line)
    ]
    drawn = set(rows) if len(rows) >= run.maze.rows else set()
    return "\n".join(line for line in lines if line not in drawn)


def unread_lines(answer: Answer, runs: PlainRuns) -> list[str]:
    """Lines that come only with a path, and that may be an answer which this reading leaves out."""
    usual = {shape(line) for run in runs.sealed for line in run.text(answer).splitlines()}
    lines = [line.strip() for run in runs.corridors[:1] for line in run.text(answer).splitlines()]
    reads_a_number = answer.kind in (Kind.COUNT, Kind.LENGTH)

    def may_be_an_answer(line: str) -> bool:
        numbers = answer_text.numbers_in(line)
        if SEARCH_WORDS.search(line) or (reads_a_number and len(numbers) == 1) or line == "1":
            return False
        has_steps = any(len(steps) > 1 for steps in answer_text.paths_in(line))
        is_data = not words.has_words(line) and not re.fullmatch(r"([-=*_#~])\1{13,}", line)
        return (
            has_steps
            or is_data
            or bool(numbers and not reads_a_number and _LENGTH_WORDS.search(line))
        )

    new = [line for line in lines if line and shape(line) not in usual and may_be_an_answer(line)]
    return new or _lines_of_the_route(answer, runs)


def _lines_of_the_route(answer: Answer, runs: PlainRuns) -> list[str]:
    """Lines that tell the two corridors apart, and that are missing when there is no path.

    A search's log and a copy of the maze also differ, but they are there without a path too.
    """
    if len(runs.corridors) < 2 or not runs.sealed:
        return []
    if not (maze := runs.sealed[0].maze).floor_around(maze.entrance):
        return []  # The maze is so small that the search makes no move, and so logs none.
    first, second, sealed = (
        without_its_maze(run, answer).splitlines() for run in [*runs.corridors, runs.sealed[0]]
    )
    others, by_shape = set(second), defaultdict[frozenset[str], list[str]](list)
    for line in first:
        if line not in others and not SEARCH_WORDS.search(line):
            by_shape[shape(line)].append(line)
    other_words = set(map(_without_numbers, second))
    for lines in by_shape.values():
        has_steps = any(steps[1:] for steps in answer_text.paths_in("\n".join(lines)))
        differs = has_steps or not other_words.issuperset(map(_without_numbers, lines))
        if differs and set(lines).isdisjoint(sealed):
            return lines
    return []


def shape(line: str) -> frozenset[str]:
    """A line's words and signs, without the numbers that change from maze to maze."""
    return frozenset(re.findall(r"[^\W\d_]{3,}|-?0|\S", _without_numbers(line)))


def _without_numbers(line: str) -> str:
    return re.sub("[0-9]+", "0", line)
