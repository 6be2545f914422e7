"""Making mazes out of an empty room. Each keeps the room's outer wall, entrance and exit."""

from collections.abc import Iterable, Sequence
from random import Random

from webapp.checking.exercise import MazeCases
from webapp.checking.routes import Path
from webapp.maze import edits
from webapp.maze.directions import (
    DIRECTIONS,
    STRAIGHT,
    Cell,
    manhattan_distance,
    neighbour,
    ways_of,
)
from webapp.maze.maze import Maze
from webapp.maze.shortest import shortest_path

_REACH = 5
"""In a large room, only cells this near the entrance or exit are carved, plus one corridor."""


class Carver:
    def __init__(self, spec: MazeCases, room: Maze) -> None:
        self.spec, self.room = spec, room
        self._solid = edits.fill(room)
        near = {
            (row + down, col + right)
            for row, col in self._ends
            for down in range(-_REACH, _REACH + 1)
            for right in range(-_REACH, _REACH + 1)
        }
        self._area = self.only([*near, *self.route("DRUL")])
        self._cells = sorted(filter(room.is_floor, near - set(self._ends)))

    @property
    def _ends(self) -> tuple[Cell, Cell]:
        return self.room.entrance, self.room.exit

    def only(self, floor: Iterable[Cell]) -> Maze:
        """A maze with these floor cells, and walls everywhere else."""
        return edits.paint(self._solid, filter(self.room.is_floor, floor), wall=False)

    def route(self, preferred: str) -> Path:
        """A shortest path that keeps to the first of these directions for as long as it can."""
        room, route = self.room, [self.room.entrance]
        while route[-1] != room.exit:
            around = room.floor_around(route[-1], preferred)
            distance = manhattan_distance(route[-1], room.exit)
            nearer = [cell for cell in around if manhattan_distance(cell, room.exit) < distance]
            if not nearer:
                return shortest_path(room)
            route.append(nearer[0])
        return route

    def corridor(self, preferred: str = "DRUL") -> Maze:
        return self.only(self.route(preferred))

    def two_routes(self) -> Maze:
        return self.only(self.route("DRUL") + self.route("RLDU"))

    def dead_ends(self, preferred: str = "DRUL") -> Maze:
        """One path, with blind alleys on both sides of it."""
        floor = self.route(preferred)
        for cell in [other for on in floor[:-2][:14] for other in self.room.floor_around(on)]:
            if (
                cell not in floor
                and len(set(floor).intersection(self.room.floor_around(cell))) == 1
            ):
                floor.append(cell)
        return self.only(floor)

    def sealed(self, maze: Maze, cell: Cell) -> Maze:
        return edits.paint(maze, (neighbour(cell, way) for way in DIRECTIONS), wall=True)

    def with_an_island(self, maze: Maze) -> Maze:
        """The maze with one more open cell that cannot be reached, if there is room for one."""
        apart = (
            c for c in self._cells if not maze.is_floor(c) and not maze.floor_around(c, DIRECTIONS)
        )
        return edits.paint(maze, filter(None, [next(apart, None)]), wall=False)

    def winding(self, random: Random, ways: Sequence[str]) -> Path:
        """A path that does not touch itself."""
        path, seen, behind = [self.room.entrance], {self.room.entrance}, set[Cell]()
        while path and path[-1] != self.room.exit:
            ahead = [
                cell
                for cell in self._area.floor_around(path[-1], ways)
                if cell not in seen and behind.isdisjoint(neighbour(cell, way) for way in ways)
            ]
            if ahead:
                behind.add(path[-1])
                path.append(self.room.exit if self.room.exit in ahead else random.choice(ahead))
                seen.add(path[-1])
            else:
                path.pop()
                behind.difference_update(path[-1:])
        return path

    def random(self, random: Random) -> Maze:
        """A random maze: scattered walls, or a winding path with extra openings and perhaps
        a cut."""
        if len(self._cells) < 40 and random.random() < 0.5:
            density = random.uniform(0.2, 0.55)
            return self.only(cell for cell in self._cells if random.random() > density)
        path = self.winding(random, ways_of(self.spec.order)) or self.route("DRUL")
        path = path or [self.room.entrance]
        extra = random.sample(self._cells, min(random.randint(0, 9), len(self._cells) // 3))
        beside = [neighbour(random.choice(path), random.choice(list(STRAIGHT))) for _ in extra]
        cuts = random.sample(path, 1) if random.random() < 0.3 else []
        return self.only({*path, *extra, *beside} - set(cuts))
