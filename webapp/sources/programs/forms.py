"""The form of a course's maze file, so that other mazes can be written just as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice, product

from webapp.maze.directions import Cell
from webapp.maze.maze import MAX_SIDE

Rows = list[list[str]]
Ends = tuple[Cell, Cell]
Span = tuple[int, int]
_CELLS = re.compile(r"[^\s,;\[\]{}'\"]+"), re.compile(r"[^\n]")
"""Cells are words, or else characters."""
_SYMBOL = re.compile(r"..?|[0-9-][0-9]{2}")
_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,4}(?![\w.])")
_MAX_SYMBOLS, _MAX_LINES, _MAX_CASES = 8, 2 * MAX_SIDE, 20


@dataclass(frozen=True)
class Form:
    sample: str
    text: str
    """The sample, with short rows filled up with blanks."""
    spans: list[list[Span]]
    """Where each cell is in the text."""
    meanings: tuple[tuple[int, int] | None, ...] = ()
    """For each number outside the grid: which of `_figures` it is, and what is added to that."""
    has_more: bool = False
    """Whether the sample has further mazes, which the text leaves out."""

    @property
    def rows(self) -> Rows:
        return [[self.text[start:end] for start, end in row] for row in self.spans]

    @property
    def numbers(self) -> list[int]:
        """Those above and below the grid."""
        return [int(text) for part in self._around for text in _NUMBER.findall(part)]

    @property
    def lines_above(self) -> int:
        return self._around[0].count("\n")

    @property
    def names_ends(self) -> bool:
        return {2, 3, 4, 5} <= {meaning[0] for meaning in self.meanings if meaning}

    @property
    def _around(self) -> tuple[str, str]:
        return self.text[: self.spans[0][0][0]], self.text[self.spans[-1][-1][1] :]

    def explained(self, ends: Ends) -> "Form":
        """With a meaning for the numbers that are its size, its entrance and its exit."""
        numbers, figures = self.numbers, _figures(self.rows, ends)
        meanings: list[tuple[int, int] | None] = [None] * len(numbers)
        pairs: list[list[tuple[int, ...]]] = [
            [(0, 1), (1, 0)],
            [(0,), (1,)],
            [(2, 3), (3, 2)],
            [(4, 5), (5, 4)],
        ]
        for orders in pairs:
            if orders[0] == (0,) and any(meanings):
                continue  # Both sides were given.
            extras = (0, 1) if orders[0][0] else (0,)
            for extra, order, at in product(extras, orders, range(len(numbers))):
                wanted, place = [figures[n] + extra for n in order], slice(at, at + len(order))
                if numbers[place] == wanted and not any(meanings[place]):
                    meanings[place] = [(n, extra) for n in order]
                    break
        return replace(self, meanings=tuple(meanings))

    def can_resize(self, ends: Ends) -> bool:
        """The control: written afresh, the sample's own maze must give the sample back."""
        # A 1 at the top is a count of cases.
        explained = zip(self.meanings, self.numbers, strict=True)
        known = all(meaning or (at, n) == (0, 1) for at, (meaning, n) in enumerate(explained))
        return known and self._afresh(self.rows, ends) == self.text

    def write(self, rows: Rows, ends: Ends | None = None) -> str:
        if ends and (len(rows), len(rows[0])) != (len(self.spans), len(self.spans[0])):
            return self._afresh(rows, ends)
        pieces, at = list[str](), self.spans[0][0][0]
        for symbols, spans in zip(rows, self.spans, strict=True):
            for symbol, (start, end) in zip(symbols, spans, strict=True):
                pieces += self.text[at:start], symbol
                at = end
        return self._framed("".join(pieces), rows, ends)

    def _afresh(self, rows: Rows, ends: Ends) -> str:
        first, second = self.spans[:2]
        separator = self.text[first[0][1] : first[1][0]]
        line_end = self.text[first[-1][1] : second[0][0]]
        return self._framed(line_end.join(map(separator.join, rows)), rows, ends)

    def _framed(self, grid: str, rows: Rows, ends: Ends | None) -> str:
        meanings = iter(self.meanings)

        def number(old: re.Match[str]) -> str:
            meaning = next(meanings, None)
            return (
                str(_figures(rows, ends)[meaning[0]] + meaning[1]) if meaning and ends else old[0]
            )

        above, below = (_NUMBER.sub(number, part) for part in self._around)
        return above + grid + below


def _figures(rows: Rows, ends: Ends) -> list[int]:
    return [len(rows), len(rows[0]), *ends[0], *ends[1]]


