"""From a program to a suggestion: find its maze, read that as it does, and find its answer."""

from collections.abc import Iterator
from dataclasses import fields, replace

from webapp.checking.cases import with_its_calls
from webapp.checking.exercise import Answer, Exercise, MazeCases
from webapp.checking.families import usual_carver
from webapp.checking.inputs import job_for, maze_job
from webapp.checking.solutions import calls_of
from webapp.messages import Message
from webapp.running.endings import Cause
from webapp.running.missing_imports import missing_module_first
from webapp.running.notes import notes_in
from webapp.running.program import Program
from webapp.running.runner import Runner
from webapp.suggesting import mice, questions, usual_inputs, ways_in
from webapp.suggesting.answer_questions import about_the_answer
from webapp.suggesting.answers import answer_of
from webapp.suggesting.corrections import NO_CORRECTIONS, NOT_A_MAZE, Corrections
from webapp.suggesting.fills import has_no_exit, mentions_a_grid, mentions_a_maze
from webapp.suggesting.generalising import Generaliser
from webapp.suggesting.grids import Grid
from webapp.suggesting.lab import Lab
from webapp.suggesting.layouts import Layout, best_layout
from webapp.suggesting.plain_runs import PlainRuns
from webapp.suggesting.positions import moving_pairs
from webapp.suggesting.suggestion import Evidence, Question, Suggestion

_NO_MAZE = Message(
    "We could not find where your program gets its maze. Add the maze file to your program's "
    "files, or tell us how your program reads a maze."
)
_SOLVES_NO_MAZE = Message(
    "Check needs an exercise that says what the right answers are. If this homework came with a "
    "link or an exercise file, use that to check it. You can also run the program and follow its "
    "calls step by step. Only a maze solver can be checked without an exercise, and we could not "
    "see that this program solves a maze."
)
_TOO_SLOW = Question(
    "limits",
    Message(
        "Your program takes so long on small mazes that we could not find out how it works. "
        "Look for a loop that never ends, or for work that is repeated many times."
    ),
)
_MAX_SHOWN = 1500


def suggest(
    program: Program, runner: Runner, corrections: Corrections = NO_CORRECTIONS
) -> Suggestion:
    lab = Lab(program, runner, corrections)
    notes = tuple(notes_in(lab.survey.notes, program))
    bare = Suggestion(ways_in.as_given(program), lab.survey, notes=notes, hints=lab.hints)
    if bare.error:
        return bare.asking("", bare.error.message(program))
    start = ways_in.best_start(lab)
    grids = ways_in.own_grids(lab, start)
    bare = replace(bare, evidence=Evidence(tuple(grid.name for grid in grids if grid.name)))
    needs_exercise = replace(bare, needs_exercise=True).asking(
        "maze.input", missing_module_first(program, _SOLVES_NO_MAZE)
    )
    no_maze = replace(needs_exercise, grid=NOT_A_MAZE)
    if corrections.grid == NOT_A_MAZE:
        return no_maze
    layout = None
    for each in _layouts(lab, start, grids):
        layout = each if not layout or each.worth > layout.worth else layout
        if (
            layout.exit.is_confirmed
            or lab.is_spent
            or (layout.is_followed and not layout.grid.is_ours)
        ):
            break
    if layout and corrections == NO_CORRECTIONS and has_no_exit(lab, layout):
        names = filter(None, dict.fromkeys([*bare.evidence.grids, layout.grid.name]))
        return replace(no_maze, evidence=Evidence(tuple(names)))
    if not layout:
        question = _why_there_is_no_maze(lab, start, bool(grids))
        return replace(bare, question=question) if question else needs_exercise
    if layout.is_only_a_guess and corrections == NO_CORRECTIONS and not mentions_a_grid(program):
        return needs_exercise
    is_only_grid = sum(len(grid.counts) > 1 for grid in grids) <= 1 or bool(corrections.grid)
    return _completed(lab, bare, layout, is_only_grid)


def _why_there_is_no_maze(lab: Lab, start: ways_in.Start, has_grids: bool) -> Question | None:
    """The question for a program whose maze we did not find; None if it seems to solve none."""
    program = lab.program
    if ending := lab.run(ways_in.as_given(program)).ending:
        if ending.cause is Cause.INPUT and has_grids:
            return Question("maze.input", ending.message(program))
        if ending.cause is Cause.EXIT and has_grids and lab.hints.reads_arguments:
            return questions.NEEDS_INPUT
        if ending.cause not in (Cause.EXIT, Cause.INPUT) and not start.is_guessed:
            is_typed = program.stdin or program.arguments
            return Question("maze.input" if is_typed else "", ending.message(program))
    if program.data or lab.corrections != NO_CORRECTIONS or mentions_a_maze(program):
        return Question("maze.input", missing_module_first(program, _NO_MAZE))
    return None


