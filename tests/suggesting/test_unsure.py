"""A guess that may be wrong leads to a question, and never to a verdict or a false reason."""

import pytest

from tests.suggesting.test_answers import DRAW, SAYS_WHETHER, SEARCH
from tests.support.verdicts import check, corrections, guess
from webapp.checking.exercise import Ends, Kind
from webapp.running.program import File


@pytest.mark.parametrize(
    "printing",
    [
        "for cell in one or [(3, 4)]: print(str(cell).replace(' ', ''))",
        "print('Found' if one else 'No path', *one)\nprint('Another maze:\\nFound (0, 0) (0, 1)')",
        "if one: print('Hooray:', *spell(one, ['sag', 'asagi', 'sol', 'yukari']))",
    ],
    ids=["a-cell-for-no-path", "before-another-maze", "unknown-words"],
)
def test_a_printed_route_is_never_passed_as_a_mere_yes(printing):
    verdict = check(SEARCH + printing)
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


def test_a_right_value_does_not_pass_a_program_whose_only_output_is_a_marked_picture():
    verdict = check(SAYS_WHETHER + "go(0, 0)\nfor row in maze: print(*row)")
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


def test_a_picture_of_the_visited_cells_is_asked_about_however_it_is_spaced():
    picture = "if go(0, 0):\n    for row in maze: print(*(f'{x:2}' for x in row))"
    verdict = check(SAYS_WHETHER.replace("= 2", "= -1") + picture)
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


@pytest.mark.parametrize(
    ("printing", "words", "fault"),
    [
        ("if go(0, 0) and len(maze) != 6: print('Hooray')", {"yes": "Hooray"}, "misses-path"),
        (
            "if len(maze) != 6: print('Hooray' if go(0, 0) else 'Alas')",
            {"yes": "Hooray", "no": "Alas"},
            "wrong-answer",
        ),
    ],
)
def test_missing_words_fail_a_program_once_the_student_confirms_them(printing, words, fault):
    asked = check(SAYS_WHETHER + printing)
    assert (asked.verdict, asked.asks) == ("unknown", "answer.yes")
    assert check(SAYS_WHETHER + printing, card=corrections(answer=words)).fault == fault


def test_a_direction_in_which_the_mouse_moves_is_allowed_whatever_the_answers_are():
    source = SAYS_WHETHER.replace("return go(", "go(").replace(" or go(", "; go(")
    source = source.replace("len(maze[0]) - 1", "3") + "print(go(0, 2))"
    assert guess(source).spec.order == "RDLU"


def test_a_mouse_that_makes_no_move_starts_on_the_marker():
    source = """maze = [list(row) for row in ("1111", "e001", "110x", "1111")]
def go(x, y):
    if maze[y][x] != "0":
        return False
    return go(x + 1, y) or go(x, y + 1)
print(go(0, 1))
"""
    assert (guess(source).spec.wall, guess(source).maze.entrance) == ("1", (1, 0))


@pytest.mark.parametrize("kind", [Kind.DRAWING, Kind.LENGTH])
def test_a_stated_kind_is_not_read_out_of_a_table_of_numbers_that_may_mean_anything(kind):
    table = "for r in range(4): print(*(7 * c + r if (r, c) in one else 9 for c in range(5)))"
    verdict = check(SEARCH + table, card=corrections(answer={"kind": kind}))
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


def test_a_printed_stack_trace_is_not_taken_for_the_words_for_no_path():
    trace = "java.util.EmptyStackException\n\tat java.base/java.util.Stack.peek(Stack.java:101)"
    verdict = check(SAYS_WHETHER + f"print('Found' if go(0, 0) else {trace!r})")
    assert verdict.verdict == "unknown"
    assert "prints the error `java.util.EmptyStackException`" in str(verdict.message)


def test_an_exception_is_not_taken_for_a_claim_that_there_is_a_path():
    source = SAYS_WHETHER + "assert len(maze) != 6\nif not go(0, 0): print('No path')"
    verdict = check(source)
    assert verdict.verdict == "unknown" and "AssertionError" in str(verdict.message)


