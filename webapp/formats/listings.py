"""The solver in four languages: the listing that the page shows, and whole programs.

In a listing template each line is `role|code`. The role says when the line is lit: call,
mark, test, a direction's letter, unmark or fail. A line marked + appears in programs only.
"""

from functools import cache, lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from webapp.core.maze import DIRECTION_NAMES
from webapp.core.messages import ENGLISH
from webapp.core.rules import REMEMBER, Rule
from webapp.core.solver import BUDGET, walled_grid
from webapp.core.timeline import Snapshot, Timeline
from webapp.core.trace import Trace

PROGRAM_FILES = {"python": "maze.py", "c": "maze.c", "java": "Maze.java"}
_ARGUMENTS = {"R": "r, c+1", "D": "r+1, c", "L": "r, c-1", "U": "r-1, c"}


class Line(NamedTuple):
    role: str
    code: str


@lru_cache(maxsize=256)
def listing(
    code: str, rule: Rule, order: str, language: NullTranslations = ENGLISH
) -> tuple[Line, ...]:
    return tuple(line for line in _lines(code, rule, order, language) if line.role != "+")


def lit_roles(timeline: Timeline, now: Snapshot) -> tuple[str, ...]:
    """The roles of the lines that run in this step."""
    trace, calls = timeline.trace, timeline.replay.calls
    at_exit = now.cell == trace.maze.exit
    if now.look:
        return (now.look.direction,)
    match now.action:
        case "visit":
            return (
                ("call", "mark", "test") if at_exit and not timeline.by_line else ("call", "mark")
            )
        case "backtrack":
            return ("unmark", "fail")
        case "return" if not at_exit:
            return (trace.order[calls.rank[now.event - 1]],)
        case "return" | "test":
            return ("test",)
        case "overflow":
            return (trace.order[calls.rank[now.event]],)
    return ()


def program(code: str, trace: Trace) -> str:
    """A complete program that holds the maze and prints the trace's path.

    A rule that ran out of budget here might run for years there, so `remember` stands in.
    """
    rule, maze = trace.rule if trace.complete else REMEMBER, trace.maze
    return (
        _templates()
        .get_template(f"{code}-program.jinja")
        .render(
            maze=maze,
            rows=[row[:-1] for row in walled_grid(maze)[:-1]],
            rule=rule,
            asked_rule=trace.rule,
            budget=f"{BUDGET:,}",
            order=", ".join(str(DIRECTION_NAMES[letter]) for letter in trace.order),
            visit="\n".join(line.code for line in _lines(code, rule, trace.order, ENGLISH)),
        )
    )


def _lines(code: str, rule: Rule, order: str, language: NullTranslations) -> list[Line]:
    tries = [
        (letter, _ARGUMENTS[letter], DIRECTION_NAMES[letter].render(language)) for letter in order
    ]
    template = _templates().get_template(f"{code}.jinja")
    text = template.render(rule=rule, tries=tries, _=language.gettext)
    return [Line(*line.split("|", 1)) for line in text.splitlines()]


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("webapp.formats", "code"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
