"""Taking printed text apart: its lines, and the cells, directions and numbers in them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from webapp.maze.directions import Cell
from webapp.sources.programs.experiments import shape_of
from webapp.sources.programs.records import COLOURS
from webapp.sources.programs.walks import MAX_PRINTED, Walk
from webapp.teaching.judging.claims import Steps

_NUMBER = r"(?:[a-z]{1,6} ?[=:] ?)?(-?[0-9]{1,4})"
_BRACKETED = re.compile(rf"[(\[{{<] *{_NUMBER}(?:\] ?\[|[ ,;，]+){_NUMBER} *[)\]}}>]", re.I)
_BARE = re.compile(r"(?<![0-9,.])([0-9]{1,3}), ?([0-9]{1,3})(?![0-9,.])")
_ALONE = re.compile(r"^\D*?\b([0-9]{1,3})[ \t]+([0-9]{1,3})\s*$")
_WAYS = {
    way: names.split()
    for way, names in {
        "U": "up north n u ↑ 上 北",
        "D": "down south s d ↓ 下 南",
        "L": "left west w l ← 左 西",
        "R": "right east e r → 右 東",
    }.items()
}
_WAY_OF = {name: way for way, names in _WAYS.items() for name in names}
_DIRECTIONS = re.compile(
    r"(?<![A-Za-z])(?:(?i:up|down|left|right|north|south|east|west)|[UDLR]+|[NSEW]+|[udlr]+)"
    r"(?![A-Za-z])|[↑↓←→上下左右]"
)


class Listing(NamedTuple):
    """A row of cells or of directions, in one line or in one to a line."""

    steps: Steps
    label: str
    """The words of its line and of the line above."""
    is_one_line: bool


def lines_of(walk: Walk) -> list[str] | None:
    """None if it did not get to print all that it would, or printed more than is kept."""
    is_whole = not walk.was_stopped and len(walk.printed) < MAX_PRINTED
    return _lines(walk.printed) if is_whole else None


@lru_cache(maxsize=16)
def _lines(printed: str) -> list[str]:
    return COLOURS.sub("", printed).splitlines()


@lru_cache(maxsize=16)
def listings_in(printed: str) -> dict[tuple[str, str], list[Listing]]:
    """By their kind, and by the words that stand in their lines."""
    found: dict[tuple[str, str], list[Listing]] = defaultdict(list)
    growing: dict[tuple[str, str], list[object]] = {}
    above = ""
    for line in filter(str.strip, _lines(printed)):
        grown, growing = growing, {}
        for kind, rows, rest in _rows_in(line):
            key = kind, shape_of(rest)
            label = f"{above} {key[1]}".strip()
            if len(rows) == 1 == len(rows[0]):
                if key not in grown or (kind == "cells" and rows[0][0] == grown[key][0]):
                    grown[key] = []
                    found[key].append(Listing(grown[key], label, False))  # type: ignore[arg-type]
                growing[key] = grown[key]
                growing[key].append(rows[0][0])
            else:
                found[key] += [Listing(row, label, True) for row in rows]
        above = shape_of(line)
    return found


def _rows_in(line: str) -> Iterator[tuple[str, list[Steps], str]]:
    """A line may hold several paths: lists in a list, or several words such as DDR."""
    parts = re.sub(r"([)\]'])\] *,? *\[([(\['])", "\\1\n\\2", line).split("\n")
    for pattern in _BRACKETED, _BARE, _ALONE:
        cells: list[Steps] = [found for part in parts if (found := _cells(pattern, part))]
        if cells:
            yield "cells", cells, _DIRECTIONS.sub(" ", pattern.sub(" ", line))
            break
    words = list(filter(None, map(_DIRECTIONS.findall, parts)))
    spelt = [word for each in words for word in each]
    if any(word.lower() not in _WAY_OF for word in spelt):
        words = [list(word) for word in spelt if word.lower() not in _WAY_OF or len(word) == 1]
    if words:
        ways: list[Steps] = [[_WAY_OF[word.lower()] for word in each] for each in words]
        yield "directions", ways, _DIRECTIONS.sub(" ", line)


def _cells(pattern: re.Pattern[str], text: str) -> list[Cell]:
    return [(int(row), int(col)) for row, col in pattern.findall(text)]


@lru_cache(maxsize=16)
def numbers_in(printed: str) -> dict[tuple[str, int], int]:
    """The last whole number in each place of each kind of line that has words, or only it."""
    found: dict[tuple[str, int], int] = {}
    for line in _lines(printed):
        numbers = re.findall(r"(?<![0-9.])-?[0-9]{1,15}(?![0-9]|\.[0-9])", _BRACKETED.sub("", line))
        shape = shape_of(_DIRECTIONS.sub(" ", line))
        if len(numbers) < 4 if shape else line.strip() in numbers:
            found |= {(shape, place): int(number) for place, number in enumerate(numbers)}
    return found
