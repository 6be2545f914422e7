"""Whether an answer is right for its maze. There is a function for each kind of answer."""

from collections.abc import Callable, Hashable
from itertools import accumulate, groupby

from webapp.checking import answer_text
from webapp.checking.answer_text import Steps
from webapp.checking.exercise import Answer, Case, Exercise, Kind
from webapp.checking.faults import Fault
from webapp.checking.routes import Path, Routes
from webapp.maze import edits
from webapp.maze.directions import Cell, neighbour, way_between
from webapp.maze.maze import Maze
from webapp.messages import Message, count_cells, count_moves, count_paths

MISSES = Fault("misses-path", Message("This maze has a path, but %(who)s says that it has none."))
GIVES_NONE = Fault(
    "misses-path",
    Message("This maze has a path, but we found no path in the answer that %(who)s gave."),
)
INVENTS = Fault("false-path", Message("%(Who)s reports a path, but this maze has none."))
LACKS_YES = Message("This maze has a path, but %(who)s does not say “%(yes)s”.")
LACKS_NO = Message("This maze has no path, but %(who)s does not say “%(no)s”.")


def fault_in(
    text: str, answer: Answer, routes: Routes, require: tuple[str, ...] = ()
) -> Fault | None:
    """The fault in an answer, if any. `text` is all that the program printed or returned."""
    said = answer_text.said_in(text, answer.yes, answer.no)
    if len(said) == 2:
        both = Message(
            "%(Who)s says both “%(yes)s” and “%(no)s” for the same maze. It should say only one "
            "of them.",
            yes=answer.yes,
            no=answer.no,
        )
        return Fault("wrong-answer", both, "answer.no")
    if said == {False}:
        return MISSES if routes.shortest else None
    if said and not routes.shortest:
        return INVENTS
    if answer.kind is Kind.YES_NO:
        return None if said else _says_neither(answer, routes)
    part = answer_text.answer_part(text, answer)
    return _JUDGES[answer.kind](part, answer, routes, require)


def claim_in(text: str, answer: Answer, maze: Maze) -> Hashable:
    """What `fault_in` reads in the text. Two texts that give the same answer have equal claims."""
    said = frozenset(answer_text.said_in(text, answer.yes, answer.no))
    if answer.kind is Kind.YES_NO or False in said:
        return said
    part = answer_text.answer_part(text, answer)
    if answer.kind in (Kind.COUNT, Kind.LENGTH):
        return _number_in(part, answer)
    if answer.kind is Kind.DRAWING:
        return frozenset(frozenset(marks) for marks in _marks_in(part, answer, maze) if marks)
    return tuple(map(tuple, answer_text.paths_in(part)))


def expected_on(exercise: Exercise, case: Case) -> Message | None:
    """The right answer in words, if it follows from the case's maze alone; else None."""
    if not (exercise.maze and case.maze and exercise.answer.kind.is_about_the_maze):
        return None
    return expected_of(exercise.answer, Routes(exercise.maze, case.maze), exercise.require)


def expected_of(answer: Answer, routes: Routes, require: tuple[str, ...] = ()) -> Message:
    """A right answer, in words."""
    path = ", ".join(str(_as_answered(cell, answer, routes)) for cell in routes.shortest[:40])
    path += "…" * (len(routes.shortest) > 40)
    if answer.kind is Kind.YES_NO or not routes.shortest:
        words = answer.yes if routes.shortest else answer.no
        if words:
            return Message("“%(words)s”", words=words)
        return Message("that there is a path") if path else Message("that there is no path")
    if answer.kind is Kind.COUNT:
        return count_paths(len(routes.every or []))
    if answer.kind is Kind.ALL_PATHS:
        paths = count_paths(len(routes.every or []))
        return Message("a list of %(paths)s, such as %(path)s", paths=paths, path=path)
    if answer.kind is Kind.LENGTH:
        least = _length(len(routes.shortest), answer)
        if "shortest" in require or len(set(map(len, routes.every or []))) == 1:
            return least
        return Message("the length of a path, such as %(length)s", length=least)
    if "shortest" in require:
        return Message("a shortest path, such as %(path)s", path=path)
    return Message("a path, such as %(path)s", path=path)


