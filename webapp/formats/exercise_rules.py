"""Checks that an exercise's keys agree with each other, so that a correct program can pass."""

from itertools import combinations

from webapp.checking import rooms
from webapp.checking.exercise import Case, Exercise, Kind, MazeCases
from webapp.checking.families import usual_carver
from webapp.checking.requirements import can_be_seen_in
from webapp.formats.exercise_keys import SMALLEST_SIDE
from webapp.formats.toml_values import inner_key, refused
from webapp.maze.shortest import shortest_path
from webapp.messages import InputError, Message

_SYMBOLS = "wall", "floor", "entrance", "exit"
_MAX_COPIES = 10
_NEED_A_MAZE = "order", "all-paths", "shortest"


def check_rules(exercise: Exercise, key: str) -> None:
    """Refuse an inconsistent exercise. For errors, `key` names its table if that is nested."""
    if spec := exercise.maze:
        maze_key = inner_key(key, "maze")
        _check_way_in(spec, maze_key)
        check_copies(spec, maze_key)
        check_symbols({name: getattr(spec, name) for name in _SYMBOLS}, maze_key)
        check_room(spec, maze_key)
        _check_ends_are_told(spec, maze_key)
    _check_answer(exercise, inner_key(key, "answer"))
    _check_requirements(exercise, inner_key(key, "require"))
    _check_solution(exercise, inner_key(key, "solution"))
    for number, case in enumerate(exercise.cases, 1):
        if cause := _fault_of_case(exercise, case):
            raise refused(f"{inner_key(key, 'cases')}[{number}]", cause)


def check_has_cases(exercise: Exercise, key: str) -> None:
    if not (exercise.cases or exercise.maze):
        cause = Message("The exercise has no test cases. Add `[[cases]]`, or a `[maze]` table.")
        raise refused(inner_key(key, "cases"), cause)


def check_copies(spec: MazeCases, key: str) -> None:
    """Limit the copies of the maze in the input, or a short link could ask for gigabytes."""
    used = spec.placeholders
    if sum(used[name] for name in ("grid", "walls", "array", "zeros")) > _MAX_COPIES:
        cause = Message(
            "`$grid`, `$walls`, `$array` and `$zeros` can be used at most %(limit)s times in "
            "total.",
            limit=_MAX_COPIES,
        )
        raise refused(key, cause)


def _check_way_in(spec: MazeCases, key: str) -> None:
    if spec.function and not spec.table:
        raise refused(
            f"{key}.function",
            Message("This key works only together with `table`. Add `table`, or remove this key."),
        )
    if not (spec.table or spec.placeholders.keys() & {"grid", "walls", "array"}):
        cause = Message(
            "The program is never given the maze. Put `$grid` or `$walls` in `input`, `arguments` "
            "or `files`; or put `$array` in `call`; or set `table` to the name of the variable "
            "that holds the maze."
        )
        raise refused(key, cause)


def check_symbols(fields: dict[str, object], key: str) -> None:
    for one, other in combinations(filter(fields.get, _SYMBOLS), 2):
        if fields[one] == fields[other]:
            raise InputError(
                "`%(one)s` and `%(other)s` must be different symbols.",
                one=f"{key}.{one}",
                other=f"{key}.{other}",
            )


def check_room(spec: MazeCases, key: str) -> None:
    rows, cols = rooms.size_for(spec, spec.largest, spec.largest)
    top, bottom, left, right = rooms.margins(spec)
    if min(rows - top - bottom, cols - left - right) < SMALLEST_SIDE:
        cause = Message(
            "The maze is too small. It needs at least 2 rows and 2 columns inside its outer wall."
        )
        raise refused(f"{key}.{'sizes' if isinstance(spec.sizes, tuple) else 'largest'}", cause)
    try:
        room = usual_carver(spec).room
    except ValueError:
        cause = Message(
            "The entrance and the exit must be two different cells inside a maze of "
            "%(rows)s×%(cols)s.",
            rows=rows,
            cols=cols,
        )
        raise refused(f"{key}.ends", cause) from None
    if not shortest_path(room):
        raise refused(
            f"{key}.ends",
            Message("The entrance and the exit cannot be in a corner of the outer wall."),
        )
    if not (rooms.has_free_ends(spec) or shortest_path(room, spec.order)):
        raise refused(
            f"{key}.order",
            Message(
                "With only these directions, no maze has a path from the entrance to the exit."
            ),
        )


