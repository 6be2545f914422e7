"""Small values as they are written in addresses, forms and command lines."""

import re
from collections.abc import Collection

from webapp.core.maze import Cell
from webapp.core.messages import InputError, excerpt

_CELL = re.compile(r"[(\[]?\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*[)\]]?")


def parse_number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()):
        raise InputError(
            "“%(name)s” must be a whole number of at most nine digits, not “%(text)s”.",
            name=name,
            text=excerpt(text),
        )
    return int(text.strip())


def parse_cell(text: str) -> Cell:
    match = _CELL.fullmatch(text.strip())
    if not match:
        raise InputError(
            "“%(text)s” is not a cell: write its row and column, as in 1,2.", text=excerpt(text)
        )
    return int(match[1]), int(match[2])


def parse_choice(name: str, text: str, choices: Collection[str]) -> str:
    if text not in choices:
        raise InputError(
            "“%(name)s” must be one of %(choices)s, not “%(text)s”.",
            name=name,
            choices=", ".join(filter(None, choices)),
            text=excerpt(text),
        )
    return text
