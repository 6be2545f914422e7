"""The questions that are asked when we may be reading a program's answer wrongly."""

import re
from dataclasses import replace
from itertools import islice

from webapp.checking import answer_text
from webapp.checking.exercise import Answer, Kind, MazeCases
from webapp.checking.families import families, usual_carver
from webapp.checking.maze_answers import GIVES_NONE
from webapp.checking.routes import Routes
from webapp.maze.directions import DEFAULT_ORDER, EIGHT_WAYS
from webapp.messages import Message, excerpt
from webapp.suggesting import words
from webapp.suggesting.answers import best_reading, has_one_number
from webapp.suggesting.output_lines import PATH_WORDS, SEARCH_WORDS, unread_lines, without_its_maze
from webapp.suggesting.plain_runs import PlainRuns, Run
from webapp.suggesting.suggestion import Question

_STACK_TRACE = re.compile(r"(?m)^(\S.*)\n\tat [\w.$/<>]+\(")
"""Matches what Java's printStackTrace writes. Its first line names the error."""
_LISTED_AND_DRAWN = {Kind.PATH, Kind.DRAWING}, {Kind.ALL_PATHS, Kind.DRAWING}
"""A path that is right in one of these forms is not wrong for failing to be the other."""


def about_the_answer(answer: Answer | None, runs: PlainRuns, spec: MazeCases) -> Question | None:
    """`runs` are on the shape of the program's own maze. `spec` has all the mazes to be tried."""
    if not answer:
        doubt: Message | None = Message(
            "We could not find your program's answer. Make the program print whether it found a "
            "path, or tell us which function or variable holds the answer."
        )
    elif runs.lab.corrections.on_answer(Answer()).kind.is_about_the_maze:
        doubt = _about_a_stated_kind(answer, runs.reading(answer))
    else:
        doubt = _about_a_guessed_kind(answer, runs.reading(answer), spec)
    return Question("answer.kind", doubt) if doubt else None


def _about_a_stated_kind(answer: Answer, runs: PlainRuns) -> Message | None:
    if not _cannot_be_read(answer, runs):
        return None
    return Message(
        "We could not find that kind of answer in what your program prints or returns. Choose "
        "another kind of answer, or choose another place to look for it."
    )


def _about_a_guessed_kind(answer: Answer, runs: PlainRuns, spec: MazeCases) -> Message | None:
    is_untouched = not runs.lab.corrections.answer
    if is_untouched and _may_want_only_the_shortest(answer, runs, spec):
        return Message(
            "Your program finds several paths, but not all of them. Perhaps it is meant to find "
            "only the shortest paths. Choose what kind of answer your program gives."
        )
    if errors := [found for run in runs.sealed for found in _STACK_TRACE.findall(run.text(answer))]:
        return Message(
            "When there is no path, your program prints the error `%(line)s`. Fix that error, and "
            "make the program say that there is no path.",
            line=excerpt(errors[0], 60),
        )
    if is_untouched and answer.is_a_value and (last := _last_words(runs)):
        return Message(
            "Your program ends by printing `%(line)s`, whether or not there is a path. If that "
            "line is the answer, the program is wrong. Choose where your program gives its "
            "answer.",
            line=excerpt(last, 60),
        )
    if _includes_dead_ends(answer, runs) and not _is_surely_the_path(answer, runs):
        return Message(
            "Your program's answer includes dead ends. So it may show all the cells that the "
            "search visited, and not just the path. Choose what kind of answer your program gives."
        )
    has_no_route = answer.kind in (Kind.YES_NO, Kind.COUNT, Kind.LENGTH)
    if has_no_route and (unread := unread_lines(answer, runs)):
        return Message(
            "When there is a path, your program also prints or returns `%(line)s`. We could not "
            "read that as a right answer. Choose what kind of answer your program gives.",
            line=excerpt(unread[0], 60),
        )
    return None


def _cannot_be_read(answer: Answer, runs: PlainRuns) -> bool:
    """Whether the output changes when there is a path, yet holds no answer of this kind."""
    if not (runs.corridors and runs.sealed):
        return False
    found, sealed = (without_its_maze(some[0], answer) for some in (runs.corridors, runs.sealed))
    if found == sealed:
        return False
    part = answer_text.answer_part(found, answer)
    is_a_number = answer.kind in (Kind.COUNT, Kind.LENGTH)
    if is_a_number and answer_text.numbers_in(part) and not has_one_number(part, found, answer):
        return True
    faults = [run.fault(answer) for run in runs.corridors]
    source = Answer(function=answer.function, variable=answer.variable)
    best = best_reading(source, runs) if all(faults) else None
    if best and {answer.kind, best.kind} in _LISTED_AND_DRAWN:
        return True
    return all(fault == GIVES_NONE for fault in faults)


def _may_want_only_the_shortest(answer: Answer, runs: PlainRuns, spec: MazeCases) -> bool:
    """Whether the program seems to list or count only the shortest paths."""
    if answer.kind not in (Kind.ALL_PATHS, Kind.COUNT):
        return False
    every = (Routes(spec, maze) for mazes in families(spec).values() for maze in mazes)
    uneven = (each.maze for each in every if len(set(map(len, each.every or []))) > 1)
    tried = replace(runs, carver=usual_carver(spec)).on(*islice(uneven, 6))
    return any(run.fault(answer) for run in tried) and all(
        _gives_the_shortest(answer, run) for run in tried
    )


def _gives_the_shortest(answer: Answer, run: Run) -> bool:
    """Whether the run counts only the shortest paths, or lists ever shorter paths down to one."""
    routes = Routes(run.spec, run.maze)
    least = len(routes.shortest)
    if answer.kind is Kind.COUNT:
        return list(map(len, routes.every or [])).count(least) in answer_text.numbers_in(
            run.text(answer)
        )
    lengths = list(map(len, run.paths(answer)))
    return bool(lengths) and lengths == sorted(lengths)[::-1] and lengths[-1] <= least


def _includes_dead_ends(answer: Answer, runs: PlainRuns) -> bool:
    if answer.kind not in (Kind.PATH, Kind.DRAWING, Kind.LENGTH):
        return False
    cuts_corners = any(run.fault(answer, orders=[DEFAULT_ORDER]) for run in runs.corridors)
    orders = [DEFAULT_ORDER, *[EIGHT_WAYS] * cuts_corners]
    faults = (run.fault(answer, orders=orders) for run in runs.dead_ends)
    return any(fault and fault.kind != "misses-path" for fault in faults)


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
        is_of_the_search = SEARCH_WORDS.search(answer.after + runs.corridors[0].part(answer))
        return not is_of_the_search and bool(not answer.after or PATH_WORDS.search(answer.after))
    maze = runs.corridors[0].maze
    pictures = answer_text.pictures_in(runs.corridors[0].part(answer), maze.rows, maze.cols)
    has_an_island = maze.walls.count(0) > len(Routes(runs.carver.spec, maze).shortest)
    symbols = (set(picture.values()) for picture in pictures)
    return has_an_island and any(len(each) == 2 and answer.mark in each for each in symbols)