def _check_ends_are_told(spec: MazeCases, key: str) -> None:
    for end in rooms.untold_ends(spec):
        cause = Message(
            "The entrance or the exit is in a different place in each maze, but the program "
            "is not told where. Give `%(end)s` a symbol, or use `$%(end)s_row` and "
            "`$%(end)s_col`.",
            end=end,
        )
        raise refused(f"{key}.ends", cause)


def _check_answer(exercise: Exercise, key: str) -> None:
    answer, kind = exercise.answer, exercise.answer.kind
    if kind.is_about_the_maze and not exercise.maze:
        raise refused(f"{key}.kind", _needs_a_maze(kind.value))
    has_answered_mazes = any(case.maze and not case.hidden for case in exercise.cases)
    if exercise.maze and not (exercise.knows_maze_answers or has_answered_mazes):
        cause = Message(
            "The exercise does not say what the expected answer for a maze is. Add a `solution`, "
            "or set `kind` to one of: %(kinds)s.",
            kinds=", ".join(each.value for each in Kind if each.is_about_the_maze),
        )
        raise refused(f"{key}.kind", cause)
    if kind is Kind.YES_NO and not (answer.yes.strip() or answer.no.strip()):
        cause = Message(
            "For the kind `yes-no`, set `yes` and `no` to the words that the program prints for "
            "each answer."
        )
        raise refused(f"{key}.yes", cause)
    if answer.yes.strip() and answer.yes.lower().split() == answer.no.lower().split():
        raise refused(f"{key}.no", Message("`yes` and `no` must be different words."))
    if answer.function and answer.variable:
        raise refused(f"{key}.variable", Message("Give `function` or `variable`, but not both."))


def _check_requirements(exercise: Exercise, key: str) -> None:
    kind = exercise.answer.kind
    for name in exercise.require:
        if name in _NEED_A_MAZE and not exercise.maze:
            raise refused(key, _needs_a_maze(name))
        if not can_be_seen_in(kind, name):
            cause = Message(
                "`%(name)s` cannot be checked when the answer is of the kind `%(kind)s`. Remove "
                "the requirement, or choose another kind.",
                name=name,
                kind=kind.value,
            )
            raise refused(key, cause)


def _check_solution(exercise: Exercise, key: str) -> None:
    if exercise.solution and not exercise.solution[0].language:
        cause = Message(
            "The first file must be code, with a name that ends in .py, .c, .cpp or .java."
        )
        raise refused(key, cause)


def _fault_of_case(exercise: Exercise, case: Case) -> Message | None:
    ways = case.call, case.input or case.arguments or case.files, case.maze
    if sum(map(bool, ways)) > 1:
        return Message(
            "A test case can use only one of these three: a `call`; a `maze`; or `input`, "
            "`arguments` and `files`."
        )
    if case.maze and not exercise.maze:
        return _needs_a_maze("maze")
    if case.maze and exercise.maze and not rooms.allows(exercise.maze, case.maze):
        return Message(
            "This maze does not match the `sizes`, `walled` and `ends` that are set in `[maze]`."
        )
    is_judged_by_the_maze = case.maze and exercise.answer.kind.is_about_the_maze
    if case.expect is None and not (exercise.solution or is_judged_by_the_maze):
        return Message(
            "This test case has no expected answer. Add `expect` to the test case, or add a "
            "`solution` to the exercise."
        )
    return None


def _needs_a_maze(name: str) -> Message:
    return Message("`%(name)s` needs a `[maze]` table.", name=name)
