from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from tests.support.mazes import TRAP, mazes, orders, room, rules, sealed
from webapp.core.board import FINAL, GAVE_UP, HEAT_LEVELS, ON_PATH, as_array
from webapp.core.maze import LESSON_MAZE, neighbour
from webapp.core.replay import Replay
from webapp.core.rules import CLASSIC
from webapp.core.solver import solve
from webapp.core.stack import describe, top_calls
from webapp.core.timeline import Timeline
from webapp.core.tree import COLUMNS, tree_window


def timeline(maze, rule=CLASSIC, order="RDLU", by_line=False):
    return Timeline(Replay(solve(maze, rule, order, budget=1200)), by_line)


def by_hand(trace, event):
    """Play the events one by one, with no index."""
    stack, array, visits, ended = [], [2 * wall for wall in trace.maze.walls], Counter(), {}
    for kind, *cell in list(trace.events())[:event]:
        index = trace.maze.index(cell)
        if kind == "visit":
            stack.append(tuple(cell))
            visits[index] += 1
            array[index], ended[index] = int(trace.rule.marks), ON_PATH
        elif kind != "overflow":
            stack.pop()
            ended[index] = GAVE_UP if kind == "backtrack" else ON_PATH | FINAL
            array[index] &= not (kind == "backtrack" and trace.rule.unmarks)
    return stack, array, visits, ended


@given(mazes(), rules, orders, st.data())
def test_the_state_at_a_step_is_the_same_however_one_got_there(maze, rule, order, data):
    line = timeline(maze, rule, order)
    replay, known = line.replay, None
    for step in data.draw(st.lists(st.integers(0, line.last), min_size=1, max_size=4)):
        stack, array, visits, ended = by_hand(line.trace, step)
        now, marks = line.at(step), replay.marks.at(step, known)
        known = step, marks
        assert marks == replay.marks.at(step)
        assert {at: mark & ~15 for at, mark in enumerate(marks) if mark} == ended
        assert list(as_array(maze.walls, marks, rule)) == array
        assert [line.trace.cell(call) for call in replay.calls.stack(step)] == stack[::-1]
        assert (now.depth, now.visits) == (len(stack), visits.total())
        assert now.backtracks == [kind for kind, *_ in line.trace.events()][:step].count(
            "backtrack"
        )
        levels = [sum(visits[at] >= least for least in HEAT_LEVELS) for at in range(len(marks))]
        assert list(replay.heat.at(step)) == levels


@given(mazes(4), rules, orders)
def test_each_look_gives_the_reason_that_the_array_gives(maze, rule, order):
    line = timeline(maze, rule, order, by_line=True)
    for now in map(line.at, range(min(line.last, 150))):
        if now.look:
            array = as_array(maze.walls, line.replay.marks.at(now.event), rule)
            cell = neighbour(now.mouse, now.look.direction)
            reasons = "open", "marked", "wall"
            expected = reasons[array[maze.index(cell)]] if maze.holds(cell) else "outside"
            assert (now.look.cell, now.look.reason) == (cell, expected)
            assert (line.at(now.step + 1).action in ("visit", "overflow")) == (expected == "open")


def test_line_by_line_a_dead_end_is_a_test_and_four_looks():
    line = timeline(LESSON_MAZE, by_line=True)
    steps = [line.at(step) for step in range(line.step_of(6), line.step_of(7) + 1)]
    told = [now.look.reason if now.look else now.action for now in steps]
    assert told == ["visit", "test", "wall", "wall", "wall", "marked", "backtrack"]


def test_the_stack_tells_what_each_call_has_tried():
    line = timeline(LESSON_MAZE)
    now = line.at(11)
    calls = [describe(line, now, call) for call in top_calls(line, now, 3)]
    assert [(call.cell, call.state, [result for _, result in call.tries]) for call in calls] == [
        ((2, 3), "failed", ["wall", "wall", "wall", "marked"]),
        ((1, 3), "running", ["failed", "failed", "untried", "untried"]),
        ((1, 2), "waiting", ["waiting", "untried", "untried", "untried"]),
    ]


def test_jumps_lead_to_the_next_backtrack_over_a_call_and_out_of_it():
    line = timeline(LESSON_MAZE)
    assert line.jumps(line.at(3)) == (7, 9, 12)
    assert line.jumps(line.at(6)) == (7, 7, 7)
    assert line.jumps(line.at(14)) == (None, 28, 29)
    assert line.jumps(line.at(30)) == (None, None, None)


def test_stepping_out_of_a_call_that_never_ends_goes_to_the_last_step():
    line = timeline(TRAP)
    assert line.jumps(line.at(1)).out == line.last


def test_the_lessons_tree_is_shown_whole():
    line = timeline(LESSON_MAZE)
    states = Counter(node.state for node in tree_window(line, line.at(21)).nodes)
    assert states == {"waiting": 8, "failed": 6, "running": 1}


@given(mazes(9) | st.just(sealed(room(5))), rules, orders, st.floats(0, 1))
def test_the_tree_stays_small_and_accounts_for_every_call(maze, rule, order, share):
    line = timeline(maze, rule, order)
    now = line.at(max(1, int(share * line.last)))
    nodes, above = tree_window(line, now)
    assert len({(node.row, node.column) for node in nodes}) == len(nodes)
    assert max(node.column for node in nodes) < COLUMNS
    assert max(node.row for node in nodes) < 20
    assert sum(node.state in ("waiting", "running") for node in nodes) + above == now.depth
    assert sum(1 + node.folded for node in nodes) == now.visits - line.at(nodes[0].step).visits + 1


def test_the_depth_profile_keeps_the_peak():
    line = timeline(sealed(room(5)), by_line=True)
    assert (len(line.depth_profile(40)), max(line.depth_profile(40))) == (40, line.trace.deepest)
