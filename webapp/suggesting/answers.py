"""Where a program gives its answer, and what kind of answer it is.

If the program prints an answer, that is used. We take the most detailed interpretation that is
right on simple mazes. `answer_questions.py` asks the user if that interpretation is in doubt.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise, product

from webapp.checking import answer_text
from webapp.checking.exercise import Answer, Kind
from webapp.checking.families import families
from webapp.checking.routes import Routes
from webapp.suggesting import words
from webapp.suggesting.output_lines import (
    PATH_WORDS,
    SEARCH_WORDS,
    shape,
    unread_lines,
    without_pictures,
)
from webapp.suggesting.plain_runs import PlainRuns, Run

_MAX_LABELS, _MAX_VALUES = 8, 30
_FULLEST_FIRST = Kind.ALL_PATHS, Kind.PATH, Kind.DRAWING, Kind.COUNT, Kind.LENGTH, Kind.YES_NO


def tells_apart(runs: PlainRuns) -> Answer | None:
    """A way to read the answer that is right on both corridors, with the exit open and sealed.

    Many programs crash or never end when there is no path. Then a right route will do.
    """
    if len(runs.corridors) < 2 or len(runs.sealed_mazes) < 2 or len(runs.sealed) == 1:
        return None
    answers = (_readings(source, each, each.corridors) for source, each in _sources(runs))
    return next(chain.from_iterable(answers), None)


def answer_of(runs: PlainRuns) -> Answer | None:
    """How to read the program's answer, with the student's settings. None if we find no answer."""
    stated = runs.lab.corrections.on_answer(Answer())
    answer = _as_stated(runs, stated) if stated.kind.is_about_the_maze else _guessed(runs, stated)
    is_wordless = answer and answer.kind is Kind.YES_NO and not (answer.yes or answer.no)
    return None if is_wordless else answer


def _guessed(runs: PlainRuns, stated: Answer) -> Answer | None:
    answers: list[Answer] = []
    for source, each in _sources(runs, stated):
        answers += filter(None, [best_reading(source, each)])
        if answers and not source.is_a_value:
            break
    if not answers:
        return None
    best = min(answers, key=lambda answer: _FULLEST_FIRST.index(answer.kind))
    # Keep the guessed kind: one that needs a solution cannot be used, as a guess has none.
    answer = replace(runs.lab.corrections.on_answer(best), kind=best.kind)
    listing = replace(answer, kind=Kind.ALL_PATHS)
    two_routes = runs.reading(answer).two_routes if answer.kind is Kind.PATH else []
    return listing if any(run.paths(listing)[1:] for run in two_routes) else answer


def _as_stated(runs: PlainRuns, stated: Answer) -> Answer:
    """Complete an answer whose kind the student has set, by finding its words and its place."""
    kind = Kind.PATH if stated.kind is Kind.ALL_PATHS else stated.kind
    fallback = None
    for source, each in _sources(runs, stated):
        for some in [each.corridors, *([run] for run in each.corridors)]:
            for answer in _readings(source, each, some):
                fallback = fallback or Answer(
                    kind, answer.yes, answer.no, function=source.function, variable=source.variable
                )
                if answer.kind is kind:
                    return runs.lab.corrections.on_answer(answer)
        if fallback or (fallback := best_reading(source, each)):
            break
    return runs.lab.corrections.on_answer(fallback or stated)


def _sources(runs: PlainRuns, stated: Answer = Answer()) -> Iterator[tuple[Answer, PlainRuns]]:  # noqa: B008
    """The places to look for the answer: the output, then return values, then variables."""
    with_values = replace(runs, values=True)
    if stated.is_a_value:
        yield Answer(function=stated.function, variable=stated.variable), with_values
        return
    yield Answer(), runs
    if runs.lab.corrections.answer_is_the_output:
        return
    # If the output depends on the path, the output is the answer, and no value is tried.
    if any(run.outcome.value is not None for run in runs.corridors) or _prints_an_answer(runs):
        return
    for run in with_values.corridors[:1]:
        functions = [Answer(function=name) for name in reversed(run.outcome.results)]
        variables = [Answer(variable=name) for name in run.outcome.variables]
        yield from (
            (source, with_values) for source in islice([*functions, *variables], _MAX_VALUES)
        )


def _prints_an_answer(runs: PlainRuns) -> bool:
    """Whether the output shows the route, though perhaps in a way that we cannot read."""
    if not (runs.corridors and runs.sealed):
        return False
    source, run = Answer(), runs.corridors[0]
    drawn = _symbols_on_the_path(run.text(source), run)
    return bool(unread_lines(source, runs)) or any(each - {run.spec.floor} for each in drawn)


def best_reading(source: Answer, runs: PlainRuns) -> Answer | None:
    """The best way to read the answer from this source.

    A faulty program may get only one corridor right, or give the same answer for every maze.
    """
    for some in [runs.corridors, *([run] for run in runs.corridors)]:
        if some and (answer := next(_readings(source, runs, some), None)):
            return answer
    if source.is_a_value:
        return None
    yes, no = words.unchanging([run.text(source) for run in [*runs.corridors, *runs.sealed]])
    return Answer(Kind.YES_NO, yes, no) if yes or no else None


def _readings(source: Answer, runs: PlainRuns, solved: list[Run]) -> Iterator[Answer]:
    """The ways to read the answer that are right on `solved`, and on the sealed corridors."""
    found, sealed = ([run.text(source) for run in some] for some in (solved, runs.sealed))
    if not solved or (sealed and found[0] == sealed[0]):
        return
    said = [[without_pictures(run, source) for run in some] for some in (solved, runs.sealed)]
    yes, no = words.yes_and_no(said[0], said[1], []) if sealed else ("", "")
    if no:
        yes, no = words.yes_and_no(said[0], said[1], [run.text(source) for run in runs.dead_ends])
    is_inverted = any(False in answer_text.said_in(text, yes, no) for text in found) or any(
        True in answer_text.said_in(text, yes, no) for text in sealed
    )
    if (
        no
        and not source.is_a_value
        and "[]" in found[0].split()
        and not any("[]" in text for text in sealed)
    ):
        yield replace(source, kind=Kind.PATH, no=no)  # Its path has been emptied.
    # A list that a search fills may be left as it is when there is no path.
    is_a_list = bool(source.variable) and found[0].startswith("[")
    without_no = [text.replace(no, "") for text in sealed]
    for answer in [] if is_inverted else _full_answers(source, runs, solved[0]):
        # Cells that come first whatever the outcome are the search, and not its answer.
        unbounded = (
            answer if answer.after or answer.kind is not Kind.PATH else replace(answer, before="")
        )
        pairs = (
            []
            if is_a_list and answer.kind is Kind.PATH
            else zip(runs.sealed, without_no, strict=True)
        )
        if not any(run.fault(answer) for run in solved) and not any(
            run.fault(unbounded, text) for run, text in pairs
        ):
            counts_two = answer.kind is not Kind.COUNT or _counts_two_routes(answer, runs)
            if counts_two:
                yield replace(answer, no=no)
    is_truth = not source.variable or {yes.lower(), no.lower()} == {"true", "false"}
    if (yes or no) and is_truth:
        # A number printed with a path may differ on the next maze, so it cannot mean yes.
        yield replace(source, kind=Kind.YES_NO, yes=yes * (words.has_words(yes) or not no), no=no)


def _counts_two_routes(answer: Answer, runs: PlainRuns) -> bool:
    """Whether the number exceeds 1 on a maze with two routes. If not, 1 may only mean yes."""
    numbers = (answer_text.numbers_in(run.part(answer)) for run in runs.two_routes)
    return any(max(each, default=0) > 1 for each in numbers)


def _full_answers(source: Answer, runs: PlainRuns, run: Run) -> Iterator[Answer]:
    """Each way in which one run's text may hold a path, a picture or a number."""
    text = run.text(source)
    is_value = source.is_a_value or run.outcome.value is not None
    labels = [] if is_value else words.phrases_in(text)[:_MAX_LABELS]
    places = [
        *((label, "") for label in labels),
        ("", ""),
        *((a, b) for b, a in pairwise(labels)),
        *(("", b) for b in labels),
    ]
    apt = (
        replace(source, kind=Kind.PATH, after=after, before=before)
        for after, before in places
        if PATH_WORDS.search(after) or not SEARCH_WORDS.search(after + before * (not after))
    )
    parts = {place: run.part(place) for place in apt}
    for place, part in parts.items():
        is_a_set = part.strip().startswith("{(")
        if not is_a_set and any(len(steps) > 1 for steps in answer_text.paths_in(part)):
            for first, columns_first in product([None, 1 - run.spec.first], [False, True]):
                yield replace(place, first=first, columns_first=columns_first)
    for place, part in parts.items():
        yield from (
            replace(place, kind=Kind.DRAWING, mark=mark) for mark in _marks(part, run, runs, place)
        )
    # A number is the same on both corridors, so only a sealed maze shows that it is an answer.
    numbered = [
        place
        for place, part in parts.items()
        if runs.sealed and not source.variable and has_one_number(part, text, place)
    ]
    yield from (replace(place, kind=Kind.COUNT) for place in numbered)
    for counts in "moves", "cells":
        yield from (replace(place, kind=Kind.LENGTH, counts=counts) for place in numbered)


