"""Lessons as TOML files. docs/lessons.md describes the fields."""

import re
import tomllib
import warnings
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from webapp.formats.link import LAYERS, Link
from webapp.formats.reading import read_grid, read_maze
from webapp.formats.reading.legend import propose_legend
from webapp.formats.values import parse_choice
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.sources.solvers import solve
from webapp.teaching.lessons import KEEPS, MEASURES, Lesson, Note, Task, Text, facts

BUILT_IN = Path(__file__).parent.parent / "lessons"
_SETTINGS = "textbook", "solver", "rule", "order", "exit", "coding"


class LessonError(ValueError):
    """A fault in a lesson file, for the teacher who starts the server."""


def load_lessons(extra_folder: str | None = None) -> dict[str, Lesson]:
    return {lesson.name: lesson for lesson in map(load_lesson, lesson_files(extra_folder))}


def lesson_files(extra_folder: str | None) -> list[Path]:
    """The built-in lessons and then the teacher's, each in the order of its file names."""
    if extra_folder and not Path(extra_folder).is_dir():
        raise LessonError(f"The lessons folder {extra_folder} does not exist.")
    folders = [BUILT_IN, Path(extra_folder)] if extra_folder else [BUILT_IN]
    # macOS leaves ._x.toml beside x.toml, and editors leave hidden files of their own.
    return [file for folder in folders for file in sorted(folder.glob("[!.]*.toml"))]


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
    _only(data, *_SETTINGS, "title", "maze", "versus", "show", "notes", "task")
    for note in data["notes"]:
        _only(note, "step", "text", "claims")
    notes = [Note(int(n["step"]), _text(n["text"]), n.get("claims", {})) for n in data["notes"]]
    params = {key: data[key] for key in _SETTINGS if key in data}
    if "versus" in data:
        _only(data["versus"], "solver", "rule", "order")
        params |= {"versus": "1"} | {f"{key}2": value for key, value in data["versus"].items()}
    link, grid = Link.parse(params), read_grid(data["maze"].encode())
    return Lesson(
        name=name,
        title=_text(data["title"]),
        setup=replace(link.setup, maze=read_maze(grid, propose_legend(grid)).maze),
        coding=link.coding,
        versus=link.versus,
        show=tuple(parse_choice("show", layer, LAYERS) for layer in data.get("show", [])),
        notes=tuple(sorted(notes, key=lambda note: note.step)),
        task=_task(data["task"]),
    )


def _only(table: dict[str, Any], *fields: str) -> None:
    """Refuse a misspelt field. Any other is the teacher's own, such as `author`, and may stay."""
    for name in table.keys() - set(fields):
        if meant := get_close_matches(name.lower(), fields, n=1, cutoff=0.7):
            raise LessonError(f"there is no field `{name}`: did you mean `{meant[0]}`?")
        warnings.warn(
            f"A lesson's field `{name}` is not one of ours, and is ignored.", stacklevel=1
        )


def _task(data: dict[str, Any]) -> Task:
    _only(data, "text", "praise", "ask", "goal", "keep")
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
    timeline = Timeline(Replay(solve(lesson.setup)))
    for note in lesson.notes:
        true = facts(lesson.setup, timeline.trace, timeline.at(note.step))
        for key, claim in note.claims.items():
            if claim != true[parse_choice("claims", key, true)]:
                raise LessonError(
                    f"the note at step {note.step} claims {key} = {claim}, but it is {true[key]}."
                )
