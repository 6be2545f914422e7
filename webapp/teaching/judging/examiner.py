"""Running a program on one maze after another, and finding the fault in each run."""

from dataclasses import replace
from functools import cached_property
from random import Random

from webapp.maze.directions import DEFAULT_ORDER, DIAGONAL, EIGHT_WAYS, way_between, ways_of
from webapp.maze.maze import Maze
from webapp.sources.programs.endings import Ending
from webapp.sources.programs.experiments import Lab
from webapp.sources.programs.runner import BRIEF, Runner
from webapp.sources.programs.trial_mazes import TrialMazes
from webapp.sources.programs.understanding import Understanding
from webapp.sources.programs.walks import Walk
from webapp.teaching.judging.answers import value_readers
from webapp.teaching.judging.claims import WANTS_THE_BEST, Reader, Sample, Samples
from webapp.teaching.judging.demands import is_deep
from webapp.teaching.judging.drawn import drawing_readers
from webapp.teaching.judging.faults import Fault, Trial
from webapp.teaching.judging.printed import printed_readers, unchanging_words

_TO_SEE_ITS_DIRECTIONS = 40
_DEEP = 990
"""Nearly as deep as Python lets a program go."""


class Examiner:
    def __init__(self, known: Understanding, runner: Runner, require: tuple[str, ...]) -> None:
        self._known, self._lab, self._require = known, Lab(known, runner), require
        self.mazes, self.tried = TrialMazes(known), 0
        self.unfinished: Ending | None = None
        """How a run on a quick maze spent a limit, if one has."""

    @cached_property
    def _sample_mazes(self) -> TrialMazes:
        """Of its own size, unless that is too small to show much, or large and slow."""
        own, known = self.mazes.own, self._known
        is_apt = min(own.rows, own.cols) > 3 and len(own.walls) < 150
        room = not is_apt and self.mazes.resizes and self.mazes.room(7, 8 - known.keeps_square)
        return TrialMazes(replace(known, maze=room)) if room else self.mazes

    @cached_property
    def samples(self) -> Samples:
        mazes = self._sample_mazes
        solvable = (
            mazes.corridor(),
            mazes.corridor("RDLU"),
            mazes.with_dead_ends(),
            mazes.two_routes(),
        )
        sealed = mazes.sealed_exit(), mazes.sealed_exit("RDLU"), mazes.sealed_entrance()
        return Samples(*map(self._sample, solvable + sealed))

    @cached_property
    def readers(self) -> list[Reader]:
        """One for each of its answers that can be read."""
        samples, code = self.samples, "".join(file.text for file in self._known.program.sources)
        wants_best = "all-paths" not in self._require and bool(WANTS_THE_BEST.search(code))
        printed = printed_readers(samples, wants_best)
        if samples.corridor.walk.printed and (island := self._sample_mazes.with_an_island()):
            printed += drawing_readers(
                samples, self._sample(island[0]), island[1], self._known.follows
            )
        if not printed and self._known.follows:
            printed = unchanging_words(samples)
        return [*value_readers(samples, self._known, wants_best), *printed]

    @cached_property
    def shows_order(self) -> bool:
        walk = self.samples.two_routes.walk
        return self._known.follows and not (walk.is_loop and is_deep(walk))

    @cached_property
    def _looks_ahead(self) -> bool:
        """Whether it may test a neighbour for the exit, and so never stand on it."""
        run = self.samples.corridor
        return run.exits.isdisjoint(move.cell for move in run.walk.moves)

    def _sample(self, maze: Maze) -> Sample:
        return Sample(maze, maze.exits(self._known.border), self._lab.walk_on(maze))

    def trial(self, maze: Maze, order: str) -> Trial:
        require = tuple(name for name in self._require if name != "order" or self.shows_order)
        return Trial(maze, order, self._known.border, require)

    def fault(self, trial: Trial, sure: bool = False) -> Fault | None:
        """To be `sure`, a run that goes round, or uses up its time, is given much more."""
        maze, moves = trial.maze, trial.moves_allowed(1 if sure else BRIEF)
        walk = self._lab.walk_on(maze, moves, BRIEF)
        if walk.ending and walk.ending.kind in ("fuel", "memory"):
            walk = self._again(trial, walk, sure)
        elif sure and walk.ending and walk.ending.kind == "overflow":
            walk = self._lab.walk_on(maze, max(moves, 10 * _DEEP), 1, _DEEP)
        starts = bool(walk.moves) and walk.moves[0].cell == maze.entrance
        if self._known.follows and (not starts or walk.restarts):
            return None
        self.tried += not walk.was_stopped
        return trial.fault(walk, self.readers, self._looks_ahead)

    def crashes_later(self) -> bool:
        """As it stands, in another search than the one that is followed."""
        ending = (
            Lab(replace(self._known, position=None), self._lab.runner)
            .walk_on(self.mazes.own, effort=1)
            .ending
        )
        return bool(ending and ending.is_crash)

    def _again(self, trial: Trial, walk: Walk, sure: bool) -> Walk:
        """A spent limit is no fault. A state that repeats is one."""
        records = self._lab.runner.attempt(self._known.job_on("cycle", trial.maze), 3 * BRIEF)
        if (ending := Ending.of(records, self._known.program)) and ending.kind == "repeats":
            walk.ending = ending
        elif sure and trial.is_quick:
            walk = self._lab.walk_on(trial.maze, trial.moves_allowed(1), 1)
            self.unfinished = walk.ending if walk.was_stopped else self.unfinished
        return walk

    def directions(self) -> str:
        """Eight if it moves diagonally; fewer if that is a form of the exercise; else four."""
        known, random, seen = self._known, Random(1), set[str | None]()
        limit = self._lab.runner.spent + 0.7
        usual = self.mazes.own.entrance <= self.mazes.own.exit
        two = ("DR" if usual else "UL") if not known.border else DEFAULT_ORDER
        for _ in range(_TO_SEE_ITS_DIRECTIONS):
            maze = self.mazes.random(random)
            walk = self._lab.walk_on(maze, 200, BRIEF)
            cells = [move.cell for move in walk.moves]
            if walk.is_loop:
                reached = {maze.entrance}
                for cell in filter(maze.is_floor, cells):
                    ways = {
                        way_between(old, cell) for old in maze.floor_around(cell) if old in reached
                    }
                    corners = (old for old in maze.floor_around(cell, DIAGONAL) if old in reached)
                    ways = ways or {way_between(old, cell) for old in corners}
                    seen |= set() if cell in reached else ways.intersection(two) or ways
                    reached.add(cell)
            else:
                seen |= {
                    way_between(cells[parent], cell) for cell, parent in walk.moves if parent >= 0
                }
            enough = len(seen & DIAGONAL.keys()) > 2 or (
                seen >= set("RDLU") and "diagonal" not in known.traits and not walk.is_loop
            )
            if enough or self._lab.runner.spent > limit:
                break
        seen.discard(None)
        diagonals = len(seen & DIAGONAL.keys())
        if diagonals > (0 if walk.is_loop and "U" in seen else 2):
            return EIGHT_WAYS
        # One diagonal beside other ways may be a slip of the hand. Two are meant.
        if usual and (seen == {"D", "R", "DR"} or (seen > set("DR") and diagonals == 2)):
            return ",".join(way for way in ways_of(EIGHT_WAYS) if way in seen)
        return two if seen == set(two) else DEFAULT_ORDER
