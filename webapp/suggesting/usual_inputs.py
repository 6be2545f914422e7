"""Giving a maze to a program that comes with none: as a judge's input, a file or an argument."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from webapp.checking.exercise import MazeCases
from webapp.checking.inputs import maze_job, rows_of
from webapp.maze import edits
from webapp.maze.maze import Maze
from webapp.running.endings import Cause
from webapp.running.events import Ended
from webapp.running.program import File
from webapp.suggesting.calls import calls_to_try
from webapp.suggesting.grids import OTHER_SYMBOL, Grid
from webapp.suggesting.lab import Lab
from webapp.suggesting.positions import moving_pairs

OUR_MAZE = Maze.drawn("S...", ".#.#", "..#.", "#..E")
_FLOORS_BY_WALL = {"#": ". -*", "X": "O. -", "x": ". o", "*": " .", "+": ". "}
_WAY_IN = "call", "input", "arguments", "files", "separator", "row_separator", "first"
_ENDS = "\n$entrance_row $entrance_col\n$exit_row $exit_col\n"


def states_the_way_in(lab: Lab) -> bool:
    spec = lab.corrections.on_maze(MazeCases(), *_WAY_IN)
    return bool(spec.call or spec.placeholders.keys() & {"grid", "walls"})


def our_grids(lab: Lab) -> Iterator[Grid]:
    """Our own maze, in each likely input format and with each likely set of symbols."""
    is_stated = states_the_way_in(lab)
    for ways in [_stated_ways(lab)] if is_stated else _ways(lab):
        for spelling, way in product(_spellings(lab), ways):
            spec = replace(way, **spelling)  # type: ignore[arg-type]
            rows, own = rows_of(spec, OUR_MAZE), maze_job(spec, OUR_MAZE)
            yield Grid(
                "", rows, spec, own, is_ours=True, has_guessed_input=not (is_stated or spec.call)
            )


def _stated_ways(lab: Lab) -> list[MazeCases]:
    given = MazeCases(input=lab.program.stdin.replace("$", "$$"))
    guesses = (replace(given, separator=s, first=first) for first in (0, 1) for s in (" ", ""))
    return list(dict.fromkeys(lab.corrections.on_maze(each, *_WAY_IN) for each in guesses))


def _ways(lab: Lab) -> Iterator[list[MazeCases]]:
    program, survey = lab.program, lab.survey
    if calls := tuple(calls_to_try(survey, program.language)):
        lab.expect_calls(calls)
        yield from ([MazeCases(call=call)] for call in calls)
    for layouts in _judges_layouts(), _prompted_layouts():
        if lab.hints.reads_input and not program.stdin:
            yield layouts
        if lab.hints.reads_files and not program.data:
            arguments = (
                tuple(program.arguments.split()) or ("maze.txt",) * lab.hints.reads_arguments
            )
            typed = program.stdin.replace("$", "$$") or "maze.txt\n" * lab.hints.reads_input
            name = arguments[0] if arguments else "maze.txt"
            yield [
                replace(each, input=typed, arguments=arguments, files=(File(name, each.input),))
                for each in layouts
            ]


def _judges_layouts() -> list[MazeCases]:
    """Online judges' formats: perhaps a count of cases, then the maze's size, then its rows."""
    choices = product(["", "1\n"], ["$rows $cols", "$rows"], [" ", ""])
    layouts = [
        MazeCases(input=f"{cases}{size}\n$grid\n", separator=s) for cases, size, s in choices
    ]
    return [*layouts, MazeCases(input="1\n$rows\n$grid\n", separator=" ", row_separator=" ")]


def _prompted_layouts() -> list[MazeCases]:
    """Formats for a program that prompts: size, rows, then perhaps one more answer or the ends."""
    layouts = []
    for size in "$rows\n$cols\n", "$rows\n", "$rows $cols\n", "":
        layouts += [MazeCases(input=f"{size}$grid\n", separator=s) for s in (" ", "", "\n")]
        layouts += [MazeCases(input=f"{size}$grid\n1\n", separator=" ")]
        layouts += [MazeCases(input=f"{size}$grid{_ENDS}", separator=" ", first=n) for n in (0, 1)]
    return layouts


def _spellings(lab: Lab) -> list[dict[str, str]]:
    """The symbols to try: 1 as floor (as online judges use), 1 as wall, and those in the code."""
    symbols = lab.hints.symbols
    spelt = [
        (wall, floor)
        for wall, floors in _FLOORS_BY_WALL.items()
        for floor in floors
        if wall in symbols or floor in symbols
    ]
    spelt.sort(key=lambda pair: -sum(symbol in symbols for symbol in pair))
    ends = next((pair for pair in product("Ss", "EGFTDeg") if set(pair) <= symbols), ("", ""))
    choices = [(*pair, *ends) for pair in [("0", "1"), ("1", "0"), *spelt[:4]]]
    choices += [("1", "0", "2", "3")] * ({"2", "3"} <= symbols)
    names = "wall", "floor", "entrance", "exit"
    stated = {name: value for name, value in lab.corrections.maze if name in names}
    if wall := stated.get("wall"):
        choices.insert(0, (wall, OTHER_SYMBOL.get(wall, "."), *ends))
    guesses = [dict(zip(names, each, strict=True)) | stated for each in choices]
    return [
        each
        for at, each in enumerate(guesses)
        if each["wall"] != each["floor"] and each not in guesses[:at]
    ]


def gets_in(lab: Lab, grid: Grid) -> bool:
    """Whether the program seems to read this grid. The test is quick, as many formats are tried."""
    if not grid.has_guessed_input:
        return True
    events = lab.probe(grid.own)
    is_stuck = any(
        isinstance(e, Ended) and e.ending.cause not in (Cause.EXIT, Cause.INPUT) for e in events
    )
    if moving_pairs(events) or is_stuck:
        return bool(moving_pairs(events))
    sealed = edits.paint(OUR_MAZE, [(3, 2)], wall=True)
    return lab.run(grid.own).output != lab.run_on(grid.spec, sealed).output
