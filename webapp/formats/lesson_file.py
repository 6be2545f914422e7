"""Lessons as TOML files. docs/lessons.md describes the fields."""

import re
import tomllib
from pathlib import Path
from typing import Any

from webapp.core.lessons import KEEPS, MEASURES, Lesson, Note, Task, Text, facts
from webapp.core.replay import Replay
from webapp.core.rules import DEFAULT_ORDER, parse_order, parse_rule
from webapp.core.solver import solve
from webapp.core.timeline import Timeline
from webapp.formats.link import LAYERS
from webapp.formats.reading import read_grid, read_maze
from webapp.formats.reading.legend import propose_legend
from webapp.formats.values import parse_choice

BUILT_IN = Path(__file__).parent.parent / "lessons"


class LessonError(ValueError):
    """A fault in a lesson file, for the teacher who starts the server."""


def load_lessons(extra_folder: str | None = None) -> dict[str, Lesson]:
    return {lesson.name: lesson for lesson in map(load_lesson, lesson_files(extra_folder))}


def lesson_files(extra_folder: str | None) -> list[Path]:
    """The built-in lessons and then the teacher's, each in the order of its file names."""
    if extra_folder and not Path(extra_folder).is_dir():
        raise LessonError(f"The lessons folder {extra_folder} does not exist.")
    folders = [BUILT_IN, Path(extra_folder)] if extra_folder else [BUILT_IN]
    return [file for folder in folders for file in sorted(folder.glob("*.toml"))]


def load_lesson(file: Path) -> Lesson:
    try:
        data = tomllib.loads(file.read_text("utf-8-sig"))
        lesson = _lesson(re.sub(r"^\d+-", "", file.stem), data)
        _check_claims(lesson)
    except KeyError as error:
        raise LessonError(f"Lesson {file.name}: the field {error} is missing.") from None
    except (TypeError, AttributeError) as error:
        raise LessonError(f"Lesson {file.name}: a field has the wrong type ({error}).") from None
    except (ValueError, OSError) as error:
        raise LessonError(f"Lesson {file.name}: {error}") from None
    return lesson


def _lesson(name: str, data: dict[str, Any]) -> Lesson:
    grid = read_grid(data["maze"].encode())
    notes = [Note(int(n["step"]), _text(n["text"]), n.get("claims", {})) for n in data["notes"]]
    return Lesson(
        name=name,
        title=_text(data["title"]),
        maze=read_maze(grid, propose_legend(grid)).maze,
        rule=parse_rule(data.get("rule", "classic")),
        order=parse_order(data.get("order", DEFAULT_ORDER)),
        show=tuple(parse_choice("show", layer, LAYERS) for layer in data.get("show", [])),
        notes=tuple(sorted(notes, key=lambda note: note.step)),
        task=_task(data["task"]),
    )


def _task(data: dict[str, Any]) -> Task:
    if ("ask" in data) == ("goal" in data):
        raise LessonError("the task needs either `ask` or `goal`.")
    return Task(
        text=_text(data["text"]),
        praise=_text(data.get("praise", "")),
        ask=parse_choice("ask", data["ask"], MEASURES) if "ask" in data else None,
        goal={
            parse_choice("goal", key, MEASURES): _bounds(value)
            for key, value in data.get("goal", {}).items()
        },
        keep=tuple(parse_choice("keep", part, KEEPS) for part in data.get("keep", [])),
    )


def _bounds(value: int | dict[str, int]) -> tuple[int, int | None]:
    if isinstance(value, int):
        return value, value
    bounds = {parse_choice("goal", key, ("min", "max")): int(n) for key, n in value.items()}
    return bounds.get("min", 0), bounds.get("max")


def _text(value: str | dict[str, str]) -> Text:
    texts = {"en": value} if isinstance(value, str) else {"en": value["en"], **value}
    return {language: text.strip() for language, text in texts.items()}


def _check_claims(lesson: Lesson) -> None:
    if not lesson.notes or lesson.notes[0].step != 0:
        raise LessonError("the first note must be at step 0.")
    timeline = Timeline(Replay(solve(lesson.maze, lesson.rule, lesson.order)))
    for note in lesson.notes:
        true = facts(timeline.trace, timeline.at(note.step))
        for key, claim in note.claims.items():
            if claim != true[parse_choice("claims", key, true)]:
                raise LessonError(
                    f"the note at step {note.step} claims {key} = {claim}, but it is {true[key]}."
                )
