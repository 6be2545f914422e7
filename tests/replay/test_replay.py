from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.mazes import TRAP, any_orders, mazes, room, sealed, setups
from webapp.maze.coding import LESSON_CODING
from webapp.maze.directions import neighbour, ways_along
from webapp.maze.maze import LESSON_MAZE
from webapp.replay.board import HEAT_LEVELS, as_array, without_ring
from webapp.replay.nodes import IN_SIGHT
from webapp.replay.parting import first_difference
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.sources.rules import REMEMBER
from webapp.sources.solvers import SOLVERS, Setup, solve
from webapp.web.views.code import lit_tags
from webapp.web.views.tree import Tree
from webapp.web.views.tree_window import COLUMNS, tree_window

LESSON = Setup(LESSON_MAZE)


def timeline(setup, by_line=False):
    return Timeline(Replay(solve(setup, 1200)), by_line)


def array_at(line, now):
    marks = without_ring(line.trace.maze, line.replay.marks.at(now.through))
    return as_array(line.trace.maze.walls, marks, LESSON_CODING)


def by_hand(setup, trace, event):
    """Play the events one by one, with no index."""
    rule, maze = setup.rule_in_force, setup.maze
    stack, frontier, marked, counts, visits = [], [], set(), Counter(), Counter()
    for kind, row, col in list(trace.listed())[:event]:
        cell = row, col
        counts[kind] += 1
        visits[cell] += kind == "visit"
        if kind == "add":
            frontier = [*(old for old in frontier if old != cell), cell]
            marked.add(cell)
        elif kind == "visit" and trace.frontier:
            frontier.remove(cell)
        elif kind == "visit":
            stack.append(cell)
            if rule.marks and not (setup.solver.name == "call-first" and cell in trace.exits):
                marked.add(cell)
        elif kind in ("backtrack", "return"):
            assert stack.pop() == cell
            marked -= {cell} if kind == "backtrack" and rule.unmarks else set()
    cells = list(map(maze.cell_of_index, range(len(maze.walls))))
    array = ["1" if cell in marked else "0" if maze.is_floor(cell) else "2" for cell in cells]
    heat = [sum(visits[cell] >= least for least in HEAT_LEVELS) for cell in cells]
    return stack, frontier, array, counts, heat


@settings(max_examples=300)
@given(setups(), st.data())
def test_the_state_at_a_step_is_the_same_however_one_got_there(setup, data):
    line = timeline(setup)
    replay, trace, known = line.replay, line.trace, None
    for step in data.draw(
        st.lists(st.integers(0, line.last - (not trace.complete)), min_size=1, max_size=4)
    ):
        stack, frontier, array, counts, heat = by_hand(setup, trace, step)
        now = line.at(step)
        known = now.through, replay.marks.at(now.through, known)
        assert known[1] == replay.marks.at(now.through)
        assert array_at(line, now) == array
        assert (now.visits, now.backtracks, now.rejects) == tuple(
            counts[kind] for kind in ("visit", "backtrack", "reject")
        )
        assert list(without_ring(setup.maze, replay.heat.at(now.through))) == heat
        if trace.frontier:
            waiting = [trace.cell(replay.nodes.born[n]) for n in replay.nodes.waiting(now.at)]
            in_turn = {"queue": frontier, "stack": frontier[::-1]}.get(trace.memory, waiting)
            assert (waiting, set(waiting)) == (in_turn, set(frontier))
            assert replay.nodes.size(now.at) == len(frontier)
        else:
            calls = replay.nodes.ancestry(now.running)
            assert [trace.cell(replay.nodes.born[call]) for call in calls] == stack[::-1]
            assert now.depth == len(stack)


@given(setups(4))
def test_each_look_and_rejection_gives_the_reason_that_the_array_gives(setup):
    line, maze = timeline(setup, by_line=True), setup.maze
    for now in map(line.at, range(min(line.last, 150))):
        if now.reason:
            cell, reasons = neighbour(now.mouse, now.way), {"0": "open", "1": "marked", "2": "wall"}
            seen = reasons[array_at(line, now)[maze.index(cell)]] if maze.holds(cell) else "outside"
            assert (now.cell, now.reason) == (cell, seen)


@given(setups(4))
def test_every_path_is_spelled_from_the_entrance_to_an_exit(setup):
    replay = timeline(setup).replay
    paths = [tuple(ways) for ways in replay.paths()]
    assert len(set(paths)) == len(replay.trace.arrivals)
    assert not paths or list(paths[0]) == ways_along(replay.trace.path)
    for ways in paths:
        cell = setup.maze.entrance
        for way in ways:
            assert setup.maze.is_floor(cell := neighbour(cell, way))
        assert cell in replay.trace.exits


