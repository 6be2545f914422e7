"""Mazes drawn as rooms joined by - and |, where the strokes are passages and not walls."""

import re
from itertools import pairwise
from textwrap import dedent

from webapp.formats.reading.grid import Grid
from webapp.maze.maze import check_size
from webapp.messages import Message

_ROOMS = re.compile(r" *[^\s|-](?:[ -]++[^\s|-])*+")
_LINKS = re.compile(r"[ |]*")


def grid_of_passages(lines: list[str]) -> Grid | None:
    lines = [line.rstrip() for line in lines]
    drawn = [n for n, line in enumerate(lines) if "|" in line and _LINKS.fullmatch(line)]
    if not drawn or drawn[0] == 0 or any("|" in x and not _LINKS.fullmatch(x) for x in lines):
        return None
    written = [line for line in lines[: drawn[-1] + 2] if line]
    block = dedent("\n".join(written[written.index(lines[drawn[0]]) - 1 :])).split("\n")
    rooms, links = block[::2], block[1::2]
    if len(rooms) == len(links) or not all(map(_ROOMS.fullmatch, rooms)):
        return None
    columns = sorted({at for line in rooms for at, char in enumerate(line) if char not in " -"})
    bars = {at for line in links for at, char in enumerate(line) if char != " "}
    if not bars <= set(columns) or len(columns) < 2 or not all(map(_LINKS.fullmatch, links)):
        return None
    check_size(len(block), 2 * len(columns) - 1)
    spans = [span for a, b in pairwise(columns) for span in ((a, a + 1), (a + 1, b))]
    spans.append((columns[-1], columns[-1] + 1))
    rows = [[line[start:stop].strip()[:1] or " " for start, stop in spans] for line in block]
    grid = Grid.of(rows)
    names = [symbol for symbol, _ in grid.counts.most_common() if symbol not in " -|"]
    gaps = sum(grid.symbols[place] == " " for place in grid.border)
    # Thin walls look the same, but their corners are all alike and their border is closed.
    if len(names) == 1 and (gaps <= 2 or names == ["+"]):
        return None
    spelt = {" ": "#", "-": ".", "|": "."} | ({names[0]: "."} if grid.counts[names[0]] > 1 else {})
    note = Message("“-” and “|” were read as passages between rooms, and blanks as walls.")
    return Grid.of([[spelt.get(symbol, symbol) for symbol in row] for row in rows], [note])
