"""Why a run stopped, and how it differed from one on the student's own machine."""

from typing import NamedTuple

from webapp.messages import Message
from webapp.sources.programs.program import Program
from webapp.sources.programs.records import Record

LIMITS = "steps", "fuel", "memory"
CRASHES = "exception", "segfault", "division", "abort", "outside"


class Ending(NamedTuple):
    """Why a run stopped before the end of the program."""

    kind: str
    line: int
    detail: str
    on_purpose: bool
    """Whether a `raise` or an `assert` of the program's own did it."""
    where: str
    """The line, as the student knows it."""

    @classmethod
    def of(cls, records: list[Record], program: Program) -> "Ending | None":
        end = next((record for record in records[-3:] if record[0] == "end"), None)
        if not end:
            return None
        line = end.number(2)
        return cls(end.text(1), line, end.text(3), end.number(4) > 0, program.line_name(line))

    @classmethod
    def outside(cls, record: Record, program: Program) -> "Ending":
        """An index outside its array. C carries on after it."""
        line = record.number(1)
        return cls("outside", line, record.text(2), False, program.line_name(line))

    @property
    def is_crash(self) -> bool:
        return self.kind in CRASHES and not self.on_purpose

    @property
    def message(self) -> Message:
        values = {"line": self.where, "detail": self.detail.removesuffix(".")}
        sentences = {
            "syntax": Message("Python cannot read line %(line)s: %(detail)s.", **values),
            "compile": Message("Line %(line)s does not compile: %(detail)s", **values)
            if self.line
            else Message(
                "The program cannot be built: %(detail)s",
                detail=self.detail or Message("compiling it took too much time or memory."),
            ),
            "outside": Message(
                "Line %(line)s uses %(detail)s, which is outside the array. The program may carry "
                "on, but anything can happen.",
                **values,
            ),
            "segfault": Message(
                "Segmentation fault at line %(line)s: the program used memory that is not its own.",
                **values,
            ),
            "division": Message("Line %(line)s divides by zero.", **values),
            "abort": Message(
                "At line %(line)s the program was aborted, as happens when memory is freed twice "
                "or written past its end.",
                **values,
            ),
            "window": Message("Line %(line)s opens a window, and there are none here.", **values),
            "exception": Message("Line %(line)s stopped the program with %(detail)s.", **values)
            if self.line
            else Message("The program stopped with %(detail)s.", detail=self.detail),
            "exit": Message("Line %(line)s ended the program.", **values),
            "module": Message(
                "Line %(line)s needs “%(detail)s”, which is not available here.", **values
            ),
            "input": Message(
                "Line %(line)s asks for input, and none is left in the input box.", **values
            ),
            "files": Message(
                "Line %(line)s opens “%(detail)s”, which is not among its files: add it.",
                **values,
            ),
            "memory": Message("At line %(line)s the program ran out of memory.", **values),
            "repeats": Message(
                "The loop at line %(line)s comes round with nothing changed, so it never ends.",
                **values,
            ),
            "steps": Message(
                "At line %(line)s the program was still running after 200,000 steps, and was "
                "stopped.",
                **values,
            ),
            "fuel": Message(
                "At line %(line)s the program had used up its time, and was stopped.", **values
            )
            if self.line
            else Message("The program had used up its time, and was stopped."),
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


def notes_in(records: list[Record], program: Program) -> list[Message]:
    notes = []
    for record in [record for record in records if record[0] == "note"][:8]:
        sentences = {
            "turtle": Message("Here turtle accepts its calls, and draws nothing."),
            "output": Message("Only the first 10,000 printed characters are shown."),
            "varies": Message(
                "This program does not do the same on each run, so its link may show another."
            ),
            "unhooked": Message(
                "This program could not be followed inside, so only what it prints is shown."
            ),
            "sets": Message(
                "It goes through a set. This is 32-bit Python 3.14, so on your own machine the "
                "order may be another."
            ),
            "annotation": Message(
                "Line %(line)s names “%(name)s” before it is defined. This Python, 3.14, lets that "
                "pass; an older one stops with a NameError.",
                line=program.line_name(record.number(2)),
                name=record.text(3, 40),
            ),
        }
        notes += [sentences[record.text(1)]] if record.text(1) in sentences else []
    return list(dict.fromkeys(notes))
