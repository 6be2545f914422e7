"""A student's program, or a pasted log, as parameters of a link."""

import re
from collections.abc import Mapping
from functools import lru_cache
from importlib.util import decode_source

from webapp.formats.packing import MAX_PACKED, checked, pack, too_long, unpack
from webapp.messages import InputError, Message
from webapp.sources.logs import Entry, Log
from webapp.sources.programs.program import Program

MAX_PROGRAM, MAX_INPUT = 20_000, 5000
_PROGRAM, _INPUT, _LOG = Message("The program"), Message("The input"), Message("The log")
CORRECTIONS = "grid", "wall", "position"
_MAX_LOG_TEXT = 1_000_000
_ENTRY = re.compile(r"([vbr])(-?[0-9]{1,7}),(-?[0-9]{1,7})")
_KINDS = {"v": "visit", "b": "backtrack", "r": "return"}


def decoded(data: bytes) -> str:
    """A source file's text. It is UTF-8, unless a line at its top names its encoding."""
    if len(data) > 4 * MAX_PROGRAM:
        raise too_long(_PROGRAM, MAX_PROGRAM)
    try:
        return decode_source(data)
    except (UnicodeError, SyntaxError, LookupError):
        raise InputError("The file is not UTF-8 text: save it as UTF-8.") from None


def submitted(source: str, stdin: str = "") -> Program:
    if not source.strip():
        raise InputError("There is no program here: it is empty.")
    return Program(checked(source, MAX_PROGRAM, _PROGRAM), checked(stdin, MAX_INPUT, _INPUT))


def parse_program(params: Mapping[str, str]) -> Program | None:
    if not params.get("program"):
        return None
    return Program(
        unpack(params["program"], MAX_PROGRAM, _PROGRAM),
        unpack(params["input"], MAX_INPUT, _INPUT) if params.get("input") else "",
        *(params.get(name, "")[:200] for name in CORRECTIONS),
    )


@lru_cache(maxsize=16)
def program_params(program: Program) -> dict[str, str]:
    texts = {"program": pack(program.source), "input": program.stdin and pack(program.stdin)}
    return texts | {name: getattr(program, name) for name in CORRECTIONS}


@lru_cache(maxsize=4)
def pack_log(log: Log) -> str:
    """Each cell is written as the move from the one before, which compresses well."""
    words, (row, col) = (
        ["path" if log.is_answer else "walk", "cut" if log.is_cut else "whole"],
        (0, 0),
    )
    for kind, (r, c) in log.entries:
        words.append(f"{kind[0]}{r - row},{c - col}")
        row, col = r, c
    return pack(" ".join(words))


@lru_cache(maxsize=4)
def unpack_log(code: str) -> Log:
    text, entries, (row, col) = unpack(code, _MAX_LOG_TEXT, _LOG), [], (0, 0)
    for match in _ENTRY.finditer(text):
        row, col = row + int(match[2]), col + int(match[3])
        entries.append(Entry(_KINDS[match[1]], (row, col)))
    return Log(tuple(entries), text.startswith("path"), " cut" in text[:9])


def fitted(log: Log) -> Log:
    """As much of the log as a link can hold."""
    while len(log.entries) > _MAX_LOG_TEXT // 12 or len(pack_log(log)) > MAX_PACKED:
        kept = min(len(log.entries) * 3 // 4, _MAX_LOG_TEXT // 12)
        log = Log(log.entries[:kept], log.is_answer, is_cut=True)
    return log
