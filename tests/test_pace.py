from contextvars import copy_context

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mazes import room, sealed
from webapp import pace
from webapp.formats.drawing import raster
from webapp.formats.drawing.scene import step_scene
from webapp.formats.report import trace_csv
from webapp.maze.shortest import shortest_path
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.sources.rules import REMEMBER
from webapp.sources.solvers import SOLVERS, Setup, solve

MAZE = sealed(room(80))


def breaths(work):
    taken, context = [], copy_context()
    context.run(pace.pause.set, lambda: taken.append(1))
    return context.run(work), len(taken)


@given(st.lists(st.integers(-1, 1)), st.integers(1, 9))
def test_pacing_changes_no_item(items, between):
    assert breaths(lambda: list(pace.paced(items, between))) == (items, -(-len(items) // between))


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
def test_each_stage_of_a_large_answer_stops_for_breath(solver):
    trace, solving = breaths(lambda: solve(Setup(MAZE, REMEMBER, solver=solver)))
    replay = Replay(trace)
    timeline = Timeline(replay)
    stages = [
        lambda: replay.nodes,
        lambda: replay.marks,
        lambda: replay.heat,
        lambda: trace_csv(replay),
        lambda: shortest_path(MAZE),
    ]
    assert min(solving, *(breaths(stage)[1] for stage in stages)) >= 3
    scene = step_scene(timeline, timeline.last)
    assert breaths(lambda: raster.png(scene))[1] >= 2


@pytest.mark.parametrize("solver", ["look-first", "call-first", "unrolled"])
@given(moves=st.sampled_from([1, 249, 250, 251, 500, 501]) | st.integers(1, 1200))
def test_a_trace_is_cut_at_its_budget_wherever_the_breaths_fall(solver, moves):
    setup = Setup(sealed(room(5)), solver=SOLVERS[solver])
    cut, longer = solve(setup, moves), solve(setup, 1500)
    assert cut.visits + cut.backtracks == moves
    assert (cut.kinds, cut.spots) == (
        longer.kinds[: len(cut.kinds)],
        longer.spots[: len(cut.kinds)],
    )
