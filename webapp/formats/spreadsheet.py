"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable


def safe_csv(rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return buffer.getvalue()


def _inert(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe before it."""
    if not isinstance(value, str):
        return "" if value is None else value
    runs = value.lstrip()[:1] in tuple("=+-@＝＋－＠") or value[:1] in ("\t", "\r", "\n")
    return "'" * runs + value