def _says_neither(answer: Answer, routes: Routes) -> Fault | None:
    """The fault when neither phrase appears. If only one is defined, silence means the other."""
    if not (answer.yes and answer.no):
        if answer.yes and routes.shortest:
            return Fault("misses-path", LACKS_YES.given(yes=answer.yes))
        if not (answer.yes or routes.shortest):
            return Fault("false-path", LACKS_NO.given(no=answer.no)) if answer.no else INVENTS
        return None
    neither = Message(
        "%(Who)s says neither “%(yes)s” nor “%(no)s” for this maze. It should say one of them.",
        yes=answer.yes,
        no=answer.no,
    )
    return Fault("wrong-answer", neither, "answer.yes" if routes.shortest else "answer.no")


def _gives_nothing(answer: Answer, routes: Routes) -> Fault | None:
    """The fault, if any, when no path, number or picture could be read in the answer."""
    if not answer.no:
        return GIVES_NONE if routes.shortest else None
    if routes.shortest:
        return Fault(
            "wrong-answer",
            Message("We could not find an answer in what %(who)s printed or returned."),
            "answer.kind",
        )
    return Fault("wrong-answer", LACKS_NO.given(no=answer.no), "answer.no")


def _path(text: str, answer: Answer, routes: Routes, require: tuple[str, ...]) -> Fault | None:
    listed = answer_text.paths_in(text)
    paths = [_path_of(steps, answer, routes) for steps in listed]
    if not paths and answer.no and routes.shortest[2:] and "[]" in text:
        return Fault("false-path", Message("The path that %(who)s gives is empty."))
    if not paths:
        # A path between neighbours has nothing to list, if its ends are left out.
        return None if len(routes.shortest) == 2 and answer.no else _gives_nothing(answer, routes)
    if not routes.shortest:
        return INVENTS
    for steps, path in zip(listed, paths, strict=True):
        if fault := _not_a_path(steps, path, answer, routes):
            return fault
    if answer.kind is Kind.ALL_PATHS or "all-paths" in require:
        return _not_all(paths, answer, routes)
    return _not_shortest(min(map(len, paths)), routes, require)


def _path_of(steps: Steps, answer: Answer, routes: Routes) -> Path:
    """The steps as a path from the entrance. They may be listed backwards, or omit the ends."""
    entrance, exits = routes.maze.entrance, routes.exits
    pairs = [step for step, _ in groupby(steps) if isinstance(step, tuple)]
    if not pairs:
        return list(accumulate(map(str, steps), neighbour, initial=entrance))
    first = routes.spec.first if answer.first is None else answer.first
    turned = [pair[::-1] for pair in pairs] if answer.columns_first else pairs
    cells = [(row - first, col - first) for row, col in turned]
    choices = []
    for listed in cells, cells[::-1]:
        path = listed if listed[0] == entrance else [entrance, *listed]
        beside = [cell for cell in sorted(exits) if way_between(path[-1], cell) in routes.ways]
        choices.append(path if path[-1] in exits else path + beside[:1])
    is_reversed = cells[-1] == entrance or cells[0] in exits
    right = (p for p in choices if p[-1] in exits and not routes.first_wrong_move(p))
    return next(right, choices[is_reversed])


def _as_answered(cell: Cell, answer: Answer, routes: Routes) -> Cell:
    first = routes.spec.first if answer.first is None else answer.first
    row, col = cell[0] + first, cell[1] + first
    return (col, row) if answer.columns_first else (row, col)


def _not_a_path(steps: Steps, path: Path, answer: Answer, routes: Routes) -> Fault | None:
    if move := routes.first_wrong_move(path):
        one, other = (_as_answered(cell, answer, routes) for cell in move)
        if isinstance(steps[0], tuple) and one not in steps:
            # We added the entrance ourselves. These cells may be only a piece of a longer text.
            starts = Message(
                "The path that %(who)s gives starts at %(cell)s, which is not the entrance.",
                cell=other,
            )
            return Fault("false-path", starts, "answer.kind")
        message = Message(
            "The path that %(who)s gives goes from %(one)s to %(other)s, but the mouse cannot "
            "make that move.",
            one=one,
            other=other,
        )
        return Fault("false-path", message)
    if path[-1] in routes.exits:
        return None
    message = Message(
        "The path that %(who)s gives ends at %(cell)s, which is not the exit.",
        cell=_as_answered(path[-1], answer, routes),
    )
    return Fault("false-path", message)


def _not_all(paths: list[Path], answer: Answer, routes: Routes) -> Fault | None:
    if routes.every is None or sorted(paths) == sorted(routes.every):
        return None
    if len(paths) == len(routes.every):
        return Fault(
            "false-path",
            Message("%(Who)s lists the same path twice, or lists a path that visits a cell twice."),
        )
    fault = _wrong_count(len(paths), len(routes.every))
    return (
        fault
        if answer.kind is Kind.ALL_PATHS
        else fault._replace(kind="requirement", requirement="all-paths")
    )


