import pytest
from playwright.sync_api import expect

from tests.support.chromium import delay_network
from tests.support.mazes import drawn, query, room
from tests.support.user import PHONE
from webapp.maze.maze import LESSON_MAZE
from webapp.maze.shortest import shortest_path

OBLONG = query(room(3, 6))


def has(user, picture):
    """The board shows it, and the address holds it."""
    return (user.link.maze, user.sees()) == (drawn(picture), picture)


def test_the_first_page_shows_the_lessons_maze(visit):
    assert drawn(visit().sees()) == LESSON_MAZE


def test_a_click_toggles_a_wall_and_rows_stay_rows_on_an_oblong_maze(visit):
    user = visit(OBLONG)
    user.drag((1, 4))
    assert has(user, "S..... ....#. .....E")
    user.drag((1, 4))
    assert has(user, "S..... ...... .....E")


def test_a_stroke_shows_before_the_server_answers(visit):
    user = visit(OBLONG)
    user.page.route("**/view?*", lambda route: None)
    user.drag((1, 0), (1, 3))
    user.drag((1, 1), (1, 2))
    user.drag((2, 5), (1, 0))
    assert user.sees() == "S..... E..#.. ......"


def test_a_fast_drag_leaves_no_holes(visit):
    user = visit(query(room(15)))
    user.drag((0, 14), (14, 2))
    maze = user.link.maze
    assert (sum(maze.walls), shortest_path(maze)) == (14 + 12 + 1, [])


def test_a_button_released_outside_the_grid_ends_the_stroke(visit):
    user = visit(OBLONG)
    user.drag((0, 2), release=False)
    user.page.mouse.move(user.point(0, 2)[0], 2)
    user.page.mouse.up()
    user.page.mouse.move(*user.point(2, 2), steps=5)
    assert has(user, "S.#... ...... .....E")


def test_an_exit_dropped_on_a_wall_is_found(visit):
    user = visit()
    user.drag((5, 5), (2, 2))
    user.click("Solve", "Last step")
    expect(user("#sentence")).to_contain_text("found a path")
    assert user.link.maze.exit == (2, 2)


def test_a_wall_painted_over_the_exit_leaves_it(visit):
    user = visit(OBLONG)
    user.drag((0, 5), (2, 5), (2, 3), release=False)
    assert user.sees() == "S....# .....# ...##E"
    user.page.mouse.up()
    assert has(user, "S....# .....# ...##E")


def test_a_fast_drag_leaves_one_entrance(visit):
    user = visit(OBLONG)
    user.drag((0, 0), (2, 0), (0, 5), (1, 2))
    assert has(user, "...... ..S... .....E")


def test_marks_from_the_last_run_do_not_spoil_the_next(visit):
    user = visit("?rule=remember&step=30")
    user.drag((0, 0))
    user.settle()
    expect(user("#tiles path")).to_have_count(0)
    user.click("Solve", "Last step")
    user.reaches(30)
    assert user.counters() == ["15", "6", "0"]


def test_an_edit_during_a_replay_does_not_mix_two_mazes(visit):
    user = visit()
    delay_network(user.page, 300)
    user.click("Solve")
    user.passes(2)
    user.drag((1, 3))
    expect(user.button("Play")).to_be_visible()
    assert user.link.maze == LESSON_MAZE
    user.drag((1, 3))
    expect(user("#tiles .trail")).to_be_hidden()
    assert user.link.shown.step is None
    user.page.wait_for_timeout(900)
    assert (user("#tiles path").count(), user.counters()) == (0, [])
    user.click("Last step")
    user.reaches(20)
    assert user.counters() == ["10", "1", "0"]


def test_twenty_quick_strokes_on_a_slow_network_arrive_in_order(visit):
    user = visit(query(room(12)))
    delay_network(user.page, 700)
    for row in range(1, 11):
        user.drag((row, 0), (row, 11))
        user.drag((row, row))
    rows = ["#" * row + "." + "#" * (11 - row) for row in range(1, 11)]
    assert has(user, " ".join(["S" + "." * 11, *rows, "." * 11 + "E"]))
    user.click("Undo")
    assert user.link.maze.is_floor((9, 9)) and not user.link.maze.is_floor((10, 10))