def test_a_line_of_unclear_meaning_fails_no_program_while_its_answer_is_in_question():
    printing = """if len(all_of) != 1: print("Queue empty")
if one: print(*spell(one, "1234"))
"""
    assert check(SEARCH + printing).verdict == "unknown"


def test_a_right_picture_is_not_failed_as_a_list_of_paths():
    source = SEARCH + DRAW.replace('"The path:"', '"The path from N to S W:"')
    verdict = check(source, card=corrections(answer={"kind": Kind.ALL_PATHS}))
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


def test_the_symbols_that_the_student_gives_for_the_ends_place_them():
    source = """maze = ["#####", "#..b#", "#.#.#", "#a..#", "#####"]
print("Nothing yet")
"""
    card = corrections({"entrance": "a", "exit": "b"}, grid="maze")
    maze = guess(source, card).maze
    assert (maze.entrance, maze.exit) == ((3, 1), (1, 3))


def test_ends_between_which_no_maze_has_a_path_pass_no_program():
    source = 'maze = ["#####", "#...#", "#.#.#", "#...#", "#####"]\nprint("No path")'
    verdict = check(source, card=corrections({"ends": ((1, 1), (4, 4))}))
    assert (verdict.verdict, verdict.asks) == ("unknown", "maze.ends")


SPREADS = """maze = [list(line) for line in open("maze.txt").read().splitlines()]
cells = {(r, c): x for r, row in enumerate(maze) for c, x in enumerate(row)}
wet = {START}
for _ in cells:
    near = {(r + a, c + b) for r, c in wet for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
    wet |= {cell for cell in near if cells.get(cell, "1") != "1"}
"""


def test_two_unusual_markers_are_the_ends_and_a_marked_row_is_no_word():
    source = SPREADS.replace("START", "next(at for at in cells if cells[at] == 'm')")
    source += """for r, row in enumerate(maze):
    print("".join("." if (r, c) in wet else x for c, x in enumerate(row)))
if not any(cells[at] == "e" for at in wet): print("Trapped")
"""
    maze = File("maze.txt", "111111\n100001\n1m1101\n101001\n1e1001\n111111\n")
    found = guess(source, files=(maze,))
    assert {found.spec.entrance, found.spec.exit} == {"m", "e"}
    assert found.exercise.answer.yes == ""
    assert check(source, files=(maze,)).verdict == "pass"


def test_a_wall_in_the_first_corner_is_not_taken_for_the_entrance():
    source = SPREADS.replace("START", "(1, 1)")
    source += "print('Out' if max(cells) in wet else 'Trapped')"
    maze = File("maze.txt", "111111\n100101\n101001\n100010\n111000\n")
    found = guess(source, files=(maze,))
    assert (found.spec.wall, found.maze.entrance) == ("1", (1, 1))
    assert check(source, files=(maze,)).verdict == "pass"


def test_a_mouse_that_turns_on_the_spot_is_followed():
    source = """maze = [[0, 0, 1, 0], [1, 0, 1, 0], [1, 0, 0, 0], [1, 1, 1, 0]]
def go(r, c, has_turned):
    if (r, c) == (3, 3):
        return True
    if not has_turned:
        return go(r, c, True)
    ahead = [(a, b) for a, b in [(r, c + 1), (r + 1, c)] if max(a, b) < 4 and maze[a][b] == 0]
    return bool(ahead) and go(*ahead[0], False)
print(go(0, 0, False))
"""
    assert guess(source).mouse.watch[1:] == ("r", "c")


def test_the_marker_where_a_search_starts_is_never_taken_for_the_exit():
    source = """maze = [list(row) for row in ("111111", "e00001", "101011", "11100x", "111111")]
def go(r, c):
    near = [(a, b) for a, b in [(r, c + 1), (r + 1, c)] if maze[a][b] in "0x"]
    print("Moves ahead" if near else "Boxed in")
    return False and go(*near[0])
go(1, 0)
"""
    assert guess(source).maze.entrance == (1, 0)


def test_cells_under_a_long_heading_that_calls_them_visited_are_not_surely_the_path():
    source = SAYS_WHETHER.replace("    if r ==", "    order.append((r, c))\n    if r ==")
    source += """order = []
if go(0, 0):
    print("A path was found.")
    print("These are all the cells that the search has visited, from the first to the last:")
    print(*order, sep="\\n")
"""
    verdict = check(source)
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


