"""Giving a maze to a program that comes with none: as a judge's input, a file or an argument."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from webapp.maze.directions import Cell
from webapp.maze.maze import Maze
from webapp.sources.programs import freedom
from webapp.sources.programs.experiments import Lab
from webapp.sources.programs.feeds import Feed
from webapp.sources.programs.forms import Form, Rows, form_with
from webapp.sources.programs.trial_mazes import TrialMazes
from webapp.sources.programs.understanding import Understanding

OURS = Maze.drawn("S...", ".#.#", "..#.", "#..E")
OUR_ROOM = replace(OURS, walls=bytes(16))
TO_THE_EXIT = 3
_BESIDE_OUR_EXIT = 3, 2
_PAIRS = {"#": ". -*", "X": "O. -", "*": " .", "+": ". "}


def feeds_to_try(known: Understanding, spelt: list[str], calls: list[str]) -> Iterator[Feed]:
    """Each with its symbols, which are set in `known`. `spelt` are those that the code has."""
    given, spellings = Feed.as_given(known.program), _spellings(spelt)
    spellings = [each for each in spellings if each[0] == known.program.wall] or spellings
    ways = []
    if "input" in known.traits and not given.stdin:
        ways.append(replace(given, on_input=True, is_guessed=True))
    if "files" in known.traits and not known.program.data:
        names = given.arguments or ("maze.txt", "out.txt")[: 2 * ("arguments" in known.traits)]
        typed = given.stdin or "maze.txt\n" * ("input" in known.traits)
        ways += [Feed(typed, each, True) for each in dict.fromkeys([names[:1], names])]
    for way, forms in product(ways, [_usual_forms, _other_forms]):
        for known.wall, known.floor, known.markers in spellings:
            for form in forms(known.rows_of(OURS)):
                yield replace(way, form=form)
    for call in calls:
        for known.wall, known.floor, known.markers in spellings:
            yield replace(given, call=call, is_guessed=True)


def _usual_forms(rows: Rows) -> Iterator[Form]:
    """How an online judge would give a square maze: its size, perhaps after a count of cases."""
    side = len(rows)
    for cases, size, separator in product(["", "1\n"], [f"{side} {side}", side], [" ", ""]):
        yield form_with(f"{cases}{size}\n", rows, separator, "")
    yield form_with(f"1\n{side}\n", rows, " ", "\n", row_end=" ")


def _other_forms(rows: Rows) -> Iterator[Form]:
    """As a program with prompts may ask for it: one thing at a time, and perhaps the ends."""
    side, last = len(rows), len(rows) - 1
    ends = [(" ", f"0 0\n{last} {last}\n"), (" ", f"1 1\n{side} {side}\n")]
    for size in f"{side}\n{side}\n", f"{side}\n", f"{side} {side}\n", "":
        for separator, below in (" ", ""), ("", ""), ("\n", ""), *ends:
            yield form_with(size, rows, separator, below)


def fit(lab: Lab) -> int:
    """0 if it does not see our walls; 1 if it does; 2 if it gets far; 3 if to the exit."""
    known = lab.known
    walk, in_room = (lab.walk(known.rows_of(maze)) for maze in (OURS, OUR_ROOM))
    if not walk.moves or (walk.moves == in_room.moves and (walk.is_loop or len(walk.moves) > 6)):
        return 0
    top, left = walk.moves[0].cell if known.feed.form else (0, 0)
    if min(top, left) < 0:  # It counts from 1, and was given ends that count from 0.
        return 0
    went_on = [(row - top, col - left) for row, col in walk.went_on_from]
    if not (_respects_our_walls(went_on) or _respects_our_walls([c[::-1] for c in went_on])):
        return 0
    cells = {(row - top, col - left) for (row, col), _ in walk.moves}
    if _BESIDE_OUR_EXIT in cells and not (walk.slip or walk.was_stopped):
        return TO_THE_EXIT
    return 2 if len(cells) > 4 else 1


def answers_a_judge(lab: Lab) -> bool:
    """With no mouse to watch, a form must give the right answer on each kind of plain maze."""
    known = lab.known
    if not (known.feed.form and (contrast := lab.contrast(OURS))):
        return False
    mazes = TrialMazes(known)
    plain = OURS, mazes.with_dead_ends(), mazes.two_routes(), mazes.sealed_entrance()
    if [contrast.finds(lab.walk_on(maze)) for maze in plain] != [True, True, True, False]:
        return False
    known.positions = []
    known.free_size = known.keeps_square = False
    freedom.by_trying(lab, contrast)
    return True


def _respects_our_walls(cells: list[Cell]) -> bool:
    return all(OURS.is_floor(cell) for cell in cells if OURS.holds(cell))


def _spellings(symbols: list[str]) -> list[tuple[str, str, tuple[str, str]]]:
    """Wall, floor and ends: 1 as floor, as judges have it; 1 as wall; the code's characters."""
    spelt = [
        (wall, floor)
        for wall, floors in _PAIRS.items()
        for floor in floors
        if wall in symbols or floor in symbols
    ]
    spelt.sort(key=lambda pair: -sum(symbol in symbols for symbol in pair))
    ends = next((pair for pair in product("Ss", "EGFTDeg") if set(pair) <= set(symbols)), ("", ""))
    lettered = [(wall, floor, ends) for wall, floor in [("0", "1"), ("1", "0"), *spelt[:3]]]
    return lettered + [("1", "0", ("2", "3"))] * ({"2", "3"} <= set(symbols))