def has_one_number(part: str, text: str, place: Answer) -> bool:
    """Whether the number is printed once, as an answer is, and not once for each move."""
    lines = [line for line in part.splitlines() if answer_text.numbers_in(line)]
    if place.after:
        return bool(lines) and text.count(place.after) == 1
    return bool(lines) and [shape(line) for line in lines].count(shape(lines[-1])) == 1


def _marks(text: str, run: Run, runs: PlainRuns, place: Answer) -> Iterator[str]:
    """The symbols that a picture has along the path, and nowhere else."""
    for symbols in _symbols_on_the_path(text, run):
        if len(symbols) > 1:  # Arrows, of which a corridor shows only two.
            for other in runs.on(*families(run.spec).get("directions", [])):
                symbols |= next(_symbols_on_the_path(other.part(place), other), set())
        yield " ".join(sorted(symbols))


def _symbols_on_the_path(text: str, run: Run) -> Iterator[set[str]]:
    path = Routes(run.spec, run.maze).shortest
    for picture in answer_text.pictures_in(text, run.maze.rows, run.maze.cols):
        elsewhere = {symbol for cell, symbol in picture.items() if cell not in path}
        symbols = {picture[cell] for cell in path[1:-1]} - elsewhere - {" "}
        if 0 < len(symbols) <= 4 and len(path) > 3:  # One cell may differ by chance.
            yield symbols
