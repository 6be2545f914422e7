"""A student's program, as a link holds it."""

from typing import NamedTuple


class Program(NamedTuple):
    source: str
    stdin: str = ""
    # The student's corrections to what was understood of it:
    grid: str = ""
    """The line on which its maze begins."""
    wall: str = ""
    position: str = ""
    language: str = "python"
