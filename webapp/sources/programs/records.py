"""Reading what a runner reports. Any line may be forged, so no line can cause an error here."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from webapp.maze.directions import Cell
from webapp.messages import Message

MAX_STEPS = 200_000
MAX_OUTPUT = 10_000
_MAX_RECORDS = 3 * MAX_STEPS
_ESCAPED = {"n": "\n", "t": "\t"}
_NUMBER = re.compile(r"-?[0-9]{1,18}")


@lru_cache(maxsize=1024)
def _number(text: str) -> int:
    return int(text) if _NUMBER.fullmatch(text) else 0


class Record(list[str]):
    """A kind, and its fields. A field that is missing or malformed reads as empty, or as 0."""

    __slots__ = ()

    def text(self, place: int, limit: int = 200) -> str:
        field = self[place][: 2 * limit] if place < len(self) else ""
        if "\\" in field:
            field = re.sub(r"\\(.)", lambda match: _ESCAPED.get(match[1], match[1]), field)
        return field[:limit]

    def number(self, place: int) -> int:
        return _number(self[place][:20]) if place < len(self) else 0

    def cell(self, place: int) -> Cell:
        return self.number(place), self.number(place + 1)

    def texts(self, start: int) -> list[str]:
        return [self.text(place, 40) for place in range(start, len(self))]


def parse_records(reports: Iterable[str]) -> list[Record]:
    lines = "\n".join(reports).split("\n", _MAX_RECORDS)[:_MAX_RECORDS]
    records, room = [], 4 * _MAX_RECORDS
    for line in filter(None, lines):
        records.append(Record(line.split("\t", room)))
        if (room := room - len(records[-1])) <= 0:
            break
    return records


class Ending(NamedTuple):
    """Why a run stopped before the end of the program."""

    kind: str
    line: int
    detail: str
    on_purpose: bool
    """Whether a `raise` or an `assert` of the program's own did it."""
    in_loop: bool

    @classmethod
    def of(cls, records: list[Record]) -> "Ending | None":
        end = next((record for record in records[-3:] if record[0] == "end"), None)
        if not end:
            return None
        return cls(end.text(1), end.number(2), end.text(3), end.number(4) > 0, end.number(5) > 0)

    @property
    def message(self) -> Message:
        values = {"line": str(self.line), "detail": self.detail}
        sentences = {
            "syntax": Message("Python cannot read line %(line)s: %(detail)s.", **values),
            "exception": Message("Line %(line)s stopped the program with %(detail)s.", **values),
            "exit": Message("Line %(line)s ended the program.", **values),
            "module": Message(
                "Line %(line)s needs “%(detail)s”, which is not available here.", **values
            ),
            "input": Message(
                "Line %(line)s asks for input, and none is left in the input box.", **values
            ),
            "files": Message(
                "Line %(line)s opens a file, and there are none here: write the maze in the code.",
                **values,
            ),
            "memory": Message(
                "At line %(line)s the program ran out of its 128 MB of memory.", **values
            ),
            "output": Message(
                "At line %(line)s the program passed the limit of 10,000 printed characters.",
                **values,
            ),
            "steps": Message(
                "At line %(line)s the program was still running after 200,000 steps, and was "
                "stopped.",
                **values,
            ),
            "fuel": Message(
                "At line %(line)s the program had used up its time, and was stopped.", **values
            ),
            "overflow": Message(
                "Stack overflow at line %(line)s: too many calls are waiting.", **values
            ),
            "nesting": Message(
                "At line %(line)s something was nested too deeply for the stack.", **values
            ),
        }
        unknown = Message(
            "At line %(line)s the program tried something that the sandbox does not allow.",
            **values,
        )
        return sentences.get(self.kind, unknown)
