"""The card: a program's exercise in plain words, and what each of its facts can be changed to."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from webapp.checking.exercise import SIDES, Answer, Case, Ends, Exercise, Kind, MazeCases, Sizes
from webapp.checking.inputs import job_for, pieces_of, text_of
from webapp.checking.reports import source_of
from webapp.formats.link import query_of
from webapp.formats.link_parts import Code
from webapp.formats.maze_code import encode_maze
from webapp.maze.directions import Cell
from webapp.maze.maze import Maze
from webapp.messages import Message, Verbatim, joined
from webapp.running.jobs import Job, Table
from webapp.running.program import File
from webapp.suggesting.corrections import NOT_A_MAZE
from webapp.suggesting.suggestion import Suggestion, position_name
from webapp.teaching.lessons import Task

Choices = dict[str, Message]
"""The options of a menu, by the value that each sends."""

PIECES = {
    "<call>": Message("The call"),
    "<table>": Message("The table"),
    "<arguments>": Message("The arguments"),
    "<input>": Message("The typed input"),
}
_KINDS = {
    Kind.YES_NO: Message("whether there is a path"),
    Kind.PATH: Message("a path, as cells or directions"),
    Kind.DRAWING: Message("a path, drawn on the maze"),
    Kind.LENGTH: Message("the length of a path"),
    Kind.ALL_PATHS: Message("a list of all paths"),
    Kind.COUNT: Message("the number of paths"),
    Kind.SAME: Message("the same as the expected answer"),
    Kind.ANY_ORDER: Message("the same as the expected answer, in any order"),
}
_ENDS = {
    Ends.CORNERS: Message("in opposite corners"),
    Ends.ANYWHERE: Message("anywhere"),
    Ends.GAPS: Message("gaps in the outer wall"),
    Ends.ANY_EDGE: Message("a cell inside the maze, and any open cell on the edge"),
}
_SIDES = {
    "top": Message("at the top"),
    "bottom": Message("at the bottom"),
    "left": Message("on the left"),
    "right": Message("on the right"),
}
_USUAL_SYMBOLS = "01#. *XSE"
_WORD = re.compile(r"(-?\w+|\[\])")
_MAX_LINES, _MAX_EXAMPLES = 12, 6


class Word(NamedTuple):
    """A piece of a program's output."""

    text: str
    phrase: str | None = None
    """The phrase that a click on this word chooses; None for the text between words."""
    is_chosen: bool = False