@pytest.mark.parametrize("ends", [Ends.ANYWHERE, Ends.GAPS, Ends.ANY_EDGE])
def test_a_program_is_not_failed_for_ends_that_it_is_not_told(ends):
    verdict = check(SAYS_WHETHER + "print(go(0, 0))", card=corrections({"ends": ends}))
    assert (verdict.verdict, verdict.asks) == ("unknown", "maze.ends")
    assert "is not told where" in str(verdict.message)


def test_a_program_that_stops_for_want_of_arguments_is_not_asked_for_its_symbols():
    source = "import sys\nif len(sys.argv) < 5: sys.exit('Usage')\n" + SPREADS
    verdict = check(source, files=(File("maze.txt", "0010\n1000\n0010\n0000\n"),))
    assert (verdict.verdict, verdict.asks) == ("unknown", "maze.input")


def test_a_list_that_is_called_both_a_path_and_visited_is_asked_about():
    source = SAYS_WHETHER.replace("    if r ==", "    order.append((r, c))\n    if r ==")
    verdict = check(source + "order = []\nif go(0, 0): print('Path found. Visited:', order)")
    assert (verdict.verdict, verdict.asks) == ("unknown", "answer.kind")


@pytest.mark.parametrize("row", range(5))
def test_a_start_that_is_written_in_the_code_stays_there_whatever_the_size(row):
    source = f"""maze = ["..#..", "....#", "..#..", "...#.", "..E.."]
seen = set()
def go(r, c):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[0])) or maze[r][c] == "#" or (r, c) in seen:
        return False
    seen.add((r, c))
    return maze[r][c] == "E" or go(r, c + 1) or go(r + 1, c) or go(r, c - 1) or go(r - 1, c)
print("Path found" if go({row}, 0) else "No path")
"""
    assert check(source).verdict == "pass"


def test_a_program_that_fails_when_the_ends_it_is_given_move_is_not_passed_unasked():
    source = """rows, cols, top, left, bottom, right = map(int, input().split())
maze = [list(map(int, input().split())) for _ in range(rows)]
assert (top, left) == (0, 0)
""" + SAYS_WHETHER.partition("\n")[2].replace(
        "r == len(maze) - 1 and c == len(maze[0]) - 1", "(r, c) == (bottom, right)"
    )
    source += "print(go(top, left))"
    stdin = "4 5 0 0 3 4\n0 0 1 0 0\n1 0 1 0 1\n0 0 0 0 0\n0 1 1 1 0\n"
    asked = check(source, stdin=stdin)
    assert (asked.verdict, asked.asks) == ("unknown", "maze.ends")
    cells, anywhere = (corrections({"ends": ends}) for ends in (((0, 0), (3, 4)), Ends.ANYWHERE))
    assert check(source, card=cells, stdin=stdin).verdict == "pass"
    wrong = source.replace("assert (top, left) == (0, 0)", "top = left = 0")
    assert check(wrong, card=anywhere, stdin=stdin).verdict == "fail"
    assert check(source.replace(" or go(r - 1, c)", ""), stdin=stdin).fault == "misses-path"


def test_an_exit_outside_the_maze_is_named_as_the_cause():
    verdict = check(SAYS_WHETHER + "print(go(0, 0))", card=corrections({"ends": ((0, 0), (9, 9))}))
    assert (verdict.verdict, verdict.asks) == ("unknown", "maze.ends")
    assert "outside the maze, which we read as 3×4" in str(verdict.message)


def test_a_number_that_was_never_seen_to_change_is_not_taken_for_a_length():
    verdict = check(SEARCH + "all_of[0]\nprint('Passed 8 tests')")
    assert (verdict.verdict, verdict.fault) == ("fail", "crash")


def test_input_that_makes_a_program_crash_can_be_typed_again():
    verdict = check("side = int(input())\n" + SAYS_WHETHER + "print(go(0, 0))", stdin="four\n")
    assert "ValueError" in str(verdict.message) and verdict.asks == "maze.input"
