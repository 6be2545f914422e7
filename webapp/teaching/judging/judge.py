"""Trying a program on many mazes, and shrinking the first on which it goes wrong."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from webapp.maze import edits
from webapp.maze.directions import DEFAULT_ORDER, EIGHT_WAYS
from webapp.maze.maze import LESSON_MAZE, MAX_SIDE, Maze
from webapp.messages import Message, joined
from webapp.replay.trace import BACKTRACK, RETURN, Remark, Trace
from webapp.sources.programs.endings import CRASHES
from webapp.sources.programs.following import follow
from webapp.sources.programs.program import Program
from webapp.sources.programs.records import MAX_STEPS
from webapp.sources.programs.runner import Runner
from webapp.sources.programs.tracing import Run, record_run
from webapp.sources.programs.trial_mazes import TrialMazes
from webapp.sources.programs.understanding import Understanding
from webapp.sources.runners import runner_for
from webapp.teaching.judging.demands import REQUIREMENTS, Demands
from webapp.teaching.judging.examiner import Examiner
from webapp.teaching.judging.faults import Fault

MAZES = 250
_SEARCH_EFFORT, _SHRINK_EFFORT = 2, 2
_STEPS_OF_AN_ENDLESS_RUN = 3000
_FAULTS = dict.fromkeys(CRASHES, "crash") | {"overflow": "endless"}
_GIVE_IT_MORE = Message("If it needs arguments or input, give them in the editor.")
_NO_RECURSION = Message("The task asks for recursion, but this search is a loop.")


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
    """As records number it."""
    mazes_tried: int = 0


def check_program(program: Program, demands: Demands | None = None) -> Verdict:
    with runner_for(program) as runner:
        return Judge(follow(program, runner), runner, demands).check()


class Judge:
    def __init__(
        self, known: Understanding, runner: Runner, demands: Demands | None = None
    ) -> None:
        self._known, self._runner, self._demands = known, runner, demands or Demands()
        self._require = self._demands.require

    @cached_property
    def _examiner(self) -> Examiner:
        return Examiner(self._known, self._runner, self._require)

    def check(self) -> Verdict:
        known = self._known
        if error := known.syntax_error:
            return Verdict("unknown", error.message, line=error.line or None)
        if known.doubt or not (known.follows or self._examiner.readers):
            return self._of_its_own_run()
        orders = [self._demands.order or DEFAULT_ORDER * ("order" in self._require)]
        if not orders[0]:
            # With no mouse to watch, its directions are any with which all its answers are right.
            usual = [DEFAULT_ORDER, "DR", EIGHT_WAYS]
            orders = [self._examiner.directions()] if known.follows else usual
        failures = []
        for order in orders:
            if not (maze := self._first_failure(order)):
                return self._passed(order)
            failures.append(maze)
        if self._is_its_size(failures[0], orders[0]):
            return Judge(replace(known, free_size=False), self._runner, self._demands).check()
        maze, order = failures[0], orders[0]
        if failed := self._failed(self._shrunk(maze, order), order) or self._failed(maze, order):
            return failed
        varies = Message("Your code does not do the same on each run, so it cannot be judged.")
        return Verdict("unknown", varies, known.maze)

    def replay(self, maze: Maze, order: str) -> tuple[Trace, Fault | None]:
        """The run on one maze, with a remark at its first wrong step if it has one."""
        known = self._known
        fault = self._fault(maze, order, True) if not known.doubt and known.accepts(maze) else None
        steps = MAX_STEPS
        if fault and fault.kind == "endless":
            steps = min(_STEPS_OF_AN_ENDLESS_RUN + 50 * (fault.move or 0), steps)
        with runner_for(known.program) as fresh:
            run = record_run(known, maze, fresh, steps)
        if not fault:
            return run.trace, None
        remark = Remark(_step_of(fault, run), fault.message, fault=fault.kind)
        return replace(run.trace, remark=remark), fault

    def _fault(self, maze: Maze, order: str, sure: bool = False) -> Fault | None:
        examiner, known = self._examiner, self._known
        if "recursion" in self._require:
            is_loop = examiner.samples.corridor.walk.is_loop
            if is_loop or not (known.follows or "recursive" in known.traits):
                return Fault("requirement", _NO_RECURSION, 0 if is_loop else None)
        return examiner.fault(examiner.trial(maze, order), sure)

    def _first_failure(self, order: str) -> Maze | None:
        examiner, mazes, random, seen = self._examiner, self._examiner.mazes, Random(0), set()
        plain = [mazes.own, mazes.corridor(), mazes.sealed_exit(), mazes.two_routes()]
        winding, limit = mazes.needing_each_way(), self._runner.spent + _SEARCH_EFFORT
        for number in range(4 * MAZES):
            maze = plain[number] if number < len(plain) else mazes.random(random)
            if maze not in seen and (number < len(plain) or examiner.trial(maze, order).is_quick):
                seen.add(maze)
                if self._fault(maze, order, sure=True):
                    return maze
            is_spent = self._runner.spent > limit and number >= len(plain)
            if len(seen) == MAZES - len(winding) or is_spent or examiner.unfinished:
                break
        # Among few or small mazes, chance may give none that needs a move up or to the left.
        return next((maze for maze in winding if self._fault(maze, order, sure=True)), None)

    def _is_its_size(self, maze: Maze, order: str) -> bool:
        """Whether even a plain corridor fails, if it is one cell larger or smaller than its own."""
        own = self._examiner.mazes.own
        if (maze.rows, maze.cols) == (own.rows, own.cols):
            return False
        sizes = [(own.rows + more, own.cols + more) for more in (1, -1)]
        rooms = filter(
            None,
            (
                self._examiner.mazes.room(*size)
                for size in sizes
                if 2 < min(size) <= max(size) <= MAX_SIDE
            ),
        )
        corridors = (TrialMazes(replace(self._known, maze=room)).corridor() for room in rooms)
        return any(self._fault(corridor, order) for corridor in corridors)

    def _shrunk(self, maze: Maze, order: str) -> Maze:
        """Take away rows, columns and walls for as long as the same fault remains."""
        fault = self._fault(maze, order, sure=True)
        known: dict[Maze, bool] = {}
        limit = self._runner.spent + _SHRINK_EFFORT

        def still_fails(smaller: Maze) -> bool:
            if smaller not in known and self._runner.spent < limit:
                found = self._fault(smaller, order)
                known[smaller] = bool(found and fault and found.kind == fault.kind)
            return known.get(smaller, False)

        while True:
            before = maze
            while smaller := next(
                filter(still_fails, self._examiner.mazes.with_fewer_lines(maze)), None
            ):
                maze = smaller
            walls = self._examiner.mazes.walls_of(maze)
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
        with runner_for(self._known.program) as fresh:
            trace, fault = Judge(self._known, fresh, self._demands).replay(maze, order)
        if not (fault and trace.remark):
            return None
        step, tried = trace.remark.at, max(self._examiner.tried, 1)
        return Verdict("fail", fault.message, maze, order, fault.kind, step, _line(trace), tried)

    def _passed(self, order: str) -> Verdict:
        examiner, known = self._examiner, self._known
        own, tried = examiner.mazes.own, examiner.tried
        if ending := examiner.unfinished:
            spent = Message(
                "%(ending)s That was on a small maze, but it shows no fault: the program may only "
                "be slow.",
                ending=ending.message,
            )
            return Verdict("unknown", spent, own, line=ending.line or None, mazes_tried=tried)
        if tried < 5 or any(run.walk.restarts for run in examiner.samples):
            return self._of_its_own_run()
        if examiner.crashes_later() and (own_run := self._of_its_own_run()).fault:
            return own_run
        if unjudged := [REQUIREMENTS[name] for name in self._require if not self._can_judge(name)]:
            unsure = Message(
                "No fault was found, but the task asks for %(what)s, and that could not be judged "
                "from what it does.",
                what=joined(unjudged),
            )
            return Verdict("unknown", unsure, own, mazes_tried=tried)
        answers = list(dict.fromkeys(reader.name for reader in examiner.readers))
        judged = [Message("its walk")] * known.follows + answers
        unjudged = [Message("its walk")] * (not known.follows)
        unjudged += [Message("its answer, as none could be read")] * (not answers)
        if examiner.samples.corridor.walk.printed.strip() and answers:
            unjudged.append(Message("anything else that it prints"))
        unjudged += [Message("whether its path is a shortest")] * ("shortest" not in self._require)
        size = {"count": tried, "rows": own.rows, "cols": own.cols}
        sentences = [
            Message("No fault was found on %(count)s mazes of several sizes.", count=tried)
            if examiner.mazes.resizes
            else Message(
                "No fault was found on %(count)s mazes of %(rows)s×%(cols)s, with the ends where "
                "your maze has them.",
                **size,
            ),
            Message(
                "Judged: %(what)s.", what=joined(judged + [REQUIREMENTS[n] for n in self._require])
            ),
            *([Message("Not judged: %(what)s.", what=joined(unjudged))] if unjudged else []),
        ]
        if not self._demands.order and order not in (DEFAULT_ORDER, EIGHT_WAYS):
            sentences.append(
                Message(
                    "It moves only in the directions %(order)s, so it was held to those.",
                    order=order,
                )
            )
        return Verdict("pass", joined(sentences + known.notes, " "), own, order, mazes_tried=tried)

    def _can_judge(self, requirement: str) -> bool:
        examiner = self._examiner
        run = examiner.samples.two_routes
        claims = [claim for reader in examiner.readers if (claim := reader.claim(run))]
        return {
            "recursion": self._known.follows,
            "order": examiner.shows_order,
            "all-paths": any(claim.total for claim in claims)
            or sum(move.cell in run.exits for move in run.walk.moves) > 1,
            "shortest": any(claim.paths or claim.cells for claim in claims),
        }[requirement]

    def _of_its_own_run(self) -> Verdict:
        """The program as it stands, to its end. Only an exception or an overflow can be told."""
        known = self._known
        trace = record_run(known, known.maze or LESSON_MAZE, self._runner).trace
        why = known.doubt or (
            Message(
                "The search starts more than once, or not at all on other mazes, so it cannot be "
                "judged."
            )
            if known.follows
            else Message("No mouse could be followed in it, and no answer read in what it prints.")
        )
        given = {
            "input": known.feed.stdin or known.feed.on_input,
            "arguments": known.feed.arguments,
        }
        missing = {each for each in known.traits & given.keys() if not given[each]}
        wants_more = known.feed.is_guessed or "arguments" in missing
        if trace.remark and trace.remark.cause == "exit" and not known.maze and wants_more:
            why = joined([trace.remark.message, _GIVE_IT_MORE], " ")
        if not (trace.remark and trace.remark.is_fault):
            return Verdict("unknown", why, known.maze)
        # Where no maze was understood, we may have started the wrong file, or lack one.
        is_plain = not known.program.files and "files" not in known.traits
        remark, is_judged = trace.remark, bool(known.maze or (known.grids and is_plain))
        # Input or a call that was our guess may be what it stumbled over.
        lacks = not known.follows and bool(missing)
        fault = (
            _FAULTS.get(remark.cause)
            if is_judged and not (known.feed.is_guessed or lacks)
            else None
        )
        is_ours = known.feed.is_guessed and remark.cause in (*CRASHES, "raised")
        message = remark.message if fault or (known.doubt and not is_ours) else why
        if fault == "endless" and not (known.doubt and known.maze and len(known.maze.walls) < 900):
            fault = None  # A path may really be that long.
        if lacks and remark.cause in CRASHES and not is_ours:
            message = joined([remark.message, _GIVE_IT_MORE], " ")
        verdict = "fail" if fault else "unknown"
        return Verdict(
            verdict, message, known.maze, "", fault, remark.at, _line(trace), int(known.follows)
        )


def _step_of(fault: Fault, run: Run) -> int:
    trace = run.trace
    if trace.remark and trace.remark.cause == "outside" and fault.kind == "crash":
        return trace.remark.at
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
