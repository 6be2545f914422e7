"""Where a program gets its maze: from a file, from its input, or from a table in its code."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from webapp.checking.exercise import MazeCases
from webapp.running.events import Ended, Probed, Seen
from webapp.running.jobs import Job, Watch
from webapp.running.program import File, Program
from webapp.suggesting.grids import Grid, could_be_a_maze, unlikelihood
from webapp.suggesting.lab import Lab
from webapp.suggesting.positions import moving_pairs
from webapp.suggesting.samples import Sample, sample_in
from webapp.suggesting.suggestion import place_name

_ONES = "1\n" * 4
"""An answer to most questions: the first choice of a menu, or the first cell inside the wall."""
_ASKED_SIZE = 6, 6
"""For a program that asks how large a maze to make."""


class Start(NamedTuple):
    """The input and the arguments with which a program gets going."""

    job: Job
    is_guessed: bool = False


def as_given(program: Program) -> Job:
    return Job(stdin=program.stdin, arguments=tuple(program.arguments.split()))


def best_start(lab: Lab) -> Start:
    """The first start with which a position moves; else the one that gets the program furthest."""
    tried = []
    for start in _starts(lab):
        if moving_pairs(events := lab.probe(start.job)):
            return start
        progress = len({event.place for event in events if isinstance(event, Probed)})
        tried.append((any(isinstance(event, Ended) for event in events), -progress, start))
        if lab.is_spent:
            break
    return min(tried, key=lambda each: each[:2])[2]


def _starts(lab: Lab) -> Iterator[Start]:
    """The starts to try: the student's own, then with a maze file or a size as the input."""
    program, survey = lab.program, lab.survey
    file = next(iter(_maze_files(program)), None)
    given = replace(as_given(program), missing_file=file and file.text)
    yield Start(given)
    sample = file and sample_in(file.text)
    tables = (each.rows for each in survey.literals if could_be_a_maze(each.rows))
    rows = sample.rows if sample else next(tables, None)
    size = tuple(map(str, (len(rows), len(rows[0])) if rows else _ASKED_SIZE))
    jobs = [given]
    if file and lab.hints.reads_arguments and not given.arguments:
        jobs += [replace(given, arguments=each) for each in [(file.name,), (file.name, *size)]]
        yield from (Start(job, True) for job in jobs[1:])
    if not lab.hints.reads_input or given.stdin:
        return
    answers = [[], size[:1], size] if not file else [[file.name], [file.name, *size], []]
    mazes = [file.text] if file else []
    mazes += [f"{' '.join(size)}\n{file.text}"] if file and sample and not sample.numbers else []
    for job in jobs[:2]:
        yield from (Start(replace(job, stdin=text, missing_file=None), True) for text in mazes)
        yield from (Start(replace(job, stdin="\n".join([*each, _ONES])), True) for each in answers)


def _maze_files(program: Program) -> list[File]:
    """The files that hold a maze: first those that the code names, and smaller before larger."""
    code = program.arguments + program.stdin + "".join(file.text for file in program.sources)
    files = sorted(program.data, key=lambda f: (f.name.rpartition("/")[2] not in code, len(f.text)))
    return [file for file in files if sample_in(file.text)]


def own_grids(lab: Lab, start: Start) -> list[Grid]:
    """The grids that may be the program's maze, the likeliest first."""
    job, grids = start.job, []
    plain = _as_templates(job)
    files = _maze_files(lab.program)[:8]
    names_a_file = any(file.name in job.stdin.split() for file in files)
    if sample := None if names_a_file else sample_in(job.stdin):
        spec = _with_separators(replace(plain, input=sample.template()), sample)
        grids.append(Grid("", sample.rows, spec, job, sample))
    for file in [] if sample else files:
        # A program may read an empty line around the maze as one more row.
        if found := sample_in(file.text.strip("\n") + "\n" * file.text.endswith("\n")):
            spec = replace(plain, files=(File(file.name, found.template()),))
            grids.append(Grid(file.name, found.rows, _with_separators(spec, found), job, found))
    tables = [
        Grid(each.name, each.rows, replace(plain, table=each.name), job, can_resize=each.can_resize)
        for each in lab.survey.literals[:30]
        if could_be_a_maze(each.rows)
    ]
    grids += sorted(tables, key=unlikelihood)[:5]
    return [replace(grid, has_guessed_input=start.is_guessed) for grid in grids]


def chosen(grids: list[Grid], lab: Lab) -> list[Grid]:
    """The grid that the student has chosen, if it still exists; else all the grids."""
    wanted = lab.corrections.grid
    names = {wanted, *(each.name for each in lab.survey.literals if str(each.line) == wanted)}
    return [grid for grid in grids if grid.name and grid.name in names] or grids


def computed_grids(lab: Lab, start: Start, watch: Watch) -> list[Grid]:
    """The tables that are in scope as the search begins, which may hold a computed maze."""
    plain = replace(_as_templates(start.job), function=place_name(watch))
    grids = [
        Grid(
            seen.name,
            rows,
            replace(plain, table=seen.name),
            start.job,
            None,
            False,
            start.is_guessed,
            False,
        )
        for seen in lab.probe(start.job)
        if isinstance(seen, Seen) and seen.place == watch.place
        if (rows := seen.table) and could_be_a_maze(rows)
    ]
    return sorted(grids, key=unlikelihood)[:2]


def _as_templates(job: Job) -> MazeCases:
    arguments = tuple(each.replace("$", "$$") for each in job.arguments)
    return MazeCases(input=job.stdin.replace("$", "$$"), arguments=arguments)


def _with_separators(spec: MazeCases, sample: Sample) -> MazeCases:
    return replace(spec, separator=sample.separator, row_separator=sample.row_separator)