def form_with(above: str, rows: Rows, separator: str, below: str, row_end: str = "\n") -> Form:
    """For symbols of one character."""
    lines = [separator.join(row) + row_end for row in rows]
    text, pitch = above + "".join(lines) + below, 1 + len(separator)
    starts = [len(above) + number * len(lines[0]) for number in range(len(rows))]
    cols = range(0, pitch * len(rows[0]), pitch)
    return Form(text, text, [[(start + at, start + at + 1) for at in cols] for start in starts])


def form_of(sample: str) -> Form | None:
    """The first of the largest grids of a few symbols in a text, if it has one."""
    if sample.count("\n") > _MAX_LINES:
        return None
    # A file of several mazes stands for its first.
    alone = _only_form(_first_counted_case(sample) or _first_paragraph(sample))
    return replace(alone, sample=sample, has_more=True) if alone else _only_form(sample)


def _first_counted_case(sample: str) -> str:
    """As a judge gives them: a count, and just that many grids, each with a like heading."""
    top, *lines = sample.split("\n")
    count = int(top) if re.fullmatch("[0-9]{1,2} *", top) else 0
    starts = sorted(islice(_grid_starts(lines), count + 1)) if 1 < count <= _MAX_CASES else []
    if not starts or len(starts) != count:
        return ""
    return "\n".join(["1", *lines[: starts[1] - starts[0]]]).rstrip("\n") + "\n"


def _grid_starts(lines: list[str], offset: int = 0) -> Iterator[int]:
    if form := _only_form("\n".join(lines)):
        start, stop = form.lines_above, form.text.count("\n", 0, form.spans[-1][0][0]) + 1
        yield offset + start
        yield from _grid_starts(lines[:start], offset)
        yield from _grid_starts(lines[stop:], offset + stop)


def _first_paragraph(sample: str) -> str:
    first, *others = [each for each in sample.split("\n\n") if each.count("\n") > 2] or [""]
    return first + "\n" if others and sample.startswith(first) and _only_form(others[0]) else ""


def _only_form(sample: str) -> Form | None:
    words, characters = (_largest(sample, sample, pattern) for pattern in _CELLS)
    padded = _largest(sample, _padded(sample), _CELLS[1])
    drawn = max(filter(None, [characters, padded]), key=lambda f: len(f.spans), default=None)
    if not (words and drawn):
        return words or drawn
    # Blanks that part every cell from the next are no cells.
    are_the_same_lines = abs(words.lines_above - drawn.lines_above) < len(words.spans)
    return (
        words
        if are_the_same_lines and 2 * len(words.spans) > len(drawn.spans)
        else max(words, drawn, key=lambda form: len(form.spans) * len(form.spans[0]))
    )


def _padded(sample: str) -> str:
    """Editors cut the blanks from the end of a line, or leave one too many."""
    lines = sample.split("\n")
    rows = [n for n, line in enumerate(lines) if re.search(r"[^\w\s,]|[A-Z]{3}", line)]
    if any(" " in lines[n].strip() for n in rows):
        width = max(len(lines[n].rstrip()) for n in rows)
        for n in rows:
            if 2 * len(lines[n]) > width:
                lines[n] = lines[n].rstrip().ljust(width)
    return "\n".join(lines)


def _largest(sample: str, text: str, cell: re.Pattern[str]) -> Form | None:
    lines = [
        [found.span() for found in cell.finditer(text, *line.span())]
        for line in re.finditer(r"(?m)^.*$", text)
    ]
    if len(lines) > 5 and not any(lines[1::2]):  # An empty line after each row.
        lines = lines[::2]
    runs = [list(run) for width, run in groupby(lines, len) if 1 < width <= MAX_SIDE]
    for run in sorted(runs, key=lambda run: -len(run) * len(run[0]))[:3]:
        for spans in _without_headings(text, run):
            counts = Counter(text[start:end] for row in spans for start, end in row)
            common = sum(count for _, count in counts.most_common(2))
            plain = len(counts) <= _MAX_SYMBOLS and all(map(_SYMBOL.fullmatch, counts))
            if 1 < len(spans) <= MAX_SIDE and plain and 3 * common >= 2 * counts.total():
                return Form(sample, text, spans)
    return None


def _without_headings(text: str, run: list[list[Span]]) -> list[list[list[Span]]]:
    """A size line may happen to be as long as a row."""
    top = re.fullmatch(r"([0-9]+)[ ,]+([0-9]+) *", text[run[0][0][0] : run[0][-1][1]])
    is_size = top and sorted(map(int, top.groups())) == sorted([len(run) - 1, len(run[0])])
    return [run[1:]] if is_size else [run]
