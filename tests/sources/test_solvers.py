import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.mazes import (
    DEEPEST,
    DEEPEST_ORDER,
    TRAP,
    any_orders,
    drawn,
    mazes,
    orders,
    room,
    rules,
    sealed,
    solve,
)
from webapp.maze.directions import parse_order, spell, ways_of
from webapp.maze.maze import LESSON_MAZE, Maze
from webapp.maze.shortest import shortest_path
from webapp.messages import InputError
from webapp.sources.rules import ALL_PATHS, CLASSIC, NO_MARK, REMEMBER

# The moves that the original lesson's C program makes on eight mazes.
LINES = (Path(__file__).parents[1] / "data" / "traces.jsonl").read_text().splitlines()


def distances(maze):
    """A flood fill that shares no code with the solver."""
    reached, queue = {maze.entrance: 1}, [maze.entrance]
    for row, col in queue:
        for r, c in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
            inside = 0 <= r < maze.rows and 0 <= c < maze.cols
            if inside and not maze.walls[r * maze.cols + c] and (r, c) not in reached:
                reached[r, c] = reached[row, col] + 1
                queue.append((r, c))
    return reached


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["name"])
def test_classic_matches_the_lessons_program_move_for_move(case):
    trace = solve(Maze.from_rows(case["maze"], tuple(case["entrance"]), tuple(case["exit"])))
    assert [list(event) for event in trace.listed() if event[0] != "return"] == case["moves"]
    assert ([list(cell) for cell in trace.path] or None) == case["path"]


def test_success_returns_through_the_path_from_the_exit():
    trace = solve(LESSON_MAZE)
    assert (trace.visits, trace.backtracks, len(trace.path)) == (15, 6, 9)
    assert list(trace.listed())[21:] == [("return", *cell) for cell in reversed(trace.path)]


@given(mazes(), orders)
def test_marking_rules_end_on_the_same_path(maze, order):
    path = solve(maze, REMEMBER, order).path
    assert solve(maze, CLASSIC, order).path == path
    assert solve(maze, ALL_PATHS, order, budget=500).path == path


@given(mazes(12), orders)
def test_a_path_is_found_exactly_when_a_flood_fill_reaches_the_exit(maze, order):
    trace, reached = solve(maze, CLASSIC, order, budget=2000), distances(maze)
    assert trace.outcome == ("found" if maze.exit in reached else "no-path")
    assert len(shortest_path(maze)) == reached.get(maze.exit, 0)
    for path in filter(None, [trace.path, shortest_path(maze)]):
        assert (path[0], path[-1], len(set(path))) == (maze.entrance, maze.exit, len(path))
        assert all(b in maze.floor_around(a) for a, b in pairwise(path))


@given(mazes(4), orders, st.sampled_from([CLASSIC, ALL_PATHS]), st.integers(32, 90))
def test_a_budget_keeps_exactly_the_first_moves(maze, order, rule, budget):
    whole, cut = solve(maze, rule, order), solve(maze, rule, order, budget)
    assert cut.complete == (whole.visits + whole.backtracks <= budget)
    assert list(cut.listed()) == list(whole.listed())[: None if cut.complete else budget]
    assert cut.path == whole.path


@pytest.mark.parametrize(("budget", "complete"), [(20, False), (21, True)])
def test_a_trace_that_just_fits_is_complete(budget, complete):
    assert solve(LESSON_MAZE, budget=budget).complete == complete


def test_a_cut_trace_still_gives_the_true_answer():
    trace = solve(TRAP)
    assert (trace.complete, len(trace.events) - 1, trace.outcome) == (False, 200_000, "found")
    assert trace.path == [(row, 0) for row in range(7)]
    assert solve(sealed(room(7))).outcome == "no-path"


def test_the_deepest_path_passes_through_every_cell():
    trace = solve(DEEPEST, order=DEEPEST_ORDER)
    assert trace.complete
    assert len(trace.path) == trace.deepest == 255 * 255


def test_remember_never_reaches_the_budget():
    trace = solve(sealed(room(255)), REMEMBER)
    assert (trace.complete, trace.visits) == (True, 255 * 255 - 3)


