"""Mazes to try a program on. Each keeps the frame and the ends of the program's own maze."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from webapp.maze import edits
from webapp.maze.directions import DIRECTIONS, STRAIGHT, Cell, neighbour, ways_along
from webapp.maze.maze import Maze
from webapp.maze.outlines import edge_cells, emptied, is_walled, sides, walled_sides
from webapp.maze.shortest import shortest_path
from webapp.sources.programs.understanding import Understanding

_SIDES = 3, 3, 4, 4, 4, 5, 5, 6
_LARGE = 150


class TrialMazes:
    def __init__(self, known: Understanding) -> None:
        assert known.maze
        self._known, self.own = known, known.maze
        self._walled = walled_sides(self.own)
        gaps = set(filter(self.own.is_floor, edge_cells(self.own)))
        # Where gaps lie may matter: index -1 must not land on the one opposite.
        has_gaps = is_walled(self.own) and bool(gaps) and not known.feed.form
        self.resizes = known.free_size and not has_gaps

    def corridor(self, order: str = "DRUL") -> Maze:
        """One path, and walls everywhere else."""
        return self._only(emptied(self.own), self._route(order))

    def two_routes(self) -> Maze:
        return self._only(emptied(self.own), self._route("DRUL") + self._route("RDLU"))

    def with_dead_ends(self) -> Maze:
        """One path, and blind alleys on both sides of it."""
        room, floor = emptied(self.own), self._route("DRUL")
        inner = set(self._inner(room))
        for cell in [other for on in floor[:-2][:14] for other in room.floor_around(on)]:
            if cell in inner and cell not in floor:
                floor += [cell] * (len(set(floor).intersection(room.floor_around(cell))) == 1)
        return self._only(room, floor)

    def with_an_island(self) -> tuple[Maze, Cell] | None:
        """One path, and one open cell that cannot be reached."""
        corridor = self.corridor()
        apart = [c for c in self._inner(corridor) if not corridor.floor_around(c, DIRECTIONS)]
        return (edits.paint(corridor, apart[:1], wall=False), apart[0]) if apart else None

    def sealed_exit(self, order: str = "DRUL") -> Maze:
        return self._sealed(self.corridor(order), self.own.exits(self._known.border))

    def sealed_entrance(self) -> Maze:
        return self._sealed(self.corridor(), [self.own.entrance])

    def needing_each_way(self) -> list[Maze]:
        """Winding corridors that between them go in all four directions, if there is room."""
        larger = self.resizes and self.room(7, 7)
        room, random = larger or emptied(self.own), Random(0)
        mazes, unused = [], set(STRAIGHT)
        for _ in range(100 if len(room.walls) < _LARGE else 3):
            path = self._winding(room, random)
            if unused.intersection(ways := ways_along(path)):
                mazes.append(self._only(room, path))
                unused.difference_update(ways)
        return mazes

    def random(self, random: Random) -> Maze:
        """Half are scattered walls. Half have a winding path, which needs every direction."""
        room = self._room(random)
        inner = self._inner(room)
        density = random.uniform(0.2, 0.5)
        if len(inner) < 40 and random.random() < 0.5:
            return edits.paint(room, [c for c in inner if random.random() < density], wall=True)
        path = self._winding(room, random)
        extra = random.sample(inner, min(random.randint(0, 9), len(inner) // 3))
        beside = [neighbour(random.choice(path), random.choice(list(STRAIGHT))) for _ in extra]
        maze = self._only(room, [*path, *extra, *beside])
        cuts = [cell for cell in random.sample(path, 1) if cell in inner and random.random() < 0.3]
        return edits.paint(maze, cuts, wall=True)

    def with_fewer_lines(self, maze: Maze) -> Iterator[Maze]:
        """Without one row or one column; or one of each, if the maze must stay square."""
        if not self._known.free_size:
            return
        top, bottom, left, right = self._walled
        rows, cols = range(top, maze.rows - bottom), range(left, maze.cols - right)
        cuts: Iterable[tuple[int | None, int | None]] = product(rows, cols)
        if not self._known.keeps_square:
            cuts = [*((row, None) for row in rows), *((None, col) for col in cols)]
        for row, col in cuts:
            smaller = self._without(maze, row, col)
            if smaller and self._known.accepts(smaller):
                yield smaller

    def walls_of(self, maze: Maze) -> list[Cell]:
        """Those that may go."""
        return [cell for cell in self._inner(maze) if not maze.is_floor(cell)]

    def _without(self, maze: Maze, row: int | None, col: int | None) -> Maze | None:
        rows, cols = maze.rows - (row is not None), maze.cols - (col is not None)
        if min(rows, cols) < 2:
            return None
        ends = self._known.ends_at(rows, cols)
        if self._known.free_ends:
            ends = [
                (r - (row is not None and r > row), c - (col is not None and c > col))
                for r, c in (maze.entrance, maze.exit)
            ]
        kept = [(r, c) for r in range(maze.rows) for c in range(maze.cols) if r != row and c != col]
        walls = bytes(maze.walls[maze.index(cell)] for cell in kept)
        if ends[0] == ends[1] or any(
            r >= rows or c >= cols or walls[r * cols + c] for r, c in ends
        ):
            return None
        return Maze(rows, cols, walls, *ends)

    def _frame(self, rows: int, cols: int) -> set[Cell]:
        walled = zip(sides(rows, cols), self._walled, strict=True)
        return {cell for side, is_wall in walled if is_wall for cell in side}

    def _inner(self, maze: Maze) -> list[Cell]:
        kept = self._frame(maze.rows, maze.cols) | {maze.entrance, maze.exit}
        return [cell for cell in product(range(maze.rows), range(maze.cols)) if cell not in kept]

    def room(self, rows: int, cols: int) -> Maze | None:
        """An open room of this size, if the program can be given one."""
        known, frame = self._known, self._frame(rows, cols)
        ends = known.ends_at(rows, cols)
        if known.feed.form and known.free_ends:
            top, bottom, left, right = self._walled
            ends = [(int(top), int(left)), (rows - 1 - bottom, cols - 1 - right)]
        gaps = frame.intersection(ends)
        in_line = ends[0][0] == ends[1][0] or ends[0][1] == ends[1][1]
        if ends[0] == ends[1] or (gaps and (in_line or not known.feed.form)):
            return None
        room = edits.paint(Maze(rows, cols, bytes(rows * cols), *ends), frame - gaps, wall=True)
        return room if known.accepts(room) and shortest_path(room, border=known.border) else None

    def _room(self, random: Random) -> Maze:
        if not self.resizes or random.random() < (0.3 if len(self.own.walls) < _LARGE else 0.02):
            return emptied(self.own)
        rows = random.choice(_SIDES)
        cols = rows if self._known.keeps_square else random.choice(_SIDES)
        room = self.room(rows + sum(self._walled[:2]), cols + sum(self._walled[2:]))
        return room or emptied(self.own)

    def _route(self, order: str) -> list[Cell]:
        """A shortest path through the open room that keeps to the first of these directions."""
        room = emptied(self.own)
        path = shortest_path(room, border=self._known.border)
        if not path:
            return []
        route, goal = [room.entrance], path[-1]
        while route[-1] != goal:
            nearer = [
                c
                for c in room.floor_around(route[-1], order)
                if _apart(c, goal) < _apart(route[-1], goal)
            ]
            if not nearer:
                return path
            route.append(nearer[0])
        return route

    def _winding(self, room: Maze, random: Random) -> list[Cell]:
        """A path that does not touch itself."""
        path, seen, exits = [room.entrance], {room.entrance}, room.exits(self._known.border)
        behind = set[Cell]()
        while path and path[-1] not in exits:
            ahead = [
                cell
                for cell in room.floor_around(path[-1])
                if cell not in seen
                and (cell in exits or behind.isdisjoint(room.floor_around(cell)))
            ]
            if ahead:
                behind.add(path[-1])
                path.append(random.choice(ahead))
                seen.add(path[-1])
            else:
                path.pop()
                behind.difference_update(path[-1:])
        return path or [room.entrance]

    def _only(self, room: Maze, floor: list[Cell]) -> Maze:
        return edits.paint(room, set(self._inner(room)) - set(floor), wall=True)

    def _sealed(self, maze: Maze, cells: Iterable[Cell]) -> Maze:
        around = {neighbour(cell, way) for cell in cells for way in DIRECTIONS}
        return edits.paint(maze, around - self.own.exits(self._known.border), wall=True)


def _apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
