"""Reading an answer: where it is, and the words, numbers, paths and pictures in it.

A returned value is read as text too, so `[(0, 0), (1, 0)]` is one path whether printed or returned.
"""

import re
from collections.abc import Callable, Iterator
from itertools import product

from webapp.checking.exercise import Answer, Kind
from webapp.maze.directions import Cell
from webapp.running.endings import Cause
from webapp.running.jobs import Rows
from webapp.running.outcome import Outcome

Steps = list[Cell] | list[str]
"""A path as the program gives it: cells, or directions."""
Picture = dict[Cell, str]

_NUMBER = r"(?:[a-z_]{1,8} ?[=:] ?)?(-?[0-9]{1,4})"
_CELL_FORMS = (
    re.compile(rf"[(\[{{<] *{_NUMBER}(?:\] ?\[|[ ,;，]+){_NUMBER} *[)\]}}>]", re.I),
    re.compile(r"(?<![0-9,.])([0-9]{1,3}), ?([0-9]{1,3})(?![0-9,.])"),
    re.compile(r"(?m)^[^0-9\n]*\b([0-9]{1,3})[ \t]+([0-9]{1,3})[ \t]*$"),
)
"""The ways a cell may be written: as (1, 2), as 1,2, or as 1 2 alone on a line."""
_WAY_NAMES = {
    "U": "up north n u ↑ 上 北",
    "D": "down south s d ↓ 下 南",
    "L": "left west w l ← 左 西",
    "R": "right east e r → 右 東",
}
_WAYS = {name: way for way, names in _WAY_NAMES.items() for name in names.split()}
_DIRECTIONS = re.compile(
    r"(?<![A-Za-z])(?:(?i:up|down|left|right|north|south|east|west)|[UDLR]+|[NSEW]+|[udlr]+)"
    r"(?![A-Za-z])|[↑↓←→上下左右]"
)
_BETWEEN_PATHS = re.compile(r"\n|(?<=[)\]}'\"])\] *,? *\[(?=[(\[{'\"])")
_SPLITTERS: list[Callable[[str], list[str]]] = [
    lambda line: [a or b for a, b in re.findall(r"'(.)'|([^\s,\[\]]+)", line)],
    *(
        lambda line, at=at, pitch=pitch: list(line[at::pitch])
        for pitch, at in [(1, 0), (2, 0), (2, 1), (3, 0), (3, 1)]
    ),
]
"""The ways to split a line into cells: into words, or into every 1st, 2nd or 3rd character."""


def whole_answer(answer: Answer, outcome: Outcome) -> str:
    """The answer's text: the value that the exercise names, else the call's value, else the
    output."""
    if answer.function:
        return outcome.results.get(answer.function, "")
    if answer.variable:
        return outcome.variables.get(answer.variable, "")
    if outcome.value is not None:
        return outcome.value
    if not answer.kind.is_about_the_maze:
        return outcome.output
    # Some say that there is no path by raising an exception, or on the error stream.
    raised = outcome.ending.detail if outcome.ending and outcome.cause is Cause.RAISED else ""
    return outcome.output + outcome.errors + raised


def answer_part(text: str, answer: Answer) -> str:
    """The text between `answer.after` and `answer.before`. Empty if either phrase is missing.

    A single path or number follows the last `after`; any other answer follows the first.
    """
    if answer.after:
        found = list(_phrase(answer.after).finditer(text))
        is_single = answer.kind.is_about_the_maze and answer.kind is not Kind.ALL_PATHS
        text = text[found[-1 if is_single else 0].end() :] if found else ""
    if answer.before:
        end = _phrase(answer.before).search(text)
        text = text[: end.start()] if end else ""
    return text


def without_rows(text: str, rows: Rows) -> str:
    """The text without its empty lines, and without lines that only repeat a row of the maze."""
    copies = {"", *("".join("".join(row).split()) for row in rows)}
    return "\n".join(line for line in text.splitlines() if "".join(line.split()) not in copies)


def said_in(text: str, yes: str, no: str) -> set[bool]:
    """Which phrases the text has: True for `yes`, False for `no`.

    The longer phrase wins, so "No path found" does not count as "path found".
    """
    phrases = sorted(filter(None, [yes, no]), key=len, reverse=True)
    pattern = "|".join(f"({_phrase(each).pattern})" for each in phrases)
    found = re.finditer(pattern, text, re.I) if phrases else ()
    return {phrases[(match.lastindex or 1) - 1] == yes for match in found}


def _phrase(words: str) -> re.Pattern[str]:
    """A pattern for the words in any letter case and spacing, but not inside a longer word."""
    words = words.strip()
    start = r"(?<![A-Za-z0-9-])" if re.match("[A-Za-z0-9-]", words) else ""
    end = r"(?![A-Za-z0-9])" if re.match("[A-Za-z0-9]", words[-1:]) else ""
    return re.compile(start + r"\s+".join(map(re.escape, words.split())) + end, re.I)


def numbers_in(text: str) -> list[int]:
    """The whole numbers that are not part of a cell."""
    text = _CELL_FORMS[0].sub(" ", text)
    return [int(n) for n in re.findall(r"(?<![0-9.])(-?[0-9]{1,18})(?:\.0+)?(?!\.?[0-9])", text)]


def paths_in(text: str) -> list[Steps]:
    """The paths in the text: one for each line, list or word such as DDR.

    Steps that are printed one to a line are joined into one path.
    """
    parts = _BETWEEN_PATHS.split(text)
    for form in _CELL_FORMS:
        found = [[(int(a), int(b)) for a, b in form.findall(part)] for part in parts]
        if rows := list(filter(None, found)):
            return [*rows] if any(row[1:] for row in rows) else _cut_at_each_start(rows)
    words = list(filter(None, map(_DIRECTIONS.findall, parts)))
    if any(word.lower() not in _WAYS for row in words for word in row):  # Such as DDR.
        words = [list(w) for row in words for w in row if w.lower() not in _WAYS or len(w) == 1]
    elif not any(row[1:] for row in words):
        words = [[row[0] for row in words]] if words else []
    return [[_WAYS[word.lower()] for word in row] for row in words]


def _cut_at_each_start(rows: list[list[Cell]]) -> list[Steps]:
    paths: list[list[Cell]] = []
    for [cell] in rows:
        if cell == rows[0][0]:
            paths.append([])
        paths[-1].append(cell)
    are_whole = all(path[-1] == paths[-1][-1] for path in paths)
    return [*paths] if are_whole else [[cell for [cell] in rows]]


def pictures_in(text: str, rows: int, cols: int) -> Iterator[Picture]:
    """For each way to split a line into cells, the last table of that size."""
    lines = [part for line in text.splitlines() if line for part in re.split(r"\], ?\[", line)]
    for split in _SPLITTERS:
        table: list[list[str]] = []
        for line in reversed(lines):
            cells = split(line)
            is_row = (
                len(cells) >= cols and not "".join(cells[cols:]).strip() and not _is_prose(line)
            )
            table = [cells, *table] if is_row else []
            if len(table) == rows:
                yield {(r, c): table[r][c] for r, c in product(range(rows), range(cols))}
                break


def _is_prose(line: str) -> bool:
    words = re.findall("[A-Za-z][a-z]{2,}", re.sub("(?i)true|false", "", line))
    return any(len(set(word.lower())) > 3 for word in words)
