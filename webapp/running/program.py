"""A student's program, as a link holds it."""

from pathlib import PurePosixPath
from typing import NamedTuple

from webapp.running.code_text import MAIN, bare

LANGUAGES = {"python": "Python", "c": "C", "cpp": "C++", "java": "Java"}
SUFFIXES = {
    "python": (".py",),
    "c": (".c", ".h"),
    "cpp": (".cpp", ".cc", ".hpp", ".h", ".c"),
    "java": (".java",),
}
"""The suffixes of each language's source files. The first is the usual one."""


class File(NamedTuple):
    name: str
    """The file's path, with / between folders."""
    text: str

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def lines(self) -> int:
        return self.text.count("\n") + 1

    @property
    def language(self) -> str:
        """The file's language, or "" if it is not source code."""
        found = (name for name, suffixes in SUFFIXES.items() if self.suffix in suffixes)
        return "cpp" if self.suffix == ".h" else next(found, "")

    @property
    def is_a_driver(self) -> bool:
        """Whether this file starts the program when it is added to a student's code."""
        if self.language == "python":
            return PurePosixPath(self.name).stem.lower() == "main"
        return bool(self.language and MAIN.search(bare(self.text)))


class Program(NamedTuple):
    source: str
    """The text of the main file."""
    stdin: str = ""
    language: str = "python"
    name: str = ""
    files: tuple[File, ...] = ()
    """The other files, both code and data."""
    arguments: str = ""

    @property
    def main(self) -> File:
        return File(self.name or "maze" + SUFFIXES[self.language][0], self.source)

    @property
    def sources(self) -> list[File]:
        """The source files, main file first. Events number their lines as if they were one file."""
        return [self.main, *(f for f in self.files if f.suffix in SUFFIXES[self.language])]

    @property
    def data(self) -> list[File]:
        return [file for file in self.files if file.suffix not in SUFFIXES[self.language]]

    def place(self, line: int) -> tuple[File, int]:
        """The file of an event's line, and its number there."""
        for file in self.sources:
            if line <= file.lines:
                return file, line
            line -= file.lines
        return self.main, 0

    def line_name(self, line: int) -> str:
        """Such as `12`, or `12 (stack.py)` if there are several files of code."""
        file, number = self.place(line)
        return f"{number} ({file.name})" if len(self.sources) > 1 and number else str(number or "?")

    def with_files(self, given: tuple[File, ...], name: str = "") -> "Program":
        """The program with `given` added, replacing files of the same names.

        If the program has only one source file, that file is renamed to `name`.
        """
        if not given:
            return self
        main = File(name, self.source) if name and len(self.sources) == 1 else self.main
        names = {file.name for file in given}
        own = [file for file in (main, *self.files) if file.name not in names]
        first, *others = sorted([*own, *given], key=lambda f: not (f in given and f.is_a_driver))
        return self._replace(source=first.text, name=first.name, files=tuple(others))

    def without_files(self, given: tuple[File, ...]) -> "Program":
        """The program without the given files. It is unchanged if no file would be left."""
        own = [file for file in (self.main, *self.files) if file not in given]
        if not own:
            return self
        return self._replace(source=own[0].text, name=own[0].name, files=tuple(own[1:]))


def program_of(files: tuple[File, ...], language: str = "") -> Program:
    """A program made of these files. The first is its main file."""
    first, *others = files
    return Program(first.text, "", language or first.language, first.name, tuple(others))
