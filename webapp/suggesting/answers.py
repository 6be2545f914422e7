"""Where a program gives its answer, and what kind of answer it is.

If the program prints an answer, that is used. We take the most detailed interpretation that is
right on simple mazes. If another is as likely and would change the verdict, we ask the user.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import NamedTuple

from webapp.checking import answer_text
from webapp.checking.exercise import Answer, Kind
from webapp.checking.families import families
from webapp.checking.maze_answers import GIVES_NONE
from webapp.checking.routes import Routes
from webapp.maze.directions import DEFAULT_ORDER, EIGHT_WAYS
from webapp.messages import Message, excerpt
from webapp.suggesting import words
from webapp.suggesting.output_lines import (
    SEARCH_WORDS,
    shape,
    unread_lines,
    without_its_maze,
    without_pictures,
)
from webapp.suggesting.plain_runs import PlainRuns, Run

_PATH_WORDS = re.compile("path|route|solution|way|路|解", re.I)
_STACK_TRACE = re.compile(r"(?m)^(\S.*)\n\tat [\w.$/<>]+\(")
"""Matches what Java's printStackTrace writes. Its first line names the error."""
_MAX_LABELS, _MAX_VALUES = 8, 30
_FULLEST_FIRST = Kind.ALL_PATHS, Kind.PATH, Kind.DRAWING, Kind.COUNT, Kind.LENGTH, Kind.YES_NO
_LISTED_AND_DRAWN = {Kind.PATH, Kind.DRAWING}, {Kind.ALL_PATHS, Kind.DRAWING}
"""A path that is right in one of these forms is not wrong for failing to be the other."""
_UNREAD = Message(
    "We could not find that kind of answer in what your program prints or returns. Choose another "
    "kind of answer, or choose another place to look for it."
)


class Reading(NamedTuple):
    answer: Answer
    doubt: Message | None = None


def tells_apart(runs: PlainRuns) -> Answer | None:
    """A way to read the answer that is right on both corridors, with the exit open and sealed."""
    if len(runs.corridors) < 2 or len(runs.sealed) < 2:
        return None
    for source, each in _sources(runs):
        found, sealed = (
            [run.text(source) for run in some] for some in (each.corridors, each.sealed)
        )
        if found[0] != sealed[0] and (
            answer := next(_readings(source, each, each.corridors), None)
        ):
            return answer
    return None


def reading_of(runs: PlainRuns) -> Reading | None:
    stated = runs.lab.corrections.on_answer(Answer())
    if stated.kind.is_about_the_maze:
        stated = _as_stated(runs, stated)
        is_unread = _cannot_be_read(stated, replace(runs, values=stated.is_a_value))
        return Reading(stated, _UNREAD if is_unread else None)
    readings = []
    for source, each in _sources(runs, stated):
        if answer := _best(source, each):
            readings.append((answer, each))
            if not source.is_a_value:
                break
    if not readings:
        return None
    readings.sort(key=lambda each: _FULLEST_FIRST.index(each[0].kind))
    answer, each = readings[0]
    # Keep the guessed kind: one that needs a solution cannot be used, as a guess has none.
    answer = replace(runs.lab.corrections.on_answer(answer), kind=answer.kind)
    if answer.kind is Kind.PATH:
        listing = replace(answer, kind=Kind.ALL_PATHS)
        answer = listing if any(_paths(listing, run)[1:] for run in each.two_routes) else answer
    return Reading(answer, _doubt_about(answer, each))


def _cannot_be_read(answer: Answer, runs: PlainRuns) -> bool:
    """Whether the output changes when there is a path, yet holds no answer of this kind."""
    if not (runs.corridors and runs.sealed):
        return False
    found, sealed = (without_its_maze(some[0], answer) for some in (runs.corridors, runs.sealed))
    if found == sealed:
        return False
    part = answer_text.answer_part(found, answer)
    is_a_number = answer.kind in (Kind.COUNT, Kind.LENGTH)
    if is_a_number and answer_text.numbers_in(part) and not _has_one_number(part, found, answer):
        return True
    faults = [run.fault(answer) for run in runs.corridors]
    if all(faults) and {answer.kind, _guessed_kind(answer, runs)} in _LISTED_AND_DRAWN:
        return True
    return all(fault == GIVES_NONE for fault in faults)


def _guessed_kind(answer: Answer, runs: PlainRuns) -> Kind | None:
    best = _best(Answer(function=answer.function, variable=answer.variable), runs)
    return best.kind if best else None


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
        if fallback or (fallback := _best(source, each)):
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