@dataclass
class Card:
    code: Code
    guess: Suggestion
    board: Maze | None = None
    task: Task | None = None
    """The assignment's task. The student cannot change the settings that it fixes."""

    @property
    def spec(self) -> MazeCases:
        """How mazes are given to the program; or only the student's settings, if that is
        unknown."""
        stated = self.code.corrections
        return self.guess.spec or stated.on_maze(MazeCases(), *dict(stated.maze))

    @property
    def answer(self) -> Answer:
        exercise = self.guess.exercise
        return exercise.answer if exercise else self.code.corrections.on_answer(Answer())

    @cached_property
    def corrected(self) -> set[str]:
        """The keys of the facts that the student has stated."""
        stated = self.code.corrections
        keys = {f"maze.{name}" for name, _ in stated.maze}
        keys |= {f"answer.{name}" for name, _ in stated.answer}
        others = {"grid": stated.grid, "position": stated.position, "require": self.code.require}
        return (keys | {key for key, value in others.items() if value}) - self.set_by_task

    @property
    def set_by_task(self) -> set[str]:
        if not (self.task and self.task.program):
            return set()
        return {"require", "maze.order"} if self.task.order else {"require"}

    @property
    def way_in(self) -> Message:
        spec = self.guess.spec
        if not spec:
            return Message("needs an exercise") if self.guess.needs_exercise else Message("no maze")
        if spec.table:
            return self._table(spec.table)
        if spec.call:
            return Message("the call `%(call)s`", call=spec.call)
        if spec.files:
            return Message("the file `%(name)s`", name=spec.files[0].name)
        return Message("the typed input")

    @property
    def grids(self) -> Choices:
        files = {file.name for file in self.code.program.data}
        found = {
            name: Message("the file `%(name)s`", name=name) if name in files else self._table(name)
            for name in self.guess.evidence.grids
        }
        if self.guess.maze or self.guess.grid == NOT_A_MAZE:
            found[NOT_A_MAZE] = Message("nowhere: my program does not solve a maze")
        other = self.way_in if self.guess.spec else Message("not known yet")
        return found if self.guess.grid in found else {"": other} | found

    def _table(self, name: str) -> Message:
        line = next((each.line for each in self.guess.survey.literals if each.name == name), 0)
        if not line:
            return Message("the variable `%(name)s`", name=name)
        values = {"name": name.partition("#")[0], "line": self.code.program.line_name(line)}
        if not values["name"]:
            return Message("the table on line %(line)s", **values)
        return Message("the variable `%(name)s` on line %(line)s", **values)

    def symbols(self, chosen: str) -> list[str]:
        """The symbols to offer in a menu. Those in the program's own maze come first."""
        others = sorted(filter(str.isprintable, {*_USUAL_SYMBOLS, *self.guess.hints.symbols}))
        return list(filter(None, dict.fromkeys([*self.guess.evidence.symbols, chosen, *others])))

    @property
    def own_ends(self) -> tuple[Cell, Cell] | None:
        """The entrance and the exit of the program's own maze, counted from 0."""
        maze = self.guess.maze
        return (maze.entrance, maze.exit) if maze else self.code.corrections.end_cells

    @property
    def has_own_maze(self) -> bool:
        """Whether the program comes with a maze, and is not only handed one of ours."""
        guess = self.guess
        is_handed_one = not guess.grid and (guess.has_guessed_input or self.spec.call)
        return bool(guess.maze and not (self.code.exercise or is_handed_one))

    @property
    def to_own_maze(self) -> str:
        """The change to the link that puts the program's own maze on the board."""
        assert self.guess.maze
        return query_of({"maze": encode_maze(self.guess.maze), "judge": "", "step": "0"})

    @property
    def ends(self) -> tuple[str, Choices]:
        """The chosen value and the choices of a menu, as the next few properties also return."""
        choices, ends = {each.value: title for each, title in _ENDS.items()}, self.spec.ends
        if isinstance(ends, Ends):
            return ends.value, choices
        entrance, exit = (
            (row + self.spec.first, col + self.spec.first) for row, col in self.own_ends or ends
        )
        return "", {
            "": Message("%(entrance)s and %(exit)s", entrance=entrance, exit=exit)
        } | choices

    @property
    def sizes(self) -> tuple[str, Choices]:
        sizes, side, maze = self.spec.sizes, self.spec.largest, self.guess.maze
        choices = {
            Sizes.ANY.value: Message("any size up to %(side)s×%(side)s", side=side),
            Sizes.SQUARE.value: Message("square, up to %(side)s×%(side)s", side=side),
        }
        if fixed := sizes if isinstance(sizes, tuple) else maze and (maze.rows, maze.cols):
            only = Message("only %(rows)s×%(cols)s", rows=fixed[0], cols=fixed[1])
            choices["{} {}".format(*fixed)] = only
        return sizes.value if isinstance(sizes, Sizes) else "{} {}".format(*sizes), choices

    @property
    def walled(self) -> tuple[str, Choices]:
        sides = [side for side in SIDES if side in self.spec.walled]
        choices = {
            "": Message("no outer wall"),
            " ".join(SIDES): Message("a wall on all four sides"),
        }
        some = Message("a wall %(sides)s", sides=joined([_SIDES[side] for side in sides]))
        return " ".join(sides), {" ".join(sides): some} | choices

    @property
    def kinds(self) -> tuple[str, Choices]:
        kind = self.answer.kind
        choices = {each.value: title for each, title in _KINDS.items() if each.is_about_the_maze}
        if self.code.exercise:
            return kind.value, {each.value: title for each, title in _KINDS.items()}
        if kind.is_about_the_maze:
            return kind.value, choices
        return "", {"": Message("not known yet")} | choices

    @property
    def sources(self) -> tuple[str, Choices]:
        """The menu of places for the answer. A value is `function NAME`, `variable NAME` or ""."""
        answer, evidence = self.answer, self.guess.evidence
        choices = {"": source_of(Exercise(maze=self.spec))}
        for name in filter(None, [*evidence.functions, answer.function]):
            short = name.rpartition(".")[2]
            choices[f"function {name}"] = Message("the value that `%(name)s` returns", name=short)
        for name in filter(None, [*evidence.variables, answer.variable]):
            choices[f"variable {name}"] = Message("the variable `%(name)s`", name=name)
        if answer.function:
            return f"function {answer.function}", choices
        return answer.variable and f"variable {answer.variable}", choices

    @property
    def stated_source(self) -> Message:
        assert self.code.exercise
        return source_of(self.code.exercise)

    @property
    def positions(self) -> tuple[str, Choices]:
        mouse = self.guess.mouse
        choices: Choices = {} if mouse else {"": Message("not known yet")}
        for watch in [*self.guess.evidence.positions, *([mouse.watch] if mouse else [])]:
            function = watch.place.function.replace(".<locals>", "")
            choices[position_name(watch)] = Verbatim(f"{function}: {watch.first}, {watch.second}")
        return position_name(mouse.watch) if mouse else "", choices

    def words(self, name: str) -> list[Word]:
        """What the program says of a maze with a path (`yes`), or of one without (`no`)."""
        evidence = self.guess.evidence
        text = evidence.with_a_path if name == "yes" else evidence.without_a_path
        lines = "\n".join(text.strip("\n").split("\n")[-_MAX_LINES:])
        return words_in(lines, getattr(self.answer, name), f"answer.{name}" in self.corrected)

    @property
    def takes_typed_input(self) -> bool:
        """Whether to offer the input box. A template that the student has set replaces it."""
        return self.guess.hints.reads_input and "maze.input" not in self.corrected

    @property
    def typed_input(self) -> str:
        """The student's input; or else the guessed input, which includes a sample maze."""
        return self.code.program.stdin or (self.guess.own.stdin if self.guess.spec else "")

    @property
    def typed_arguments(self) -> str:
        return self.code.program.arguments or " ".join(self.guess.own.arguments)

    @property
    def pieces(self) -> list[File]:
        """Exactly what the program is given for the maze on the board."""
        if not (self.board and self.guess.spec):
            return []
        return pieces_of(whole_job(self.code, self.guess, self.board), self.code.program.language)

    @property
    def examples(self) -> list[tuple[int, str, Case]]:
        """The first cases of a stated exercise that are no mazes: number, call or input, case."""
        exercise, language = self.code.exercise, self.code.program.language
        if not exercise:
            return []
        cases = [(number, case) for number, case in enumerate(exercise.cases) if not case.maze]
        return [
            (number, text_of(job_for(exercise, case), language), case)
            for number, case in cases[:_MAX_EXAMPLES]
        ]


