"""Finding the mouse: the two integers that change by one step from call to call."""

import re
from collections import defaultdict
from itertools import combinations, pairwise
from typing import NamedTuple

from webapp.maze.directions import Cell
from webapp.sources.programs.records import Record
from webapp.sources.programs.understanding import Position

_MAX_INTEGERS = 12
_USUAL_NAMES = re.compile(
    r"(\S*?)(?:r(\S*) \1c\2|row(\S*) \1col(?:umn)?\3|col(?:umn)? \1row|x(\S*) \1y\4|y \1x"
    r"|i \1j|\[0\] \1\[1\])"
)


class Probe(NamedTuple):
    parent: int
    values: dict[str, int]


def find_positions(records: list[Record]) -> list[Position]:
    """The likeliest first. Recursion is likelier than a loop."""
    ranked = []
    for number, (function, calls) in enumerate(_probes(records)):
        # The first call may be one that only looks for the entrance.
        names = max((list(call.values) for call in calls[:2]), key=lambda each: len(each) > 1)
        is_loop = function.startswith("loop ")
        for (first, row), (second, col) in combinations(enumerate(names), 2):
            cells = [(call.values.get(row, 999), call.values.get(col, 999)) for call in calls]
            steps = _loop_steps(cells) if is_loop else _call_steps(cells, calls)
            near = sum(max(step) == 1 for step in steps)
            if steps and near >= 0.7 * len(steps):
                straight = sum(sum(step) == 1 for step in steps) / len(steps)
                # Depth also grows by one, but never shrinks or stays.
                counts_up = any(len({step[axis] for step in steps}) == 1 for axis in (0, 1))
                unusual = not _USUAL_NAMES.fullmatch(f"{row} {col}".lower())
                rank = (
                    is_loop,
                    unusual,
                    counts_up,
                    number,
                    second - first > 1,
                    -round(straight, 1),
                    first,
                )
                ranked.append((rank, Position(function, row, col)))
    return [position for _, position in sorted(ranked)][:4]


def jumps(records: list[Record]) -> bool:
    """Whether what looks like a position moves, but by more than a cell at a time."""
    return any(
        len(calls) > 2 and (function.startswith("loop ") or calls[1].parent >= 0)
        for function, calls in _probes(records)
        if _usual(function, calls[0])
    )


def standing_still(records: list[Record], solvers: list[str]) -> Position | None:
    """The position in the one call of a function that ought to have gone on."""
    for function, calls in _probes(records):
        is_solver = function.startswith("loop ") or function.rpartition(".")[2] in solvers
        if is_solver and len(calls) == 1 and (position := _usual(function, calls[0])):
            return position
    return None


def _usual(function: str, call: Probe) -> Position | None:
    pairs = (
        pair for pair in pairwise(call.values) if _USUAL_NAMES.fullmatch(" ".join(pair).lower())
    )
    return next((Position(function, *pair) for pair in pairs), None)


def _probes(records: list[Record]) -> list[tuple[str, list[Probe]]]:
    probes: dict[str, list[Probe]] = defaultdict(list)
    for record in records[:3000]:
        if record[0] == "probe" and len(probes[record.text(1)]) < 60:
            places = range(3, min(len(record), 3 + 2 * _MAX_INTEGERS), 2)
            values = {record.text(at): record.number(at + 1) for at in places}
            probes[record.text(1)].append(Probe(record.number(2), values))
    return list(probes.items())[:40]


def _call_steps(cells: list[Cell], calls: list[Probe]) -> list[Cell]:
    pairs = zip(cells, calls, strict=True)
    return [
        _apart(cell, cells[call.parent])
        for cell, call in pairs
        if 0 <= call.parent < len(cells) and len(calls[call.parent].values) > 1
    ]


def _loop_steps(cells: list[Cell]) -> list[Cell]:
    """From each new cell to the nearest that was taken before it."""
    new = list(dict.fromkeys(cells))
    apart = ([_apart(new[n], old) for old in new[:n]] for n in range(1, len(new)))
    return [min(steps, key=lambda step: (max(step), sum(step))) for steps in apart]


def _apart(one: Cell, other: Cell) -> Cell:
    return abs(one[0] - other[0]), abs(one[1] - other[1])
