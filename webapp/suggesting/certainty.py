"""The part of a suggestion that is certain enough to judge a program by."""

from dataclasses import replace

from webapp.checking import rooms
from webapp.checking.cases import OWN_MAZE, cases_of
from webapp.checking.exercise import Answer, Case, Exercise, Kind
from webapp.checking.inputs import rows_of
from webapp.checking.routes import Routes
from webapp.suggesting.suggestion import Question, Suggestion
from webapp.suggesting.words import meaning_of


def certain_exercise(guess: Suggestion, require: tuple[str, ...]) -> Exercise | None:
    """The whole exercise, unless there is a question about it.

    Then it may have no answer to judge, as a crash, a wall or an endless run is a fault anyway.
    """
    exercise, question = guess.exercise, _doubt(guess)
    if not (exercise and question):
        return exercise and replace(exercise, require=require)
    if question.key == "answer.kind":
        return replace(exercise, answer=_only_its_clear_words(exercise.answer))
    knows_its_own_maze = question.key in ("maze.ends", "limits") and _writes_its_own_maze(guess)
    return replace(exercise, answer=Answer()) if knows_its_own_maze else None


def certain_cases(guess: Suggestion, exercise: Exercise) -> list[Case]:
    """The exercise's mazes and the program's own; or only its own, if the others are in doubt."""
    spec, maze = exercise.maze, guess.maze
    assert spec
    assert maze
    if (question := _doubt(guess)) and question.key != "answer.kind":
        return [Case(maze=maze)]
    is_fair = guess.has_own_maze and _writes_its_own_maze(guess) and rooms.allows(spec, maze)
    own = [Case(maze=maze, part=OWN_MAZE)] if is_fair and Routes(spec, maze).visits else []
    return cases_of(exercise) + own


def _doubt(guess: Suggestion) -> Question | None:
    return None if guess.question and guess.question.is_about_more_mazes else guess.question


def _only_its_clear_words(answer: Answer) -> Answer:
    """The answer as a mere yes or no, if the program clearly says whether there is a path."""
    if not ((answer.yes and answer.no) or meaning_of(answer.yes or answer.no) is not None):
        return Answer()
    return Answer(
        Kind.YES_NO, answer.yes, answer.no, function=answer.function, variable=answer.variable
    )


def _writes_its_own_maze(guess: Suggestion) -> bool:
    """Whether the exercise would write the program's own maze just as the student did."""
    return bool(guess.spec and guess.maze and guess.own_rows == rows_of(guess.spec, guess.maze))
