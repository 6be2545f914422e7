"""Trying a program on many mazes, and shrinking the first on which it goes wrong."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from webapp.maze import edits
from webapp.maze.directions import DEFAULT_ORDER, DIAGONAL, EIGHT_WAYS, way_between, ways_of
from webapp.maze.maze import LESSON_MAZE, Maze
from webapp.messages import Message
from webapp.replay.trace import BACKTRACK, RETURN, Remark, Trace
from webapp.sources.programs.following import follow
from webapp.sources.programs.program import Program
from webapp.sources.programs.records import MAX_STEPS
from webapp.sources.programs.runner import BRIEF, Runner
from webapp.sources.programs.tracing import Run, record_run
from webapp.sources.programs.understanding import Understanding
from webapp.sources.programs.walks import Walk
from webapp.sources.runners import runner_for
from webapp.teaching.judging.answers import Reader, Samples, find_reader
from webapp.teaching.judging.faults import Fault, Trial
from webapp.teaching.judging.trial_mazes import TrialMazes

MAZES = 250
_TO_SEE_ITS_DIRECTIONS = 40
_SEARCH_EFFORT, _CHECK_EFFORT = 2, 4
_STEPS_OF_AN_ENDLESS_RUN = 3000


class Verdict(NamedTuple):
    verdict: str
    """pass, fail or unknown."""
    message: Message
    maze: Maze | None = None
    """The smallest that fails, or else the program's own."""
    order: str = ""
    fault: str | None = None
    step: int = 0
    line: int | None = None
    mazes_tried: int = 0


def check_program(program: Program, order: str | None = None) -> Verdict:
    with runner_for(program) as runner:
        return Judge(program, follow(program, runner), runner).check(order)