def _wrong_count(count: int, right: int) -> Fault:
    message = Message(
        "This maze has %(paths)s, but %(who)s finds %(count)s.",
        paths=count_paths(right),
        count=count,
    )
    return Fault("misses-path" if count < right else "false-path", message)


def _not_shortest(cells: int, routes: Routes, require: tuple[str, ...]) -> Fault | None:
    if "shortest" not in require or cells == len(routes.shortest):
        return None
    message = Message(
        "The task asks for a shortest path. In this maze, a shortest path has %(least)s, but the "
        "path that %(who)s gives has %(cells)s.",
        least=count_cells(len(routes.shortest)),
        cells=count_cells(cells),
    )
    return Fault("requirement", message, requirement="shortest")


def _number_in(text: str, answer: Answer) -> int | None:
    """The answer's number: the first in the text if `answer.after` is set, else the last."""
    numbers = answer_text.numbers_in(text)
    return numbers[0 if answer.after else -1] if numbers else None


def _count(text: str, answer: Answer, routes: Routes, _: tuple[str, ...]) -> Fault | None:
    if (count := _number_in(text, answer)) is None:
        return _gives_nothing(answer, routes)
    if routes.every is None or count == len(routes.every):
        return None
    return _wrong_count(count, len(routes.every))


def _length(cells: int, answer: Answer) -> Message:
    return count_cells(cells) if answer.counts == "cells" else count_moves(cells - 1)


def _path_length(
    text: str, answer: Answer, routes: Routes, require: tuple[str, ...]
) -> Fault | None:
    number = _number_in(text, answer)
    if number is None or (number < 1 and not answer.no):
        return _gives_nothing(answer, routes)
    if not routes.shortest:
        return INVENTS
    cells = number + (answer.counts == "moves")
    if cells >= len(routes.shortest) and (routes.every is None or cells in map(len, routes.every)):
        return _not_shortest(cells, routes, require)
    message = Message(
        "%(Who)s gives the length %(number)s, but no path through this maze has that length. The "
        "shortest path has %(least)s.",
        number=number,
        least=_length(len(routes.shortest), answer),
    )
    return Fault("wrong-answer", message)


def _symbols_of_a_path(answer: Answer) -> list[str]:
    return (answer.mark or "*").split()


def _marks_in(text: str, answer: Answer, maze: Maze) -> list[set[Cell]]:
    """For each picture that can be read, the cells that are drawn as the path."""
    symbols = _symbols_of_a_path(answer)
    pictures = answer_text.pictures_in(text, maze.rows, maze.cols)
    return [{cell for cell, symbol in each.items() if symbol in symbols} for each in pictures]


def _drawing(text: str, answer: Answer, routes: Routes, require: tuple[str, ...]) -> Fault | None:
    maze, symbols = routes.maze, _symbols_of_a_path(answer)
    ends = {maze.entrance, *routes.exits}
    drawn = [marks - ends for marks in _marks_in(text, answer, maze)]
    if not any(drawn):
        if drawn and len(routes.shortest) == 2:
            return None
        fault = _gives_nothing(answer, routes)
        is_unreadable = not drawn and any(symbol in text for symbol in symbols)
        return fault and (fault._replace(depends_on="answer.kind") if is_unreadable else fault)
    if not routes.shortest:
        return INVENTS
    for marks in drawn:
        within = Routes(routes.spec, edits.paint(edits.fill(maze), marks | ends, wall=False))
        exact = [p for p in within.every or [] if marks <= set(p) and all(map(maze.is_floor, p))]
        if exact:
            return _not_shortest(len(exact[0]), routes, require)
    message = Message(
        "The cells that %(who)s marks in its picture of the maze do not form a single path from "
        "the entrance to the exit."
    )
    # Marks on walls may show that the picture was split into cells in the wrong way.
    is_on_floor = any(marks and all(map(maze.is_floor, marks)) for marks in drawn)
    return Fault("false-path", message, "" if is_on_floor else "answer.kind")


_JUDGES: dict[Kind, Callable[[str, Answer, Routes, tuple[str, ...]], Fault | None]] = {
    Kind.PATH: _path,
    Kind.ALL_PATHS: _path,
    Kind.COUNT: _count,
    Kind.LENGTH: _path_length,
    Kind.DRAWING: _drawing,
}