def _best(source: Answer, runs: PlainRuns) -> Answer | None:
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
        if _PATH_WORDS.search(after) or not SEARCH_WORDS.search(after + before * (not after))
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
    numbered = [
        place
        for place, part in parts.items()
        if not source.variable and _has_one_number(part, text, place)
    ]
    yield from (replace(place, kind=Kind.COUNT) for place in numbered)
    for counts in "moves", "cells":
        yield from (replace(place, kind=Kind.LENGTH, counts=counts) for place in numbered)


def _has_one_number(part: str, text: str, place: Answer) -> bool:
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


def may_want_only_the_shortest(answer: Answer, runs: PlainRuns) -> bool:
    """Whether the program seems to list or count only the shortest paths."""
    if answer.kind not in (Kind.ALL_PATHS, Kind.COUNT) or runs.lab.corrections.answer:
        return False
    spec = runs.carver.spec
    every = (Routes(spec, maze) for mazes in families(spec).values() for maze in mazes)
    uneven = (each.maze for each in every if len(set(map(len, each.every or []))) > 1)
    tried = replace(runs, values=answer.is_a_value).on(*islice(uneven, 6))
    return any(run.fault(answer) for run in tried) and all(
        _gives_the_shortest(answer, run) for run in tried
    )


def _paths(answer: Answer, run: Run) -> list[answer_text.Steps]:
    return answer_text.paths_in(run.part(answer))


def _gives_the_shortest(answer: Answer, run: Run) -> bool:
    """Whether the run counts only the shortest paths, or lists ever shorter paths down to one."""
    routes = Routes(run.spec, run.maze)
    least = len(routes.shortest)
    if answer.kind is Kind.COUNT:
        return list(map(len, routes.every or [])).count(least) in answer_text.numbers_in(
            run.text(answer)
        )
    lengths = list(map(len, _paths(answer, run)))
    return bool(lengths) and lengths == sorted(lengths)[::-1] and lengths[-1] <= least


def _doubt_about(answer: Answer, runs: PlainRuns) -> Message | None:
    if errors := [found for run in runs.sealed for found in _STACK_TRACE.findall(run.text(answer))]:
        return Message(
            "When there is no path, your program prints the error `%(line)s`. Fix that error, and "
            "make the program say that there is no path.",
            line=excerpt(errors[0], 60),
        )
    if answer.is_a_value and not runs.lab.corrections.answer and (last := _last_words(runs)):
        return Message(
            "Your program ends by printing `%(line)s`, whether or not there is a path. If that "
            "line is the answer, the program is wrong. Choose where your program gives its "
            "answer.",
            line=excerpt(last, 60),
        )
    if answer.kind in (Kind.PATH, Kind.DRAWING, Kind.LENGTH):
        cuts_corners = any(run.fault(answer, orders=[DEFAULT_ORDER]) for run in runs.corridors)
        orders = [DEFAULT_ORDER, *[EIGHT_WAYS] * cuts_corners]
        faults = (run.fault(answer, orders=orders) for run in runs.dead_ends)
        includes_dead_ends = any(fault and fault.kind != "misses-path" for fault in faults)
        if includes_dead_ends and not _is_surely_the_path(answer, runs):
            return Message(
                "Your program's answer includes dead ends. So it may show all the cells that the "
                "search visited, and not just the path. Choose what kind of answer your program "
                "gives."
            )
    if answer.kind in (Kind.YES_NO, Kind.COUNT, Kind.LENGTH) and (
        unread := unread_lines(answer, runs)
    ):
        return Message(
            "When there is a path, your program also prints or returns `%(line)s`. We could not "
            "read that as a right answer. Choose what kind of answer your program gives.",
            line=excerpt(unread[0], 60),
        )
    return None


def _last_words(runs: PlainRuns) -> str:
    """The last line of output, if it has the same words with a path and without one."""
    printed = (run.outcome.output.strip() for run in [*runs.corridors, *runs.sealed])
    last, *others = {text.rpartition("\n")[2] for text in printed}
    return last if runs.sealed and not others and words.has_words(last) else ""


def _is_surely_the_path(answer: Answer, runs: PlainRuns) -> bool:
    """Whether the answer is clearly meant as the path, and not as the visited cells.

    It is if the cells have no label or are labelled as a path, or if a picture shows nothing else.
    """
    if answer.variable or answer.kind is Kind.LENGTH:
        return False
    if answer.kind is Kind.PATH:
        is_of_the_search = any(SEARCH_WORDS.search(run.part(answer)) for run in runs.corridors)
        return not is_of_the_search and bool(not answer.after or _PATH_WORDS.search(answer.after))
    maze = runs.corridors[0].maze
    pictures = answer_text.pictures_in(runs.corridors[0].part(answer), maze.rows, maze.cols)
    has_an_island = maze.walls.count(0) > len(Routes(runs.carver.spec, maze).shortest)
    symbols = (set(picture.values()) for picture in pictures)
    return has_an_island and any(len(each) == 2 and answer.mark in each for each in symbols)
