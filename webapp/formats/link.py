"""The link: everything a page shows, as a query string. docs/formats.md specifies it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from webapp.formats.carried import pack_log, parse_program, program_params, unpack_log
from webapp.formats.maze_code import damaged, decode_maze, encode_maze
from webapp.formats.packing import checked, pack, unpack
from webapp.formats.values import parse_choice, parse_number
from webapp.maze.coding import LESSON_CODING, Coding, parse_coding
from webapp.maze.directions import DEFAULT_ORDER, parse_order
from webapp.maze.maze import LESSON_MAZE, Maze
from webapp.messages import InputError, Message, excerpt
from webapp.sources.logs import Log
from webapp.sources.mouse import Solver
from webapp.sources.python.understanding import Submission
from webapp.sources.rules import CLASSIC, Rule, parse_rule
from webapp.sources.solvers import LOOK_FIRST, Setup, parse_solver
from webapp.sources.textbooks import parse_textbook
from webapp.teaching.judging.judge import Verdict
from webapp.teaching.lessons import Lesson
from webapp.teaching.planted import PLANTED
from webapp.teaching.questions import ABOUT_RECURSION, parse_kinds

VERSION = "1"
MAX_NAME, MAX_RESULT = 60, 100_000
_RESULT = Message("The result")
LAYERS = "array", "heat", "shortest"
CHOICES = {
    "detail": ("moves", "lines"),
    "code": ("pseudocode", "python", "c", "cpp", "java"),
    "pane": ("stack", "tree", "whole-tree", "compare", "paths"),
    "mode": ("", "practice", "embed"),
}
"""The first of each is the default, which a link leaves out."""


@dataclass(frozen=True)
class Link:
    maze: Maze = LESSON_MAZE
    rule: Rule = CLASSIC
    order: str = DEFAULT_ORDER
    step: int | None = None
    """None until the maze is solved."""
    detail: str = "moves"
    code: str = "pseudocode"
    pane: str = "stack"
    mode: str = ""
    show: tuple[str, ...] = ()
    answers: str = ""
    lesson: str = ""
    solver: Solver = LOOK_FIRST
    border: bool = False
    coding: Coding = LESSON_CODING
    versus: tuple[Solver, Rule, str] | None = None
    """The solver, rule and order that run side by side with these."""
    program: Submission | None = None
    judge: str = ""
    """The directions that the program is held to, if its run is to be judged."""
    log: Log | None = None
    ask: tuple[str, ...] = ()
    """In practice, the kinds of question."""
    fault: str = ""
    """An exercise of Find the fault, and the `answer` is then the line."""
    assignment: str = ""
    """A lesson, packed."""
    name: str = ""
    answer: str = ""
    """To a task."""
    is_result: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, setup: Setup, **fields: Any) -> "Link":
        solver, border = setup.solver, setup.border
        return cls(setup.maze, setup.rule, setup.order, solver=solver, border=border, **fields)

    @property
    def setup(self) -> Setup:
        return Setup(self.maze, self.rule, self.order, self.solver, self.border)

    @property
    def rival(self) -> Setup | None:
        if not self.versus:
            return None
        solver, rule, order = self.versus
        return replace(self.setup, solver=solver, rule=rule, order=order)

    @classmethod
    def parse(cls, params: Mapping[str, str]) -> "Link":
        """Read a query. Parameters that are not ours are ignored: mail and chat add their own."""
        if "result" in params:
            inner = dict(parse_qsl(unpack(params["result"], MAX_RESULT, _RESULT)))
            inner.pop("result", None)
            return replace(cls.parse(inner), is_result=True)
        if params.get("v", VERSION) != VERSION:
            raise InputError(
                "This link has format “%(version)s”, which this Backtrack cannot read.",
                version=excerpt(params["v"]),
            )
        if "v" in params and "maze" not in params:
            raise damaged()
        if not re.fullmatch("[RDLU1-4]*", params.get("answers", "")):
            raise InputError(
                "The answers in a link must be the letters R, D, L and U, or the digits 1 to 4."
            )
        book = parse_textbook(params.get("textbook", "gossip"))
        usual, planted = book.setup, PLANTED.get(params.get("fault", ""))
        first = _runner(params, "", (usual.solver, usual.rule, usual.order))
        exit = params.get("exit", "border" if usual.border else "cell")
        choices: dict[str, Any] = {
            name: parse_choice(name, params.get(name, values[0]), values)
            for name, values in CHOICES.items()
        }
        return cls(
            maze=decode_maze(params["maze"]) if "maze" in params else (planted or usual).maze,
            solver=first[0],
            rule=first[1],
            order=first[2],
            border=parse_choice("exit", exit, ("cell", "border")) == "border",
            coding=parse_coding(params["coding"]) if "coding" in params else book.coding,
            versus=_runner(params, "2", first) if _is_on(params, "versus") else None,
            step=parse_number("step", params["step"]) if "step" in params else None,
            show=tuple(layer for layer in LAYERS if _is_on(params, layer)),
            answers=params.get("answers", ""),
            lesson=params.get("lesson", ""),
            program=parse_program(params),
            judge=parse_order(params["judge"]) if params.get("judge") else "",
            log=unpack_log(params["log"]) if params.get("log") else None,
            ask=parse_kinds(list(filter(None, params.get("ask", "").split(",")))),
            fault=params.get("fault", ""),
            assignment=params.get("assignment", ""),
            name=parse_name(params.get("name", "")) if params.get("assignment") else "",
            answer=params.get("answer", "")[:40],
            **choices,
        )

    def params(self) -> dict[str, str]:
        # The rule always follows the maze, whose code may end in a sign that chat apps drop.
        params = {"v": VERSION, "maze": encode_maze(self.maze), "rule": self.rule.name}
        solver, rule, order = self.versus or (self.solver, self.rule, self.order)
        optional = {
            "order": _unless(self.order, DEFAULT_ORDER),
            "solver": _unless(self.solver.name, LOOK_FIRST.name),
            "exit": "border" * self.border,
            "coding": _unless(str(self.coding), str(LESSON_CODING)),
            "versus": "1" if self.versus else "",
            "solver2": _unless(solver.name, self.solver.name),
            "rule2": _unless(rule.name, self.rule.name),
            "order2": _unless(order, self.order),
            **{name: _unless(getattr(self, name), values[0]) for name, values in CHOICES.items()},
            **dict.fromkeys(self.show, "1"),
            **(program_params(self.program) if self.program and not self.fault else {}),
            "judge": self.judge,
            "log": pack_log(self.log) if self.log else "",
            "fault": self.fault,
            "assignment": self.assignment,
            "name": self.name,
            "answer": self.answer,
            "ask": "all" if self.ask == ABOUT_RECURSION else ",".join(self.ask),
            "lesson": self.lesson,
            "answers": self.answers,
            "step": "" if self.step is None else str(self.step),
        }
        return params | {name: value for name, value in optional.items() if value}

    def query(self) -> str:
        return query_of(self.params())


def lesson_link(lesson: Lesson) -> Link:
    coding, versus = lesson.coding, lesson.versus
    return Link.of(
        lesson.setup, step=0, show=lesson.show, lesson=lesson.name, coding=coding, versus=versus
    )


def verdict_link(program: Submission, verdict: Verdict, link: Link | None = None) -> Link:
    """The failing run at its first wrong step, or else the program on its own maze."""
    link = link or Link()
    judge = verdict.order if verdict.fault else ""
    maze = verdict.maze or link.maze
    return replace(link, maze=maze, program=program, judge=judge, detail="lines", step=verdict.step)


def result_query(link: Link) -> str:
    """A student's work as one word that has a checksum, since mail and chat are hard on links."""
    return f"result={pack(checked(link.query(), MAX_RESULT, _RESULT))}&end=1"


def parse_name(text: str) -> str:
    name = " ".join("".join(c if c.isprintable() else " " for c in text[: 10 * MAX_NAME]).split())
    if len(name) > MAX_NAME:
        raise InputError("A name can have at most %(limit)s characters.", limit=MAX_NAME)
    return name


def query_of(params: Mapping[str, str]) -> str:
    # A blank is %20 and not +, so that a link does not end in a sign that chat apps drop.
    return urlencode(params).replace("+", "%20")


def _runner(
    params: Mapping[str, str], suffix: str, usual: tuple[Solver, Rule, str]
) -> tuple[Solver, Rule, str]:
    return (
        parse_solver(params.get("solver" + suffix, usual[0].name)),
        parse_rule(params.get("rule" + suffix, usual[1].name)),
        parse_order(params.get("order" + suffix, usual[2])),
    )


def _is_on(params: Mapping[str, str], name: str) -> bool:
    return parse_choice(name, params.get(name, "0"), ("0", "1")) == "1"


def _unless(value: str, default: str) -> str:
    return "" if value == default else value