def test_tools_resize_clear_undo_and_redo(visit):
    user = visit(OBLONG)
    user.drag((1, 0), (1, 2))
    user.click("Entrance")
    user.drag((1, 1))
    user.click("Exit")
    user.drag((0, 3))
    user.click("Resize")
    user.page.get_by_label("Rows", exact=True).fill("2")
    user.page.get_by_label("Columns", exact=True).fill("7")
    user.click("Apply")
    assert has(user, "...E... #S#....")
    user.click("Clear")
    assert has(user, "...E... .S.....")
    user.click("Undo", "Undo")
    assert has(user, "...E.. #S#... ......")
    user.click("Redo")
    assert has(user, "...E... #S#....")


def test_the_keyboard_does_all_of_it(visit):
    user = visit(OBLONG)
    user("#view-menu-button").focus()
    user.press("Tab", "ArrowRight", "Enter", "ArrowDown")
    expect(user("#announcer")).to_have_text("Row 1, column 1: floor")
    user.page.keyboard.down("Shift")
    user.press("ArrowRight", "ArrowRight")
    user.page.keyboard.up("Shift")
    expect(user("#announcer")).to_have_text("Row 1, column 3: wall")
    user.press("e", "ArrowDown", "s")
    assert has(user, ".#.... .##E.. ...S..")
    user.press("Control+z")
    assert has(user, "S#.... .##E.. ......")
    user.press("Control+y")
    assert has(user, ".#.... .##E.. ...S..")
    expect(user("#viewport")).to_be_focused()
    expect(user("#cursor")).to_be_visible()


def test_a_finger_draws_without_scrolling_and_scrolls_beside_the_board(visit):
    user = visit(query(room(5, 3)), **PHONE)
    user.touch([user.point(4, 1)], [user.point(2, 1)], [user.point(1, 1)])
    user.touch([user.point(4, 2)], [user.point(0, 2)])
    user.page.touchscreen.tap(*user.point(4, 0))
    assert has(user, "S.E .#. .#. .#. ##.")
    assert user.page.evaluate("scrollY") == 0
    y = user("#sentence").bounding_box()["y"] + 10
    user.touch(*([(150, y - 30 * n)] for n in range(8)))
    assert user.page.evaluate("scrollY") > 0


@pytest.mark.parametrize("hand", ["mouse", "fingers", "keys"])
def test_any_cell_of_the_largest_maze_can_be_edited(visit, hand):
    user = visit(query(room(255)), **(PHONE if hand == "fingers" else {}))
    target = 250, 247
    if hand == "mouse":
        user.click(*["Zoom in"] * 5, "Pan")
        for _ in range(9):
            user.page.mouse.move(700, 500)
            user.page.mouse.down()
            user.page.mouse.move(200, 150)
            user.page.mouse.up()
        user.click("Wall")
        user.drag(target)
    elif hand == "fingers":
        for _ in range(2):
            user.touch(*([(180 - gap, 250), (180 + gap, 250)] for gap in (30, 60, 90, 120)))
        for _ in range(14):
            user.touch(*([(300 - n, 370 - n), (260 - n, 370 - n)] for n in (0, 120, 240)))
        user.page.touchscreen.tap(*user.point(*target))
    else:
        user("#viewport").focus()
        user.press(*"+++++", *["ArrowDown"] * 250, *["ArrowRight"] * 247, "Space")
        expect(user("#cursor")).to_be_in_viewport()
    maze = user.link.maze
    assert (sum(maze.walls), maze.is_floor(target)) == (1, False)


def test_a_tap_during_a_replay_does_not_draw(visit):
    user = visit("?step=9", **PHONE)
    user.page.touchscreen.tap(*user.point(1, 2))
    expect(user("#not-drawing")).to_be_visible()
    assert (user.link.maze, user.link.shown.step) == (LESSON_MAZE, 9)
    user.click("Draw")
    user.settle()
    user.page.touchscreen.tap(*user.point(1, 2))
    assert not user.link.maze.is_floor((1, 2))


def test_with_the_exit_on_the_border_a_wall_can_go_anywhere(visit):
    user = visit(query(room(3), border=True))
    user.drag((2, 2))
    assert (user.link.setup.border, user.link.maze.is_floor((2, 2))) == (True, False)
    user.click("Exit")
    user.drag((1, 1))
    assert (user.link.setup.border, user.link.maze.exit) == (False, (1, 1))