@pytest.mark.parametrize(("side", "paths"), [(2, 2), (3, 12), (4, 184), (5, 8512)])
def test_all_paths_counts_the_routes_across_a_room(side, paths):
    trace = solve(room(side), ALL_PATHS)
    assert (len(trace.arrivals), trace.complete) == (paths, True)


def test_no_mark_overflows_at_a_thousand_calls():
    trace = solve(LESSON_MAZE, NO_MARK)
    assert (trace.outcome, trace.deepest, trace.path, trace.complete) == (
        "overflow",
        1000,
        [],
        True,
    )


def test_no_mark_succeeds_without_a_wrong_turn():
    assert len(solve(drawn("S.. ..E"), NO_MARK).path) == 4


def moves(trace):
    return [event for event in trace.listed() if event[0] in ("visit", "backtrack", "overflow")]


@given(mazes(), rules, any_orders, st.booleans(), st.sampled_from(["call-first", "unrolled"]))
def test_the_three_that_backtrack_make_the_same_moves(maze, rule, order, border, solver):
    ours, theirs = (solve(maze, rule, order, 1500, name, border) for name in (solver, "look-first"))
    assert (moves(ours), ours.path, ours.outcome) == (moves(theirs), theirs.path, theirs.outcome)
    assert "return" not in {kind for kind, *_ in ours.listed()} or solver == "call-first"


@given(mazes(9), any_orders, st.booleans(), rules)
def test_a_queue_finds_a_shortest_path_and_a_stack_finds_one_too(maze, order, border, rule):
    stack, queue = (solve(maze, rule, order, solver=s, border=border) for s in ("stack", "queue"))
    assert len(queue.path) == len(shortest_path(maze, order, border)) <= len(stack.path)
    assert stack.outcome == queue.outcome == solve(maze, REMEMBER, order, border=border).outcome
    assert all(b in maze.floor_around(a, ways_of(order)) for a, b in pairwise(stack.path))
    assert (stack.calls, next(stack.listed())) == (0, ("add", *maze.entrance))


def test_a_rejected_call_may_lie_outside():
    trace = solve(drawn("S# .E"), order="URD", solver="call-first")
    assert list(trace.listed())[:3] == [("visit", 0, 0), ("reject", -1, 0), ("reject", 0, 1)]
    assert (trace.visits, trace.rejects, trace.calls) == (3, 3, 6)


def test_the_entrance_is_no_way_out_through_the_border():
    assert solve(drawn("#S# #E# ###"), border=True).outcome == "no-path"
    assert solve(drawn("#S# #E. ###"), border=True).path == [(0, 1), (1, 1), (1, 2)]


@pytest.mark.parametrize(
    ("typed", "ways"),
    [("dr", "D R"), ("DR,", "DR"), ("r, rd，D", "R DR D"), ("U,D", "U D"), ("L", "L")],
)
def test_an_order_is_letters_or_a_list(typed, ways):
    assert ways_of(parse_order(typed)) == tuple(ways.split())
    assert spell(ways.split()) == parse_order(typed)


@pytest.mark.parametrize("typed", ["", "RR", "UD,R", "DR,RD", "X", ","])
def test_any_other_order_is_refused(typed):
    with pytest.raises(InputError, match="at most once"):
        parse_order(typed)


@settings(max_examples=400)
@given(mazes(12), orders | any_orders, st.booleans())
def test_a_star_finds_a_shortest_path_and_takes_no_cell_twice(maze, order, border):
    star, queue = (solve(maze, order=order, solver=s, border=border) for s in ("a-star", "queue"))
    assert len(star.path) == len(queue.path)
    assert all(b in maze.floor_around(a, ways_of(order)) for a, b in pairwise(star.path))
    assert star.visits == star.cells_visited


@pytest.mark.parametrize("solver", ["look-first", "call-first", "unrolled"])
@given(moves=st.integers(1, 1200))
def test_a_trace_is_cut_at_its_budget(solver, moves):
    cut, longer = (solve(sealed(room(5)), budget=n, solver=solver) for n in (moves, 1500))
    assert cut.visits + cut.backtracks == moves
    assert longer.kinds.startswith(cut.kinds)