class Judge:
    def __init__(self, program: Program, known: Understanding, runner: Runner) -> None:
        self._program, self._known, self._runner = program, known, runner
        self._tried = 0

    def check(self, order: str | None = None) -> Verdict:
        known = self._known
        if not (known.maze and known.takes_mazes and known.knows_exit):
            return self._of_its_own_run()
        held = order or self._directions()
        maze = self._first_failure(held)
        if maze is None:
            return self._passed(held, order is None)
        if failed := self._failed(self._shrunk(maze, held), held) or self._failed(maze, held):
            return failed
        return Verdict(
            "unknown",
            Message("Your code does not do the same on each run, so it cannot be judged."),
            known.maze,
        )

    def replay(self, maze: Maze, order: str) -> tuple[Trace, Fault | None]:
        """The run on one maze, with a remark at its first wrong step if it has one."""
        judged = self._known.takes_mazes and self._known.knows_exit and self._known.accepts(maze)
        fault = self._fault(maze, order, 1) if judged else None
        repeats = fault and fault.kind == "endless" and fault.move is not None
        steps = (
            _STEPS_OF_AN_ENDLESS_RUN + 50 * (fault.move or 0) if fault and repeats else MAX_STEPS
        )
        with runner_for(self._program) as fresh:
            run = record_run(
                self._program, self._known, maze, fresh, min(steps, MAX_STEPS), judging=True
            )
        if not fault:
            return run.trace, None
        return replace(
            run.trace, remark=Remark(_step_of(fault, run), fault.message, fault=fault.kind)
        ), fault

    @cached_property
    def _mazes(self) -> TrialMazes:
        return TrialMazes(self._known)

    @cached_property
    def _samples(self) -> Samples:
        mazes = self._mazes
        four = mazes.corridor(), mazes.two_routes(), mazes.sealed_exit(), mazes.sealed_entrance()
        return Samples(*(self._walk(maze, 2000) for maze in four))

    @cached_property
    def _reader(self) -> Reader | None:
        source = self._program.source
        return find_reader(self._samples, self._known, self._mazes.corridor(), source)

    @cached_property
    def _looks_ahead(self) -> bool:
        """Whether it may test a neighbour for the exit, and so never stand on it."""
        exits = self._mazes.own.exits(self._known.border)
        return exits.isdisjoint(move.cell for move in self._samples.corridor.moves)

    def _walk(self, maze: Maze, moves: int, effort: float = BRIEF) -> Walk:
        known, depth = self._known, maze.walls.count(0) + 8
        job = known.job("walk", self._program.stdin, known.rows_for(maze), moves=moves, depth=depth)
        return Walk.of(self._runner.attempt(job, effort))

    def _fault(self, maze: Maze, order: str, effort: float = BRIEF) -> Fault | None:
        return self._fault_in(Trial(maze, order, self._known.border), effort)

    def _fault_in(self, trial: Trial, effort: float = BRIEF) -> Fault | None:
        walk = self._walk(trial.maze, trial.moves_allowed(effort), effort)
        self._tried += bool(walk.moves)
        return trial.fault(walk, self._reader, self._looks_ahead)

    def _directions(self) -> str:
        """Eight if it moves diagonally; down and right if that is all it does; else four."""
        known, random, seen = self._known, Random(1), set[str | None]()
        if self._samples.corridor.is_loop and "diagonal" in known.traits:
            return EIGHT_WAYS
        usual = self._mazes.own.entrance <= self._mazes.own.exit
        two = ("DR" if usual else "UL") if not known.border else DEFAULT_ORDER
        for _ in range(_TO_SEE_ITS_DIRECTIONS):
            maze = self._mazes.random(random)
            walk = self._walk(maze, 200)
            cells = [move.cell for move in walk.moves]
            if walk.is_loop:
                reached = {maze.entrance}
                for cell in filter(maze.is_floor, cells):
                    ways = {
                        way_between(old, cell) for old in maze.floor_around(cell) if old in reached
                    }
                    seen |= set() if cell in reached else ways.intersection(two) or ways
                    reached.add(cell)
            else:
                seen |= {
                    way_between(cells[parent], cell) for cell, parent in walk.moves if parent >= 0
                }
            enough = len(seen & DIAGONAL.keys()) > 2 or (
                seen >= set("RDLU") and "diagonal" not in known.traits
            )
            if enough or self._runner.spent > _SEARCH_EFFORT / 2:
                break
        if len(seen & DIAGONAL.keys()) > 2:
            return EIGHT_WAYS
        if seen == {"D", "R", "DR"} and usual:
            return "R,DR,D"
        return two if seen == set(two) else DEFAULT_ORDER

    def _first_failure(self, order: str) -> Maze | None:
        mazes, random, seen = self._mazes, Random(0), set()
        plain = [mazes.own, mazes.corridor(), mazes.sealed_exit(), mazes.two_routes()]
        for number in range(4 * MAZES):
            maze = plain[number] if number < len(plain) else mazes.random(random)
            if maze not in seen:
                trial = Trial(maze, order, self._known.border)
                if trial.is_quick or number < len(plain):
                    seen.add(maze)
                    if self._fault_in(trial):
                        return maze
            if len(seen) == MAZES or self._runner.spent > _SEARCH_EFFORT:
                break
        return None

    def _shrunk(self, maze: Maze, order: str) -> Maze:
        """Take away rows, columns and walls for as long as the same fault remains."""
        fault = self._fault(maze, order)
        known: dict[Maze, bool] = {}

        def still_fails(smaller: Maze) -> bool:
            if smaller not in known and self._runner.spent < _CHECK_EFFORT:
                found = self._fault(smaller, order)
                known[smaller] = bool(found and fault and found.kind == fault.kind)
            return known.get(smaller, False)

        while True:
            before = maze
            while smaller := next(filter(still_fails, self._mazes.with_fewer_lines(maze)), None):
                maze = smaller
            walls = self._mazes.walls_of(maze)
            for size in sorted(
                {max(len(walls) >> halved, 1) for halved in range(0, 18, 2)}, reverse=True
            ):
                for start in range(0, len(walls), size):
                    emptier = edits.paint(maze, walls[start : start + size], wall=False)
                    maze = emptier if emptier != maze and still_fails(emptier) else maze
            if maze == before:
                return maze

    def _failed(self, maze: Maze, order: str) -> Verdict | None:
        """The failure again, in a runner that has seen no other maze."""
        with runner_for(self._program) as fresh:
            trace, fault = Judge(self._program, self._known, fresh).replay(maze, order)
        if not (fault and trace.remark):
            return None
        step = trace.remark.at
        return Verdict(
            "fail", fault.message, maze, order, fault.kind, step, _line(trace), self._tried
        )

    def _passed(self, order: str, is_its_own: bool) -> Verdict:
        own, tried = self._mazes.own, self._tried
        if self._samples.corridor.restarts or self._samples.sealed_exit.restarts or tried < 5:
            return self._of_its_own_run()
        reader = self._reader
        sentences = {
            "tried": Message("No fault was found on %(count)s mazes of several sizes.", count=tried)
            if self._mazes.resizes
            else Message(
                "No fault was found on %(count)s mazes of %(rows)s×%(cols)s, with the ends where "
                "your maze has them.",
                count=tried,
                rows=own.rows,
                cols=own.cols,
            ),
            "what": Message("Its walk and its answer were both checked.")
            if reader
            else Message("Only its walk was checked, as no answer could be read from it."),
            "note": Message(
                "It moves only in the directions %(order)s, so it was held to those.", order=order
            )
            if is_its_own and len(ways_of(order)) < 4
            else "",
        }
        return Verdict(
            "pass",
            Message("%(tried)s %(what)s %(note)s", **sentences),
            own,
            order,
            mazes_tried=tried,
        )

    def _of_its_own_run(self) -> Verdict:
        """With no other maze to try, only an exception or an overflow can be told."""
        known = self._known
        trace = record_run(
            self._program, known, known.maze or LESSON_MAZE, self._runner, judging=True
        ).trace
        if trace.remark and trace.remark.is_fault:
            faults = {"exception": "crash", "overflow": "endless"}
            fault = (
                faults.get(trace.remark.cause) if trace.details and trace.details.titles else None
            )
            verdict = "fail" if fault and (known.follows or known.grids) else "unknown"
            fault = fault if verdict == "fail" else None
            return Verdict(
                verdict,
                trace.remark.message,
                known.maze,
                "",
                fault,
                trace.remark.at,
                _line(trace),
                int(known.follows),
            )
        if not known.follows:
            why = Message(
                "No maze was found with a call or a loop that moves through it one cell at a "
                "time, so there is nothing to try on other mazes. If your code has one, see "
                "whether it ever takes its first step."
            )
        elif not known.takes_mazes:
            why = Message(
                "The maze is read from input or computed, so no other can be put in its place. "
                "Write one out in the code."
            )
        elif not known.knows_exit:
            why = Message(
                "Which cell is the exit could not be told. Mark it in the maze, or name it, as "
                "in exit = (3, 3). If your code tests for it already, see whether that test can "
                "ever be true."
            )
        else:
            why = Message(
                "The search starts more than once, or not at all on other mazes, so it cannot be "
                "judged."
            )
        return Verdict("unknown", why, known.maze)


def _step_of(fault: Fault, run: Run) -> int:
    trace = run.trace
    if fault.move is None or fault.move >= len(run.moves):
        return len(trace.kinds) - 1
    begins, ends = run.moves[fault.move]
    if not fault.as_it_ends:
        return begins
    # Good news that does not get back is lost at the first call that fails after it.
    if fault.kind == "misses-path" and trace.cell(begins) in trace.exits:
        lost = trace.kinds.find(BACKTRACK, ends) if trace.kinds[ends] == RETURN else ends
        return lost if lost > 0 else run.moves[0][1]
    return ends


def _line(trace: Trace) -> int | None:
    return trace.details.lines[trace.remark.at] or None if trace.details and trace.remark else None
