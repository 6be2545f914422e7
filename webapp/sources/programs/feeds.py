"""How a maze gets into a program: in a literal's place, as an argument of a call, or as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from webapp.sources.programs.forms import Ends, Form, Rows, form_of
from webapp.sources.programs.program import Program

_ONES = "1\n" * 4
"""An answer to most questions: the first choice of a menu, or the first cell inside the wall."""


@dataclass(frozen=True)
class Feed:
    stdin: str = ""
    arguments: tuple[str, ...] = ()
    is_guessed: bool = False
    """Whether that input and those arguments are ours, and not the student's."""
    literal: int | None = None
    call: str = ""
    """For a function that nothing calls: the call that we add."""
    form: Form | None = None
    on_input: bool = False
    replaces: tuple[str, ...] = ()
    """The maze files. Each holds the board's maze, and so does any file that is missing."""
    opens_it: bool = True
    """Whether the program, left to itself, opens the file that the form is from."""
    variable: str = ""
    """For a maze that is computed: the grid that is overwritten as the search begins."""
    symbols: tuple[str, ...] = ()
    """What that holds, cell by cell. Each new cell is a copy of one of these."""

    @classmethod
    def as_given(cls, program: Program) -> "Feed":
        return cls(program.stdin, tuple(program.arguments.split()))

    @property
    def is_open(self) -> bool:
        """False if no other maze can be put in."""
        return self.literal is not None or bool(self.call or self.form or self.variable)

    def job(self, program: Program, rows: Rows | None, ends: Ends | None) -> dict[str, object]:
        """Without `rows`, the program keeps its own maze."""
        files, form = dict(program.data), self.form
        text = form and (form.write(rows, ends) if rows else form.sample)
        places = {symbol: place for place, symbol in enumerate(self.symbols)}
        if text and (rows or not self.opens_it):
            files |= dict.fromkeys(self.replaces, text)
        return {
            "stdin": text if text and self.on_input else self.stdin,
            "arguments": self.arguments,
            "files": files,
            "sample": text,
            "literal": self.literal if rows else None,
            "rows": None if form else rows,
            "call": self.call,
            "variable": self.variable if rows else "",
            "copies": [places.get(symbol, 0) for symbol in chain(*rows or []) if places],
        }


def samples_of(program: Program) -> dict[str, Form]:
    """Its maze files: first those that its code names, and the smaller before the larger."""
    code = program.arguments + program.stdin + "".join(file.text for file in program.sources)
    files = sorted(program.data, key=lambda f: (f.name.rpartition("/")[2] not in code, len(f.text)))
    forms = {file.name: form_of(file.text) for file in files}
    return {name: form for name, form in forms.items() if form}


def ways_in(program: Program, traits: frozenset[str], shape: tuple[int, int]) -> Iterator[Feed]:
    """As the student runs it; then with the sample, or a size, where it may be waiting for one."""
    samples, sizes = samples_of(program), [shape[:1], shape]
    given = Feed.as_given(program)
    name, form = next(iter(samples.items()), ("", None))
    if typed := form_of(program.stdin):
        yield replace(given, form=typed, on_input=True)
        return
    given = replace(given, form=form, replaces=tuple(samples))
    yield given
    arguments = [given.arguments]
    size = (str(len(form.rows)), str(len(form.rows[0]))) if form else ()
    methods = re.findall(r"""(?i)["']([bd]fs)["']""", program.source)[:1]
    if form and "arguments" in traits and not given.arguments:
        arguments.append((name,))
        for each in [
            (name,),
            (name, *size),
            (name, "out.txt"),
            *(pair for word in methods for pair in [(name, word), (word, name)]),
        ]:
            yield replace(given, arguments=each, is_guessed=True)
    if "input" in traits and not program.stdin:
        for each in arguments:
            guess = replace(given, arguments=each, is_guessed=True)
            if form:
                yield replace(guess, on_input=True)
                if not form.numbers:
                    yield replace(
                        guess, on_input=True, form=form_of(" ".join(size) + "\n" + form.sample)
                    )
                for typed_in in [name], [name, *size], *([name, word] for word in methods):
                    yield replace(guess, stdin="\n".join([*typed_in, _ONES]))
            yield replace(guess, stdin=_ONES)
            for numbers in [] if form else sizes:
                yield replace(guess, stdin="\n".join([*map(str, numbers), _ONES]))