def test_line_by_line_a_dead_end_is_a_test_and_four_looks():
    line = timeline(LESSON, by_line=True)
    steps = map(line.at, range(line.step_of_event(6), line.step_of_event(7) + 1))
    told = [now.reason or now.action for now in steps]
    assert told == ["visit", "test", "wall", "wall", "wall", "marked", "backtrack"]


def test_each_call_knows_what_it_has_tried():
    line = timeline(LESSON)
    now = line.at(11)
    tries = [line.replay.tries(call, now.at) for call in line.replay.nodes.ancestry(now.ended)]
    assert tries[:3] == [
        {"R": "wall", "D": "wall", "L": "wall", "U": "marked"},
        {"R": "failed", "D": "failed"},
        {"R": "waiting"},
    ]


def test_jumps_lead_to_the_next_backtrack_over_a_call_and_out_of_it():
    line = timeline(LESSON)
    assert line.jumps(line.at(3)) == (7, 9, 12)
    assert line.jumps(line.at(6)) == (7, 7, 7)
    assert line.jumps(line.at(14)) == (None, 28, 29)
    assert line.jumps(line.at(30)) == (None, None, None)


@given(setups(5), st.booleans(), st.floats(0, 1))
def test_stepping_out_lands_on_the_line_of_the_caller_that_made_the_call(setup, by_line, share):
    line = timeline(setup, by_line)
    now = line.at(int(share * line.last))
    out, nodes = line.jumps(now).out, line.replay.nodes
    if out is not None and now.depth > 1 and line.at(out).ended == now.running:
        assert line.at(out).running == nodes.parent[now.running]
        assert lit_tags(line, line.at(out))[0] == {line.replay.way_into(now.running)}


def test_stepping_out_of_a_call_that_never_ends_goes_to_the_last_step():
    line = timeline(Setup(TRAP))
    assert line.jumps(line.at(1)).out == line.last


def test_the_lessons_tree_is_shown_whole():
    line = timeline(LESSON)
    states = Counter(node.state for node in tree_window(line, line.at(21)).nodes)
    assert states == {"waiting": 8, "failed": 6, "running": 1}


@given(setups(9) | st.just(Setup(sealed(room(5)))), st.floats(0, 1))
def test_the_tree_stays_small_and_accounts_for_every_call(setup, share):
    line = timeline(setup)
    now = line.at(max(1, int(share * line.last)))
    nodes, _, above = tree_window(line, now)
    assert len({(node.row, node.column) for node in nodes}) == len(nodes)
    assert max(node.column for node in nodes) < COLUMNS
    assert sum(node.state in ("waiting", "running") for node in nodes) + above == now.depth
    if not line.trace.frontier:
        made = now.visits - line.at(nodes[0].step).visits + 1
        assert sum(1 + node.folded for node in nodes) == made


@given(setups(6))
def test_the_whole_tree_gives_every_node_a_place_of_its_own(setup):
    nodes = Tree(timeline(setup)).nodes
    assert len({(node.x, node.depth) for node in nodes}) == len(nodes) > 0


def test_the_depth_profile_keeps_the_peak():
    line = timeline(Setup(sealed(room(5))), by_line=True)
    assert (len(line.depth_profile(40)), max(line.depth_profile(40))) == (40, line.trace.deepest)


def test_two_runs_part_at_their_first_different_event():
    stack, queue = (solve(Setup(room(3), solver=SOLVERS[name])) for name in ("stack", "queue"))
    assert first_difference(stack, queue) == 5
    assert first_difference(solve(LESSON), solve(Setup(LESSON_MAZE, REMEMBER))) is None


@given(mazes(25), any_orders, st.booleans(), st.sampled_from(["stack", "queue", "a-star"]))
def test_the_head_of_the_frontier_is_always_the_cell_that_is_taken(maze, order, border, solver):
    line = timeline(Setup(maze, order=order, solver=SOLVERS[solver], border=border))
    nodes = line.replay.nodes
    for now in map(line.at, range(1, line.last + 1)):
        waiting = list(nodes.waiting(now.at - 1))
        assert len(waiting) == min(nodes.size(now.at - 1), IN_SIGHT)
        assert now.action != "take" or waiting[0] == now.running