def follow(
    program: Program, runner: Runner, exercise: Exercise, corrections: Corrections = NO_CORRECTIONS
) -> Suggestion:
    """Find the program's mouse. The exercise is given, so nothing else needs to be guessed."""
    runner.expect_calls(calls_of(with_its_calls(exercise)))
    lab, spec = Lab(program, runner, corrections), exercise.maze
    notes = tuple(notes_in(lab.survey.notes, program))
    if not spec:
        first = min(exercise.cases, key=lambda case: case.is_derived, default=None)
        own = job_for(exercise, first) if first else ways_in.as_given(program)
        return Suggestion(own, lab.survey, exercise, notes=notes)
    maze, mouse = (
        usual_carver(spec).dead_ends(),
        None if lab.survey.error else mice.mouse_under(lab, spec),
    )
    return Suggestion(maze_job(spec, maze), lab.survey, exercise, maze, mouse, notes=notes)


def _layouts(lab: Lab, start: ways_in.Start, grids: list[Grid]) -> Iterator[Layout]:
    """The layouts to try: the program's own maze, one that it computes, or one that we supply."""
    if not usual_inputs.states_the_way_in(lab):
        pairs, is_used = moving_pairs(lab.probe(start.job)), False
        chosen = ways_in.chosen(grids, lab)
        for grid in chosen:
            found = mice.pairs_on(lab, grid)
            search = mice.search_of(lab, grid, found[0]) if found else None
            # A faulty mouse may take no notice of walls. A program's only table is still its maze.
            is_the_only = (
                len(chosen) == 1 and not (start.job.stdin or grid.sample) and len(grid.counts) > 1
            )
            follows = search is not None or is_the_only
            is_used |= search is not None
            yield from filter(None, [best_layout(lab, grid, found * follows, search or 0)])
        for grid in ways_in.computed_grids(lab, start, pairs[0]) if pairs and not is_used else []:
            yield from filter(None, [best_layout(lab, grid, pairs, 0)])
        if is_used or (pairs and not start.is_guessed and not lab.hints.reads_input):
            return
    for grid in usual_inputs.our_grids(lab):
        if lab.is_spent:
            return
        if usual_inputs.gets_in(lab, grid):
            layout = best_layout(lab, grid, mice.pairs_on(lab, grid), 0)
            if layout and (
                layout.exit.is_confirmed or layout.is_followed or not grid.has_guessed_input
            ):
                yield layout


def _completed(lab: Lab, bare: Suggestion, layout: Layout, is_only_grid: bool) -> Suggestion:
    grid, spec, maze, mouse, _ = layout
    runs = PlainRuns(lab, usual_carver(spec), mouse and mouse.watch)
    found = answer_of(runs)
    answer = found or Answer()
    generaliser = Generaliser(lab, grid, maze, runs, answer, mouse)
    question = questions.about_the_program(layout, runs, found, is_only_grid)
    spec = next(generaliser.templates(spec)) if question else generaliser.widened(spec)
    spec = _as_corrected(lab, spec)
    if found and not question:
        order = lab.corrections.of_maze("order") or generaliser.order(spec)
        spec = replace(spec, order=order or spec.order)
        question = questions.about_the_mazes(spec, knows_the_moves=bool(order))
    question = question or about_the_answer(found, runs, spec)
    question = question or questions.about_more_mazes(lab, spec)
    question = _TOO_SLOW if lab.gave_up else question
    is_opened = grid.at(maze.exit) == spec.wall
    opened = Message(
        "We took %(cell)s as the exit, but read that cell of your program's maze as a wall. We "
        "removed that wall for the replay.",
        cell=maze.exit,
    )
    takes_mazes = not spec.function or layout.is_followed
    question = question or (None if takes_mazes else Question("maze.input", _NO_MAZE))
    return replace(
        bare,
        own=maze_job(spec, maze) if is_opened and takes_mazes else grid.own,
        exercise=Exercise(lab.program.language, maze=spec, answer=answer) if takes_mazes else None,
        maze=maze,
        mouse=mouse,
        question=question,
        grid=grid.name,
        own_rows=grid.rows,
        has_guessed_input=grid.has_guessed_input,
        has_own_maze=not grid.is_ours,
        notes=(*bare.notes, *[opened] * is_opened),
        evidence=_evidence(bare.evidence, layout, runs, answer),
    )


def _as_corrected(lab: Lab, spec: MazeCases) -> MazeCases:
    """`spec` with the student's settings, except an entrance and exit given as cells.

    Those cells were already used for the program's own maze, and may since have been generalised.
    """
    names = {field.name for field in fields(spec)} - (
        {"ends"} if lab.corrections.end_cells else set()
    )
    return lab.corrections.on_maze(spec, *names)


def _evidence(evidence: Evidence, layout: Layout, runs: PlainRuns, answer: Answer) -> Evidence:
    lab, grid = runs.lab, layout.grid
    values = lab.run_on(layout.spec, runs.corridor_mazes[0], runs.watch, values=True)
    shown = runs.reading(answer)
    found, sealed = (
        "".join(run.text(answer) for run in some[:1])[-_MAX_SHOWN:]
        for some in (shown.corridors, shown.sealed)
    )
    return evidence._replace(
        symbols=tuple(dict.fromkeys([*grid.counts, layout.spec.wall])),
        positions=tuple(w for pair in mice.pairs_on(lab, grid) for w in (pair, mice.swapped(pair))),
        functions=tuple(values.results),
        variables=tuple(values.variables),
        with_a_path=found,
        without_a_path=sealed,
    )
