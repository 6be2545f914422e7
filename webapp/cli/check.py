"""`backtrack check`: try each program on many mazes, and report the smallest that breaks it."""

import json
import os
import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

from pebble import ProcessExpired

from webapp.cli.files import CommandError, print_csv, read_file
from webapp.formats.carried import decoded, submitted
from webapp.formats.link import verdict_link
from webapp.formats.text import saved_text
from webapp.maze.directions import parse_order
from webapp.messages import InputError, excerpt
from webapp.pool import TIMEOUT, process_pool
from webapp.sources import runners
from webapp.sources.programs.runner import NotReadyError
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
    reports: list[Report] = []
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(_reports(files, order)) as coming:
        _wait_for_runners()
        for report in coming:
            reports.append(report)
            progress = f"[{len(reports)}/{len(files)}] {_shown(report['file'])}"
            print(f"{progress}: {report['verdict']}", file=sys.stderr)
            if options.json:
                print(json.dumps(report), flush=True)
    signal.signal(signal.SIGTERM, usual)
    if options.csv:
        print_csv([KEYS, *(report.values() for report in reports)])
    elif reports and not options.json:
        _print_table(reports)
    if len(reports) < len(files):
        print(f"Stopped after {len(reports)} of {len(files)} programs.", file=sys.stderr)
        return 130
    return int(any(report["verdict"] != "pass" for report in reports))


def _unchecked(file: str, cause: object) -> Report:
    return dict.fromkeys(KEYS) | {
        "file": file,
        "verdict": "unknown",
        "message": str(cause),
        "mazes_tried": 0,
    }


def check_file(file: str, order: str | None, data: bytes | None = None) -> Report:
    try:
        program = submitted(decoded(read_file(file) if data is None else data))
    except (CommandError, InputError) as error:
        return _unchecked(file, error)
    verdict = check_program(program, order)
    return {
        "file": file,
        "verdict": verdict.verdict,
        "fault": verdict.fault,
        "message": str(verdict.message).strip(),
        "maze": saved_text(verdict.maze) if verdict.maze and verdict.fault else None,
        "line": verdict.line,
        "mazes_tried": verdict.mazes_tried,
        "link": "/?" + verdict_link(program, verdict).query(),
    }


def _reports(files: list[str], order: str | None) -> Generator[Report, None, None]:
    pool = process_pool(min(os.cpu_count() or 1, 8, len(files)), niceness=0)
    try:
        # Only this process has the standard input.
        given = [(file, order, read_file(file) if file == "-" else None) for file in files]
        jobs = [pool.schedule(check_file, each, timeout=TIMEOUT) for each in given]
        for file, job in zip(files, jobs, strict=True):
            try:
                yield job.result()
            except (ProcessExpired, TimeoutError):
                yield _unchecked(file, "Backtrack ran into a fault of its own.")
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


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


def _wait_for_runners() -> None:
    said = -1
    while True:
        try:
            return runners.prepare()
        except NotReadyError as error:
            if error.progress is None:
                raise CommandError(str(error.message)) from None
            if (tenths := int(error.progress * 10)) > said:
                news = error.message if said < 0 else "Building:"
                print(f"{news} {error.progress:.0%}", file=sys.stderr)
                said = tenths
        time.sleep(0.5)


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
