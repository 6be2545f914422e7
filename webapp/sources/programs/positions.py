"""Finding the mouse: the two integers that change by one step from call to call."""

import re
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from webapp.maze.directions import Cell
from webapp.sources.programs.records import Record
from webapp.sources.programs.understanding import Position

_MAX_INTEGERS = 12
_USUAL_NAMES = re.compile(r"(\S*?)(?:r \1c|row \1col(?:umn)?|x \1y|y \1x|i \1j|\[0\] \1\[1\])")


class Probe(NamedTuple):
    parent: int
    values: dict[str, int]


def find_positions(records: list[Record]) -> list[Position]:
    """The likeliest first. Recursion is likelier than a loop."""
    probes: dict[str, list[Probe]] = defaultdict(list)
    for record in records[:3000]:
        if record[0] == "probe" and len(probes[record.text(1)]) < 60:
            places = range(3, min(len(record), 3 + 2 * _MAX_INTEGERS), 2)
            values = {record.text(at): record.number(at + 1) for at in places}
            probes[record.text(1)].append(Probe(record.number(2), values))
    ranked = []
    for number, (function, calls) in enumerate(list(probes.items())[:40]):
        names, is_loop = list(calls[0].values), function.startswith("loop ")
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


def _call_steps(cells: list[Cell], calls: list[Probe]) -> list[Cell]:
    pairs = zip(cells, calls, strict=True)
    return [
        _apart(cell, cells[call.parent]) for cell, call in pairs if 0 <= call.parent < len(cells)
    ]


def _loop_steps(cells: list[Cell]) -> list[Cell]:
    """From each new cell to the nearest that was taken before it."""
    new = list(dict.fromkeys(cells))
    apart = ([_apart(new[n], old) for old in new[:n]] for n in range(1, len(new)))
    return [min(steps, key=lambda step: (max(step), sum(step))) for steps in apart]


def _apart(one: Cell, other: Cell) -> Cell:
    return abs(one[0] - other[0]), abs(one[1] - other[1])
