"""Array literals in C, Java, Python, JavaScript or JSON, with any code around them.

The text is scanned once, with no recursion: see `allow_deep_recursion` for why.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from webapp.core.maze import MAX_SIDE, Cell
from webapp.core.messages import InputError, Message
from webapp.formats.reading.grid import Grid, several_mazes
from webapp.formats.reading.lines import grid_of_lines, tidy_lines
from webapp.formats.reading.symbols import plain_number, usual_meaning
from webapp.formats.reading.thin import grid_of_thin_walls

_MAX_TOKENS = 3 * MAX_SIDE * MAX_SIDE
_MAX_BRACKETS = 10_000
_LOOKS_LIKE_CODE = re.compile(r"""[\[{(]\s*+[\w"'-]|=\s*+(?:\"\"\"|'''|`)""")
_TOKEN = re.compile(
    r"""
    [\s,]*+(?:
      (?P<skip> //[^\n]* | \#[^\n]* | /\*.*?(?:\*/|\Z) | \Z
        | \.toCharArray\(\) | \.split\((?:''|"")\) | new\ \w+\ ?(?:\[\])+ | list(?=\() )
    | (?P<fence>\"\"\"|'''|`)\\?(?P<block>.*?)(?:(?P=fence)|\Z)
    | (?P<quote>["'])(?P<string>(?:\\.|(?!(?P=quote))[^\\\n])*+)(?P=quote)?
    | (?P<open>[\[{(]) | (?P<close>[\]})])
    | (?P<value>-?\w++(?:\.\d*)?)
    | (?P<other>[^\w\s"'`\[\]{}(),\#/-]++|.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_END_NAMES = {"entrance": "start|entrance|entry|begin", "exit": "end|exit|goal|target|dest"}
_AXES = "row|r|i|y", "col|c|j|x"

Table = list[Sequence[str]]


def grid_of_code(text: str) -> Grid | None:
    """The largest table of values in `text`, if it has one."""
    if not _LOOKS_LIKE_CODE.search(text):
        return None
    tables = list(_tables(text))
    if not tables:
        return None
    largest = max(tables, key=_size)
    grid = Grid.of(largest)
    if any(table != largest and 2 * _size(table) >= _size(largest) > 16 for table in tables):
        grid.notes.append(several_mazes())
    for end, names in _END_NAMES.items():
        if cell := _assigned_cell(text, names):
            grid.ends[end] = cell
    if grid.ends:
        grid.notes.append(Message("Variables in the code were read as (row, column) of the ends."))
    return grid


def _size(table: Table) -> int:
    return sum(map(len, table))


def _tables(text: str) -> Iterator[Table]:
    """Runs of innermost brackets, lists of strings, and the longest string of several lines."""
    rows: Table = []
    group: list[re.Match[str]] | None = None
    nested, previous, drawing, brackets = False, None, "", 0
    for count, token in enumerate(_TOKEN.finditer(text)):
        if count > _MAX_TOKENS or brackets > _MAX_BRACKETS:
            raise InputError(
                "The code holds more values than the largest maze, %(side)s×%(side)s.",
                side=MAX_SIDE,
            )
        kind = token.lastgroup
        if kind == "skip":
            continue
        if kind == "open":
            nested = previous == "open" if not rows else nested
            group = []
        elif kind in ("value", "string") and group is not None:
            group.append(token)
        elif kind == "close" and group:
            brackets += 1
            spelt = _spelt_rows(group)
            lines = spelt or _rows_of_values(group)
            if len(lines) > 1 or (token[kind] != ")" and spelt and not rows):
                yield lines
            else:
                rows += lines
            group = None
        else:
            # Subscripts, as in maze[r][c], are brackets side by side too, but of one value each.
            if rows and (nested or (len(rows) > 1 and len(rows[0]) > 1)):
                yield rows
            rows, group = [], None
            if kind == "block" and _is_drawing(token["block"]):
                drawing = max(drawing, token["block"], key=len)
        previous = kind
    if len(rows) > 1 and len(rows[0]) > 1:
        yield rows
    if drawing:
        yield _rows_of_drawing(drawing)


def _spelt_rows(group: list[re.Match[str]]) -> Table:
    """The rows, if these are strings that each spell one, and not words or single cells."""
    strings = [token["string"] or "" for token in group]
    letters = {char for char in "".join(strings) if char.isalpha()}
    if all(len(text) > 1 and not usual_meaning(text) for text in strings) and len(letters) < 6:
        return [text.removesuffix("\\n") for text in strings]
    return []


def _rows_of_values(group: list[re.Match[str]]) -> Table:
    """The values in one pair of brackets: one row, or a flat array written a row a line."""
    line = 0

    def line_of(token: re.Match[str]) -> int:
        nonlocal line
        line += "\n" in token[0]
        return line

    lines: Table = [
        [plain_number(token["value"] or token["string"] or " ") for token in tokens]
        for _, tokens in groupby(group, line_of)
    ]
    if len(lines) > 2 and len(set(map(len, lines))) == 1 and len(lines[0]) > 1:
        return lines
    return [[value for values in lines for value in values]]


def _is_drawing(text: str) -> bool:
    """Whether a string of several lines is a maze, and not prose such as a docstring."""
    return "\n" in text.strip() and len(set(text)) <= 12


def _rows_of_drawing(text: str) -> Table:
    lines = tidy_lines(text)
    grid = grid_of_thin_walls(lines) or grid_of_lines(lines)
    return [grid.symbols[at : at + grid.cols] for at in range(0, len(grid.symbols), grid.cols)]


def _assigned_cell(text: str, names: str) -> Cell | None:
    """A cell set as `start = (1, 2)`, `setStart(1, 2)` or `startRow = 1, startCol = 2`."""
    number = r"(\d{1,3})\b"
    name = rf"""\b(?:set_?)?(?:{names})["']?\s?(?:\[2?\])?"""
    pair = rf"{name}\s?[=:]?\s?[(\[{{]\s*+{number},\s*+{number}"
    if match := re.search(pair, text, re.IGNORECASE):
        return int(match[1]), int(match[2])
    row, col = (
        re.search(rf"\b(?:{names})_?(?:{axis})\b ?=? ?{number}", text, re.IGNORECASE)
        for axis in _AXES
    )
    return (int(row[1]), int(col[1])) if row and col else None
