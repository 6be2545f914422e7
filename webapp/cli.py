"""The `backtrack` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from webapp.core.messages import InputError
from webapp.core.rules import DEFAULT_ORDER, RULES, parse_order, parse_rule
from webapp.core.solver import BUDGET, solve
from webapp.formats.lesson_file import LessonError
from webapp.formats.reading import MAX_BYTES, read_grid, read_maze
from webapp.formats.reading.legend import propose_legend, with_walls
from webapp.formats.report import trace_json
from webapp.formats.text import printed_text
from webapp.formats.values import parse_cell
from webapp.server import StartError, serve


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"backtrack: {' '.join(message.split())}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args((sys.argv[1:] if arguments is None else arguments) or ["serve"])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if options.command == "serve":
            serve(options.host, options.port, options.workers)
        else:
            _solve(options)
    except (InputError, LessonError, StartError) as error:
        parser.error(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python must not flush to it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser() -> _Parser:
    parser = _Parser(prog="backtrack", description="Learn recursion with a mouse in a maze.")
    commands = parser.add_subparsers(dest="command", required=True)

    add = commands.add_parser("serve", help="start the web app (the default)").add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets a class join (default: %(default)s)")
    add("--port", type=int, default=8000, help="default: %(default)s")
    add("--workers", type=int, help="processes (default: one a core, at most 4)")

    add = commands.add_parser("solve", help="solve the maze in a file").add_argument
    add("file", metavar="FILE", help="text, code or a picture; - reads standard input")
    add("--rule", default="classic", metavar="|".join(RULES))
    add("--order", default=DEFAULT_ORDER, help="directions to try (default: %(default)s)")
    add("--entrance", metavar="ROW,COL")
    add("--exit", metavar="ROW,COL")
    add("--wall", metavar="SYMBOLS", help="the symbols that are walls")
    add("--json", action="store_true", help="print the path and the trace as JSON")
    return parser


def _solve(options: argparse.Namespace) -> None:
    rule, order = parse_rule(options.rule), parse_order(options.order)
    ends = [None if end is None else parse_cell(end) for end in (options.entrance, options.exit)]
    grid = read_grid(_read(options.file))
    legend = propose_legend(grid)
    if options.wall is not None:
        legend = with_walls(grid, legend, options.wall)
    reading = read_maze(grid, legend, *ends)
    trace = solve(reading.maze, rule, order)

    notes = [str(note) for note in reading.notes]
    if notes:
        notes.append("To change a guess, use --wall, --entrance or --exit.")
    if not trace.complete:
        notes.append(
            f"The trace was cut at {BUDGET:,} moves, because {rule.name} walks the same cells "
            "again and again. The answer is still true; --rule remember gives a whole trace."
        )
    if not rule.stops_at_exit:
        notes.append(
            f"Paths found: {'' if trace.complete else 'at least '}{len(trace.arrivals):,}."
        )
    for note in notes:
        print(note, file=sys.stderr)
    print(trace_json(trace) if options.json else printed_text(trace), end="", flush=True)


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise StartError(f"Cannot read {name}: {error.strerror}.") from None
