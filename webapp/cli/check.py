"""`backtrack check`: try each program on many mazes, and report the smallest that breaks it."""

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import decode_source
from multiprocessing import get_context
from pathlib import Path

from webapp.cli.files import CommandError, read_file
from webapp.formats.carried import submitted
from webapp.formats.link import verdict_link
from webapp.formats.spreadsheet import safe_csv
from webapp.formats.text import saved_text
from webapp.maze.directions import parse_order
from webapp.messages import InputError, excerpt
from webapp.sources.python import build
from webapp.teaching.judging.judge import check_program

HELP = "try students' Python programs on many mazes"
KEYS = "file", "verdict", "fault", "message", "maze", "line", "mazes_tried", "link"
Report = dict[str, object]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("programs", nargs="+", metavar="PROGRAM", help="a file, or a folder of .py")
    parser.add_argument("--order", help="hold the programs to these directions, such as RDLU")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="a line of JSON for each program")
    form.add_argument("--csv", action="store_true", help="a table for a spreadsheet")


def run(options: Namespace) -> int:
    order = options.order and parse_order(options.order)
    files = [file for name in options.programs for file in _files(name)]
    _wait_for_sandbox()
    reports = []
    for report in _reports(files, order):
        reports.append(report)
        print(
            f"[{len(reports)}/{len(files)}] {_shown(report['file'])}: {report['verdict']}",
            file=sys.stderr,
        )
        if options.json:
            print(json.dumps(report), flush=True)
    if options.csv:
        print("\ufeff" + safe_csv([KEYS, *(report.values() for report in reports)]), end="")
    elif not options.json:
        _print_table(reports)
    return int(any(report["verdict"] != "pass" for report in reports))


def check_file(file: str, order: str | None) -> Report:
    report: Report = dict.fromkeys(KEYS) | {"file": file, "verdict": "unknown", "mazes_tried": 0}
    try:
        program = submitted(decode_source(read_file(file)))
    except (CommandError, InputError) as error:
        return report | {"message": str(error)}
    except (UnicodeError, SyntaxError, LookupError):
        return report | {"message": "The file is not UTF-8 text: save it as UTF-8."}
    verdict = check_program(program, order)
    return report | {
        "verdict": verdict.verdict,
        "fault": verdict.fault,
        "message": str(verdict.message).strip(),
        "maze": saved_text(verdict.maze) if verdict.maze and verdict.fault else None,
        "line": verdict.line,
        "mazes_tried": verdict.mazes_tried,
        "link": "/?" + verdict_link(program, verdict).query(),
    }


def _reports(files: list[str], order: str | None) -> Iterator[Report]:
    check = partial(check_file, order=order)
    if len(files) < 3 or "-" in files:
        yield from map(check, files)
        return
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8, len(files)), get_context("spawn")) as pool:
        yield from pool.map(check, files)


def _files(name: str) -> list[str]:
    path = Path(name)
    if name != "-" and not path.exists():
        raise CommandError(f"Cannot read {name}: No such file or directory.")
    if not path.is_dir():
        return [name]
    # Hidden folders hold environments, and macOS leaves ._x.py beside x.py.
    found = [
        str(file)
        for file in sorted(path.rglob("*.[pP][yY]"))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    ]
    if not found:
        raise CommandError(f"There is no .py file in {name}.")
    return found


def _wait_for_sandbox() -> None:
    said = -1
    while (status := build.status()).state == "building":
        if int(status.progress * 10) > said:
            said = int(status.progress * 10)
            print(
                f"{status.message if not said else 'Building:'} {status.progress:.0%}",
                file=sys.stderr,
            )
        time.sleep(0.5)
    if status.state == "failed":
        raise CommandError(str(status.message))


def _shown(text: object) -> str:
    """A student's text must not carry a terminal's control codes."""
    return excerpt(str(text), 400)


def _print_table(reports: list[Report]) -> None:
    width = max(len(_shown(report["file"])) for report in reports)
    print(f"{'File':{width}}  Verdict  {'Fault':12}  Line  What happened")
    for report in reports:
        fault, line = report["fault"] or "", report["line"] or ""
        print(
            f"{_shown(report['file']):{width}}  {report['verdict']:7}  {fault:12}  {line:>4} ",
            _shown(report["message"]),
        )
    print("\nTo watch a run, put its link after the app's address, such as http://127.0.0.1:8000")
    for report in reports:
        if report["link"]:
            print(f"\n{_shown(report['file'])}\n{report['link']}")
