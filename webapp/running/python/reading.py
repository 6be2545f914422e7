"""From the guest's records to events and a survey. Any record may be forged."""

from collections.abc import Callable

from webapp.running import events
from webapp.running.endings import Cause, Ending
from webapp.running.events import Ended, Event, Note, Stream
from webapp.running.jobs import MAX_OUTPUT, MAX_VALUE, Place, Rows
from webapp.running.python.linking import Cut, Field, Followed, Lost, Object, Report, with_nodes
from webapp.running.records import Record, lines_in, parse_records
from webapp.running.survey import Function, Literal, Parameter, Survey

_CAUSES = {cause.value: cause for cause in Cause}
_STREAMS = {stream.value: stream for stream in Stream}
_TRUTHS = {"yes": True, "no": False}
_MAX_SHOWN = 2100


def events_in(reports: list[str], trap: Ending | None = None) -> list[Event]:
    """The events up to the first ending.

    A long run repeats records, so each is parsed only once.
    """
    lines = lines_in(reports)
    distinct = dict.fromkeys(lines)
    known = {
        line: _READERS[record[0]](record)
        for line, record in zip(distinct, parse_records(distinct), strict=False)
        if record[0] in _READERS
    }
    read = list(with_nodes([known[line] for line in lines if line in known]))
    ending = next((event for event in known.values() if type(event) is Ended), None)
    if ending:
        return read[: read.index(ending) + 1]
    return [*read, Ended(trap)] if trap else read


def survey_in(reports: list[str], trap: Ending | None = None) -> Survey:
    records = parse_records(reports)

    def of_kind(kind: str) -> list[Record]:
        return [record for record in records if record[0] == kind]

    # A later definition takes the place of an earlier one.
    functions = {record.text(1): _function(record) for record in of_kind("function")}
    return Survey(
        error=next(map(_ending, of_kind("end")), trap),
        notes=tuple(map(_note, of_kind("note"))),
        literals=tuple(Literal(r.text(2), r.number(1), _rows(r, 3)) for r in of_kind("literal")),
        functions=tuple(functions.values()),
    )


def _function(record: Record) -> Function:
    return Function(
        name=record.text(1),
        owner=record.text(2),
        parameters=tuple(map(Parameter, record.texts(9))),
        line=record.number(3),
        lines=record.number(4),
        is_static=bool(record.number(5)),
        is_called=bool(record.number(6)),
        calls_itself=bool(record.number(7)),
        loop_line=record.number(8),
    )


def _rows(record: Record, start: int) -> Rows:
    """Read a table from a record that gives the number of rows, and then every symbol."""
    count, symbols = record.number(start), record.texts(start + 1)
    if not 0 < count <= len(symbols) or len(symbols) % count:
        return ()
    width = len(symbols) // count
    return tuple(tuple(symbols[at : at + width]) for at in range(0, len(symbols), width))


def _ending(record: Record) -> Ending:
    return Ending(_CAUSES.get(record.text(1), Cause.REFUSED), record.number(2), record.text(3))


def _note(record: Record) -> Note:
    return Note(record.text(1), record.number(2), record.text(3))


def _place(record: Record) -> Place:
    return Place(record.text(1), bool(record.number(2)))


def _probed(record: Record) -> Event:
    integers = {record.text(at): record.number(at + 1) for at in range(4, min(len(record), 36), 2)}
    return events.Probed(_place(record), record.number(3), integers)


def _object(record: Record) -> Object:
    starts = range(4, min(len(record), 600), 3)
    fields = (Field(record.text(at), record.text(at + 1), record.text(at + 2)) for at in starts)
    return Object(record.text(1), record.text(2), record.text(3), tuple(fields))


def _returned(record: Record) -> Event:
    outcome, key, whole = record.text(3), record.text(4), record.text(5, _MAX_SHOWN)
    return events.Returned(
        record.number(1), record.text(2), _TRUTHS.get(outcome), outcome == "raised", key, whole
    )


_READERS: dict[str, Callable[[Record], Report]] = {
    "object": _object,
    "followed": lambda r: Followed(frozenset(r.texts(1))),
    "objects-cut": lambda r: Cut(r.text(1)),
    "objects-lost": lambda r: Lost(),
    "line": lambda r: events.Line(r.number(1)),
    "call": lambda r: events.Called(r.number(1), r.text(2), r.pair(3) if len(r) > 3 else None),
    "take": lambda r: events.Took(r.number(1), r.pair(2)),
    "return": _returned,
    "set": lambda r: events.Assigned(r.text(1), r.text(2, _MAX_SHOWN), r.text(3), r.number(4)),
    "data": lambda r: events.Changed(r.text(1), r.text(2, _MAX_SHOWN)),
    "mark": lambda r: events.Marked(r.pair(1), True),
    "unmark": lambda r: events.Marked(r.pair(1), False),
    "print": lambda r: events.Printed(
        r.text(1, MAX_OUTPUT), _STREAMS.get(r.text(2), Stream.OUTPUT)
    ),
    "answered": lambda r: events.Answered(r.text(1, MAX_VALUE) if len(r) > 1 else None),
    "entered": lambda r: events.Entered(r.text(1), bool(r.number(2))),
    "passed": lambda r: events.Passed(
        r.text(1), r.number(2), tuple((r.text(n), r.text(n + 1)) for n in range(3, len(r), 2))
    ),
    "result": lambda r: events.Result(r.text(1), r.text(2, MAX_VALUE)),
    "variable": lambda r: events.Variable(r.text(1), r.text(2, MAX_VALUE)),
    "probe": _probed,
    "seen": lambda r: events.Seen(_place(r), r.text(3), r.pair(4)[: 2 if len(r) > 5 else 1]),
    "table": lambda r: events.Seen(_place(r), r.text(3), table=_rows(r, 4)),
    "note": _note,
    "end": lambda r: Ended(_ending(r)),
}
