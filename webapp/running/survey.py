"""Facts about a program that are read from its source, without running it."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.running.endings import Ending
from webapp.running.events import Note
from webapp.running.jobs import Rows


class Literal(NamedTuple):
    """A table that is written out in the code."""

    name: str
    """The variable's name. A second table of that name is `maze#2`; one with no name is `#1`."""
    line: int
    rows: Rows
    can_resize: bool = True


class Parameter(NamedTuple):
    name: str
    type: str = ""
    """The parameter's whole declaration, in a language that declares types."""


class Function(NamedTuple):
    name: str
    """The qualified name, as in `Place` and `Entered`."""
    owner: str = ""
    """The class of a method."""
    parameters: tuple[Parameter, ...] = ()
    """The required parameters."""
    line: int = 0
    lines: int = 0
    """The function's length."""
    is_static: bool = False
    is_called: bool = False
    """Whether other code calls it. A function that a job cannot call also counts as called."""
    calls_itself: bool = False
    loop_line: int = 0
    """The line of its first loop or comprehension, or 0 if it has none."""
    result: str = ""
    """The return type, in a language that declares one."""

    @property
    def bare_name(self) -> str:
        return self.name.rpartition(".")[2].partition("#")[0]

    @property
    def arity(self) -> int:
        return len(self.parameters)

    def signature(self, language: str) -> str:
        if language == "python":
            names = ["self"] * bool(self.owner and not self.is_static)
            names += (each.name for each in self.parameters)
            return f"def {self.bare_name}({', '.join(names)})"
        static = "static " * bool(self.owner and self.is_static)
        declared = ", ".join(each.type for each in self.parameters)
        return " ".join(f"{static}{self.result} {self.bare_name}({declared})".split())


@dataclass(frozen=True)
class Survey:
    error: Ending | None = None
    """Why the program cannot be run at all."""
    notes: tuple[Note, ...] = ()
    literals: tuple[Literal, ...] = ()
    functions: tuple[Function, ...] = ()
    """Empty for a compiled program to which the tracing hooks could not be added."""