def whole_job(code: Code, guess: Suggestion, maze: Maze) -> Job:
    """The job for a maze, for display. The program's own maze is added from its files or code."""
    job, spec = guess.job_on(maze), guess.spec
    if not spec or job is not guess.own:
        return job
    if spec.table and not job.table:
        return replace(job, table=Table(spec.table, guess.own_rows))
    own = {file.name: file.text for file in code.program.data if file.name == guess.grid}
    return replace(job, files=own | dict(job.files))


def words_in(text: str, phrase: str, can_grow: bool) -> list[Word]:
    """Split output into words that can be clicked to choose a phrase.

    A click chooses one word, or adds a neighbouring word if `can_grow`. A click on a chosen word
    removes it. A phrase has no gaps, so removing an inner word also removes the words after it.
    """
    found = re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I) if phrase else None
    start, end = found.span() if found else (0, 0)
    words, seen, at = [], set(), 0
    for number, piece in enumerate(_WORD.split(text)):
        before, at = at, at + len(piece)
        # A drawn maze has hundreds of the same digit or letter, and one button for it will do.
        if number % 2 == 0 or (len(piece) == 1 and piece in seen):
            words.append(Word(piece))
            continue
        seen.add(piece)
        gap = text[end:before] if before >= end else text[at:start]
        grows = found and can_grow and gap and not re.search(r"[\w\n]", gap)
        stated = text[min(before, start) : max(at, end)] if grows else piece
        if is_chosen := start <= before and at <= end:
            stated = _words_only(text[start:before]) or _words_only(text[at:end])
        words.append(Word(piece, stated, is_chosen))
    return [word for word in words if word.text]


def _words_only(text: str) -> str:
    """From its first word to its last."""
    return "".join(_WORD.split(text)[1:-1])
