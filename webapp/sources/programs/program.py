"""A student's program, as a link holds it."""

from pathlib import PurePosixPath
from typing import NamedTuple

LANGUAGES = {"python": "Python", "c": "C", "cpp": "C++", "java": "Java"}
SUFFIXES = {
    "python": (".py",),
    "c": (".c", ".h"),
    "cpp": (".cpp", ".cc", ".hpp", ".h", ".c"),
    "java": (".java",),
}
"""Of each language's source files. The first is the usual one."""


class File(NamedTuple):
    name: str
    """With / between folders."""
    text: str

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def lines(self) -> int:
        return self.text.count("\n") + 1


class Program(NamedTuple):
    source: str
    """The text of the file that starts it."""
    stdin: str = ""
    # The student's corrections to what was understood of it:
    grid: str = ""
    """The line on which its maze begins, or the name of its maze file."""
    wall: str = ""
    position: str = ""
    language: str = "python"
    name: str = ""
    files: tuple[File, ...] = ()
    """The others: code and data."""
    arguments: str = ""

    @property
    def main(self) -> File:
        return File(self.name or "maze" + SUFFIXES[self.language][0], self.source)

    @property
    def sources(self) -> list[File]:
        """Records number the lines of these as if they were one file."""
        return [self.main, *(f for f in self.files if f.suffix in SUFFIXES[self.language])]

    @property
    def data(self) -> list[File]:
        return [file for file in self.files if file.suffix not in SUFFIXES[self.language]]

    def place(self, line: int) -> tuple[File, int]:
        """The file of a record's line, and its number there."""
        for file in self.sources:
            if line <= file.lines:
                return file, line
            line -= file.lines
        return self.main, 0

    def line_name(self, line: int) -> str:
        """Such as `12`, or `12 (stack.py)` if there are several files of code."""
        file, number = self.place(line)
        return f"{number} ({file.name})" if len(self.sources) > 1 and number else str(number or "?")
