"""Short runs that settle a question about a program."""

import re
from dataclasses import replace
from typing import NamedTuple

from webapp.maze.maze import Maze
from webapp.sources.programs.endings import Ending
from webapp.sources.programs.forms import Rows
from webapp.sources.programs.records import Record
from webapp.sources.programs.runner import BRIEF, Runner
from webapp.sources.programs.trial_mazes import TrialMazes
from webapp.sources.programs.understanding import Understanding
from webapp.sources.programs.walks import MAX_PRINTED, Move, Walk

_EFFORT = 3 * BRIEF
Signs = frozenset[object]


class Contrast(NamedTuple):
    """What a program does only when its exit can be reached, and only when it cannot."""

    found: Signs
    sealed: Signs

    def finds(self, walk: Walk) -> bool:
        signs = _signs(walk)
        crashed = walk.ending and walk.ending.is_crash and not self.found & signs
        return not crashed and self.found <= signs and bool(self.found or not self.sealed & signs)


class Lab:
    def __init__(self, known: Understanding, runner: Runner) -> None:
        self.known, self.runner, self._effort = known, runner, _EFFORT

    def probe(self, rows: Rows | None, **more: object) -> list[Record]:
        job = self.known.job("probe", rows) | more
        records = self.runner.attempt(job, self._effort)
        ending = Ending.of(records, self.known.program)
        if ending and ending.kind == "fuel" and self._effort < 1 and self.known.feed.form:
            self._effort = 1  # A course's maze may be large.
            return self.runner.attempt(job, self._effort)
        return records

    def walk(self, rows: Rows | None, moves: int = 150) -> Walk:
        return self._walk(self.known.job("walk", rows), moves, moves, self._effort)

    def walk_on(self, maze: Maze, moves: int = 2000, effort: float = 0, depth: int = 0) -> Walk:
        """It is stopped when it is deeper than any path is long."""
        depth = max(depth, maze.walls.count(0) + 8)
        walk = self._walk(self.known.job_on("walk", maze), moves, depth, effort or self._effort)
        if self.known.skips_entrance and self.known.position:
            walk.moves.insert(0, Move(maze.entrance, -1))
            walk.is_loop = True
        return walk

    def _walk(self, job: dict[str, object], moves: int, depth: int, effort: float) -> Walk:
        limits = {"moves": moves, "depth": depth, "output": MAX_PRINTED}
        records = self.runner.attempt(job | limits, effort)
        return Walk.of(records, self.known.program, self.known.origin)

    def contrast(self, maze: Maze) -> Contrast | None:
        """None if sealing this maze's exit changes nothing: then it is not the program's exit."""
        mazes = TrialMazes(replace(self.known, maze=maze))
        found: list[Signs] = []
        sealed: list[Signs] = []
        for order in "DRUL", "RDLU":
            walks = self.walk_on(mazes.corridor(order)), self.walk_on(mazes.sealed_exit(order))
            if any(walk.was_stopped for walk in walks) or _signs(walks[0]) == _signs(walks[1]):
                return None
            found.append(_signs(walks[0]))
            sealed.append(_signs(walks[1]))
        contrast = Contrast(
            (found[0] & found[1]) - sealed[0] - sealed[1],
            (sealed[0] & sealed[1]) - found[0] - found[1],
        )
        return contrast if any(contrast) else None


def alike(one: Walk, other: Walk) -> bool:
    return one.moves == other.moves and bool(one.moves or _signs(one) == _signs(other))


def shape_of(line: str) -> str:
    """Its words, without the numbers and signs that change from maze to maze."""
    words = re.findall(r"[^\W\d_]+", line.lower())
    return " ".join(dict.fromkeys(word.removesuffix("s") or word for word in words))


def _signs(walk: Walk) -> Signs:
    """How a run came out, in terms that do not depend on the maze's walls."""
    lines = walk.printed.splitlines()
    return frozenset(
        [
            *((key, _broadly(answer.kind, answer.value)) for key, answer in walk.answers.items()),
            *map(shape_of, lines),
            *(("number", _broadly("number", line.strip())) for line in lines if len(line) < 9),
            # A distance that is counted in the maze itself leaves a sealed exit at 1.
            *("several" for line in lines if re.fullmatch(" *([2-9]|[1-9][0-9]+) *", line)),
            *(("sign", sign) for sign in set(walk.printed) if not sign.isalnum()),
            walk.ending and (walk.ending.kind, walk.ending.line),
        ]
    )


def _broadly(kind: str, value: str) -> str:
    is_number = kind == "number" and re.fullmatch("-?[0-9]{1,6}", value)
    if is_number and int(value) > 0:
        return "some"
    return value if is_number or kind == "truth" else kind
