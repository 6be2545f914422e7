"""Generalising from a program's own maze to the ends, sizes and directions that it supports.

One successful run, or clear support in the code, widens the range. A failure never narrows it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, islice, permutations

from webapp.checking import rooms
from webapp.checking.carving import Carver
from webapp.checking.exercise import SIDES, Answer, Ends, Kind, MazeCases, Sizes
from webapp.checking.families import families, middles_of_the_sides, needing_diagonals, usual_carver
from webapp.checking.maze_answers import fault_in
from webapp.checking.routes import Routes
from webapp.maze.directions import DEFAULT_ORDER, DIAGONAL, EIGHT_WAYS, Cell, way_between, ways_of
from webapp.maze.maze import Maze
from webapp.maze.shortest import shortest_path
from webapp.sources.walks import Mouse
from webapp.suggesting.grids import Grid
from webapp.suggesting.lab import Lab
from webapp.suggesting.plain_runs import PlainRuns

_LARGEST = 8
"""The longest side to try. Students' arrays often have room for only ten rows and columns."""


@dataclass(frozen=True)
class Generaliser:
    lab: Lab
    grid: Grid
    own: Maze
    own_runs: PlainRuns
    """Runs on mazes with the size, entrance and exit of the program's own maze."""
    answer: Answer
    mouse: Mouse | None

    def widened(self, spec: MazeCases) -> MazeCases:
        """Widen `spec`, which has the size and the ends of the program's own maze."""
        variants = [self._with_sizes(self._with_ends(each)) for each in self.templates(spec)]
        spec = max(
            variants,
            key=lambda s: (rooms.has_free_ends(s), s.sizes is Sizes.ANY, s.sizes is Sizes.SQUARE),
        )
        if spec.sizes is Sizes.SQUARE and self._provides_for_oblongs(spec):
            spec = replace(spec, sizes=Sizes.ANY)
        return _with_named_ends(spec)

    def templates(self, spec: MazeCases) -> Iterator[MazeCases]:
        """Each way to read the numbers in the program's sample input as its size and its ends."""
        if not (sample := self.grid.sample):
            yield spec
            if self.grid.has_guessed_input and self.grid.is_ours and "cols" in spec.placeholders:
                template = spec.files[0].text if spec.files else spec.input
                turned = self.grid.written_as(
                    re.sub(r"\$rows(\s)\$cols", r"$cols\1$rows", template)
                )
                yield replace(spec, input=turned.input, files=turned.files)
            return
        explained = sample.explanations(self.own.entrance, self.own.exit)
        for template, first in dict.fromkeys(
            (sample.template(names), first) for names, first in explained
        ):
            written = self.grid.written_as(template)
            has_ends = "$entrance_row" in template or "$exit_row" in template
            yield replace(
                spec,
                input=written.input,
                files=written.files,
                first=first if has_ends else spec.first,
            )

    def _runs(self, carver: Carver) -> PlainRuns:
        return PlainRuns(self.lab, carver, self.mouse and self.mouse.watch, self.answer.is_a_value)

    def _solves(
        self, spec: MazeCases, size: rooms.Size, ends: tuple[Cell, Cell] | None = None
    ) -> bool:
        """Whether the program handles a maze of this shape as well as one of its own shape."""
        if not (room := rooms.empty_room(spec, size, ends)):
            return False
        runs = self._runs(Carver(spec, room))
        # A corridor may pass through a start that is written in the code, and so be solved.
        if (mouse := self.mouse) and mouse.is_sure:
            walks = (mouse.walk_in(run.outcome, room.entrance) for run in runs.corridors)
            if not all(walks):
                return False
        own = self._answered_in_its_own_shape
        return own <= self._answered(runs) if own else self._arrives(runs)

    @cached_property
    def _answered_in_its_own_shape(self) -> set[int]:
        return self._answered(self._runs(self.own_runs.carver))

    def _answered(self, runs: PlainRuns) -> set[int]:
        """In which corridors the program finds the path, and finds none when the exit is sealed."""
        found = set()
        for number, maze in enumerate(runs.corridor_mazes):
            sealed = runs.carver.sealed(maze, maze.exit)
            if self.answer.kind.is_about_the_maze and not shortest_path(sealed):
                faults = ([run.fault(self.answer) for run in runs.on(m)] for m in (maze, sealed))
                if all(each == [None] for each in faults):
                    found.add(number)
        return found

    def _arrives(self, runs: PlainRuns) -> bool:
        """Whether the mouse reaches the exit. This is for a program whose answers show nothing."""
        for maze in runs.corridor_mazes if self.mouse else []:
            outcome = self.lab.run_on(runs.carver.spec, maze, runs.watch)
            walk = self.mouse and self.mouse.walk_in(outcome, maze.entrance)
            if walk and maze.exit in walk.cells and maze.exit not in walk.went_on_from:
                return True
        return False

    def _with_ends(self, spec: MazeCases) -> MazeCases:
        """Let the entrance and exit vary, if the program finds them in other rows and columns."""
        own, size = self.own, (self.own.rows, self.own.cols)
        in_the_wall = {own.entrance, own.exit} & rooms.outer_wall(spec, size)
        is_exit_told = spec.exit or "exit_row" in spec.placeholders
        kinds = [Ends.GAPS if len(in_the_wall) == 2 else Ends.ANYWHERE] if is_exit_told else []
        if in_the_wall == {own.exit} and spec.walled == SIDES and not spec.exit:
            kinds.append(Ends.ANY_EDGE)
        for free in filterfalse(rooms.untold_ends, (replace(spec, ends=kind) for kind in kinds)):
            entrances, exits = map(middles_of_the_sides, rooms.places_for_ends(free, size))
            moved = [(entrances[a], exits[b]) for a, b in permutations(range(4), 2)]
            apart = (
                ends
                for ends in moved
                if _are_apart(ends[0], own.entrance) and _are_apart(ends[1], own.exit)
            )
            if any(self._solves(free, size, ends) for ends in apart):
                return free
        return spec

    def _with_sizes(self, spec: MazeCases) -> MazeCases:
        own = self.own
        # A straight corridor passes through ends that are written in the code, whatever its size.
        is_in_doubt = not (rooms.has_free_ends(spec) or _are_apart(own.entrance, own.exit))
        if is_in_doubt or not self.grid.can_resize:
            return spec
        ends = _from_the_nearer_side(own.entrance, own), _from_the_nearer_side(own.exit, own)
        free = replace(spec, sizes=Sizes.ANY, ends=spec.ends if rooms.has_free_ends(spec) else ends)
        longest, small = max(own.rows, own.cols), max(rooms.size_for(free, 3, 3)) + 1
        sides = [_LARGEST, *[longest] * (small < longest < _LARGEST)]
        largest = next((side for side in sides if self._solves(free, (side, side))), 0)
        if not (largest and self._solves(free, (small, small))):
            return spec
        oblongs = (small, largest), (largest, small)
        is_told_one_side = len(_sides_told(spec)) == 1
        takes_oblongs = not is_told_one_side and all(self._solves(free, size) for size in oblongs)
        sizes = Sizes.ANY if takes_oblongs else Sizes.SQUARE
        return replace(free, sizes=sizes, largest=largest)

    def _provides_for_oblongs(self, spec: MazeCases) -> bool:
        """Whether the program's maze is not square, or it reads or measures both sides."""
        told = _sides_told(spec)
        is_measured = self.lab.hints.measures_a_row and "rows" not in told
        return self.own.rows != self.own.cols or len(told) == 2 or is_measured

    def order(self, spec: MazeCases) -> str | None:
        """The usual set of directions under which most of the program's answers are right.

        None if the mouse makes some diagonal moves, and one mistake does not explain which.
        """
        room = usual_carver(spec).room
        down, right = (room.exit[axis] >= room.entrance[axis] for axis in (0, 1))
        vertical, horizontal = "D" if down else "U", "R" if right else "L"
        two, three = vertical + horizontal, f"{vertical},{vertical}{horizontal},{horizontal}"
        made = families(spec)
        differing = (
            m
            for mazes in made.values()
            for m in mazes
            if self._truth(spec, m, two) != self._truth(spec, m, DEFAULT_ORDER)
        )
        mazes = [*made.get("directions", []), *islice(differing, 4), *needing_diagonals(spec)]
        runs = self._runs(usual_carver(spec)).on(*dict.fromkeys(mazes))

        def mistakes(order: str) -> int:
            held = replace(spec, order=order)
            return sum(
                bool(fault_in(run.text(self.answer), self.answer, Routes(held, run.maze)))
                for run in runs
            )

        moves = [search.moves for run in runs for search in run.outcome.searches]
        seen = {
            way_between(each[parent].at, at) for each in moves for at, parent in each if parent >= 0
        }
        diagonals = len(seen & DIAGONAL.keys())
        # Accept fewer directions only if they explain every move and every answer.
        fewer = (order for order in (two, three) if seen <= {*ways_of(order), None})
        forms = [DEFAULT_ORDER, *(order for order in fewer if runs and not mistakes(order))]
        best = min([*forms, EIGHT_WAYS] if diagonals or not seen else forms, key=mistakes)
        return None if mistakes(best) and min(diagonals, len(DIAGONAL) - diagonals) > 1 else best

    def _truth(self, spec: MazeCases, maze: Maze, order: str) -> int:
        routes = Routes(replace(spec, order=order), maze)
        wants_all = self.answer.kind in (Kind.ALL_PATHS, Kind.COUNT)
        return len(routes.every or []) if wants_all else bool(routes.shortest)


def _sides_told(spec: MazeCases) -> set[str]:
    return spec.placeholders.keys() & {"rows", "cols"}


def _are_apart(one: Cell, other: Cell) -> bool:
    return one[0] != other[0] and one[1] != other[1]


def _from_the_nearer_side(cell: Cell, maze: Maze) -> Cell:
    row, col = (
        at if 2 * at < side - 1 else at - side
        for at, side in zip(cell, (maze.rows, maze.cols), strict=True)
    )
    return row, col


def _with_named_ends(spec: MazeCases) -> MazeCases:
    corners = replace(spec, ends=Ends.CORNERS)
    sizes = [spec.sizes] if isinstance(spec.sizes, tuple) else [(7, 8), (8, 7)]
    are_corners = isinstance(spec.ends, tuple) and all(
        rooms.usual_ends(spec, s) == rooms.usual_ends(corners, s) for s in sizes
    )
    return corners if are_corners else spec
