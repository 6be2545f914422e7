"""What a program's text hints at, in any language. Comments and longer strings are ignored."""

import re
from typing import NamedTuple

from webapp.maze.directions import Cell
from webapp.running.code_text import bare
from webapp.running.program import Program

_READS_INPUT = r"\b(?:cin|scanf|scanf_s|gets|gets_s|getchar|stdin|readln|System\.in)\b|\binput ?\("
_READS_ARGUMENTS = r"\barg[vs] ?\[ ?[\w-]|\bsys\.argv\b|\bimport argv\b|\bparse_args\b"
_READS_FILES = r"\b(?:f|fre)?open(?:_s)? ?\(|fstream\b|\bFile\w* ?\(|\bFiles\.|\bread_text\b"
_MEASURES_A_ROW = r"\[0\]\.(?:size|length)|\blen\([\w.]++\["
_SYMBOL = r"""'(.)'|"(.)"|\]\[[^][]*+\] ?[=!]?= ?(\d)\b"""
_ROW = r"""[\[{(](?: ?['"].['"] ?,?)++ ?[\]})]"""
_TABLE = rf"{_ROW}(?: ?, ?{_ROW})++"

_NAME = r"\w(?:[\w.]|->|\[\w++\]|\([\w.\[\]]*+\)){0,60}+"
"""Matches a number or a simple expression, such as `self.end[0]` or `len(maze)`."""
_TERM = rf"{_NAME}(?: ?- ?\d\b)?"
_INDEX = r"\w(?:[\w.]|->|\(\)){0,60}+(?:\[[01]\])?"
_EQUALS = r" ?[=!]= ?"
_EQUALITY = rf"(\b{_TERM}|\({_TERM}, ?{_TERM}\)){_EQUALS}({_TERM}|[(\[]{_TERM}, ?{_TERM}[)\]])"
_TESTS_FOR_A_CELL = (
    rf"\b{_INDEX}{_EQUALS}({_TERM})\)? ?(?:&&|and) ?\(?{_INDEX}{_EQUALS}({_TERM})",
    rf"{_EQUALS}({_NAME} ?- ?\d)\)? ?(?:\|\||or) ?\(?{_INDEX}{_EQUALS}({_NAME} ?- ?\d)",
    rf"[=!]= ?[(\[]({_TERM}), ?({_TERM})[)\]]",
    rf"== ?{_NAME} ?== ?(({_TERM}))",
    rf"\[((?:{_NAME})? ?- ?1)\]\[((?:{_NAME})? ?- ?1)\]",
)
"""As in `r == A and c == B`; the mistake `r == n - 1 or c == m - 1`; `(r, c) == (A, B)`;
`r == c == A`; and `table[n - 1][-1]`."""


class Hints(NamedTuple):
    code: str = ""
    """The text that the other hints come from, on one line."""
    symbols: frozenset[str] = frozenset()
    """The single characters and digits that the code has outside its tables."""
    reads_input: bool = False
    reads_arguments: bool = False
    reads_files: bool = False
    measures_a_row: bool = False
    """Whether the code takes the length of a row, as in `len(table[0])`."""
    tests_for_the_last_cell: bool = False
    """Whether the code has a test such as `r == n - 1 and c == m - 1`."""
    tested_cells: tuple[Cell, ...] = ()
    """The constant cells that the code tests for, such as (3, 4) in `r == 3 and c == 4`."""
    compared_names: tuple[frozenset[str], ...] = ()
    """The names in each test for equality."""


def hints_in(program: Program) -> Hints:
    texts = (bare(file.text, program.language == "python") for file in program.sources)
    code = " ".join("\n".join(texts).split())
    cells = [cell for test in _TESTS_FOR_A_CELL for cell in re.findall(test, code)]
    return Hints(
        code=code,
        symbols=frozenset(map("".join, re.findall(_SYMBOL, re.sub(_TABLE, "", code)))),
        reads_input=bool(re.search(_READS_INPUT, code)),
        reads_arguments=bool(re.search(_READS_ARGUMENTS, code)),
        reads_files=bool(re.search(_READS_FILES, code)),
        measures_a_row=bool(re.search(_MEASURES_A_ROW, code)),
        tests_for_the_last_cell=any(map(_is_the_last, cells)),
        tested_cells=tuple((int(row), int(col)) for row, col in cells if (row + col).isdecimal()),
        compared_names=tuple(map(_variables_in, re.findall(_EQUALITY, code))),
    )


def _variables_in(sides: tuple[str, str]) -> frozenset[str]:
    """The names on both sides of a test, without those that are only an index or an argument."""
    outermost = re.sub(r"(?<=[\w\]])(?:\[\w+\]|\([\w.\[\]]*\))", "", " ".join(sides))
    return frozenset(re.findall(r"[^\W\d]\w*", outermost))


def _is_the_last(cell: tuple[str, str]) -> bool:
    """Inside an outer wall, the last row is `n - 2`."""
    return all(re.search(r"- ?[12]$", index) for index in cell)
