"""A right solver is never failed, wherever its ends are and however it knows them."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.verdicts import check

SOLVER = """maze = {rows}
seen, path = set(), []
def go(r, c):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[0])):
        return False
    if maze[r][c] == "{wall}" or (r, c) in seen:
        return False
    seen.add((r, c))
    path.append((r, c))
    if {at_the_exit} or go(r, c + 1) or go(r + 1, c) or go(r, c - 1) or go(r - 1, c):
        return True
    path.pop()
    return False
ok = go({start})
print({answer})
"""
FINDS_ITS_START = '*next((r, row.index("S")) for r, row in enumerate(maze) if "S" in row)'
WORDS, PATH, LENGTH = "ok", 'path if ok else "No path"', "len(path) - 1 if ok else -1"


def solver(text, wall, answer, reads="", shows="SE"):
    """`text` has S and E. The solver looks for those in `reads`; its maze has those in `shows`."""
    rows = text.split("/")
    start, exit = (divmod("".join(rows).index(end), len(rows[0])) for end in "SE")
    floor = {"#": ".", "1": "0", "0": "1", "X": " "}[wall]
    hidden = {ord(end): floor for end in "SE" if end not in reads + shows}
    return SOLVER.format(
        rows=[row.translate(hidden) for row in rows],
        wall=wall,
        at_the_exit='maze[r][c] == "E"' if "E" in reads else "r == {} and c == {}".format(*exit),
        start=FINDS_ITS_START if "S" in reads else "{}, {}".format(*start),
        answer=answer,
    )


@st.composite
def solvers(draw):
    wall, floor = draw(st.sampled_from(["#.", "10", "01", "X "]))
    random, markers = draw(st.randoms(use_true_random=False)), st.sampled_from(["", "E", "SE"])
    rows, cols = random.randint(3, 8), random.randint(3, 8)
    cells = random.choices([wall, floor], [1, 3], k=rows * cols)
    for at, end in zip(random.sample(range(rows * cols), 2), "SE", strict=True):
        cells[at] = end
    text = "/".join("".join(cells[at : at + cols]) for at in range(0, len(cells), cols))
    answer = draw(st.sampled_from([WORDS, PATH, LENGTH]))
    return solver(text, wall, answer, draw(markers), draw(markers))


@settings(max_examples=25)
@given(solvers())
@example(solver("..#../#...#/S.#../.#.#./..E..", "#", WORDS, "E", ""))
@example(solver("   XX / X XXX/    X / XS XE", "X", WORDS, "E", ""))
@example(solver("1111/1001/E111/0111/1111/101S/1011/1111/1110", "0", WORDS, "E"))
@example(solver("S011/0011/1011/1110/1011/E111/1101/1111/1111", "0", PATH, "E"))
@example(solver("S1111/11111/E1110/01100", "0", PATH))
def test_a_right_solver_passes_or_is_asked_about_its_symbols_or_its_ends(source):
    verdict = check(source)
    assert (verdict.verdict, verdict.asks) in {
        ("pass", ""),
        *(("unknown", f"maze.{key}") for key in ("ends", "wall", "order", "table")),
    }


@pytest.mark.parametrize("text", [".#./.../.S./#.E", "#####/#..S#/#..E#/#.#.#/#####"])
def test_ends_that_are_too_close_to_show_anything_are_asked_about(text):
    verdict = check(solver(text, "#", LENGTH, "E", ""))
    assert (verdict.verdict, verdict.asks) == ("unknown", "maze.ends")
    assert "only a step or two apart" in str(verdict.message)


def test_a_first_column_of_blanks_is_floor_and_no_margin():
    source = solver("   XX / X XXX/    X / S   E", "X", WORDS, "E", "")
    assert check(source).verdict == "pass"
    assert check(source.replace(" or go(r - 1, c)", "")).fault == "misses-path"


def test_a_wall_symbol_that_no_maze_has_shown_is_asked_for():
    verdict = check(solver("     /     /E   S/ X   ", "X", PATH, "E", ""))
    assert (verdict.verdict, verdict.asks) == ("unknown", "maze.wall")
