from playwright.sync_api import expect

from tests.support.mazes import TRAP, query, room
from webapp.sources.rules import ALL_PATHS


def test_the_listing_follows_the_step_language_rule_and_order(visit):
    user = visit("?step=6")
    user.page.get_by_label("Programming language").select_option("python")
    user.click("Next step")
    expect(user("#code .ran code")).to_have_text(["maze[r][c] = 0", "return False"])
    expect(user("#code [aria-current] code")).to_contain_text(["visit(r+1, c)"])
    user.click("remember")
    expect(user("#code")).not_to_contain_text("= 0")
    user.choose("#order", "ULDR")
    expect(user("#code li").nth(3)).to_contain_text("visit(r-1, c)")
    assert (user.link.setup.order, user.link.shown.code, user.link.shown.step) == (
        "ULDR",
        "python",
        0,
    )


def test_the_stack_tells_each_calls_story_and_lights_its_cell(visit):
    user = visit("?step=9")
    user.click("Next step")
    call = user("#pane button").filter(has_text="visit(1, 3)")
    expect(call).to_contain_text("waits on down")
    expect(call.get_by_role("img").first).to_have_accessible_name("right: came back")
    call.hover()
    expect(user("#lamp")).to_be_visible()
    assert [user("#lamp").get_attribute(axis) for axis in "yx"] == ["1", "3"]
    user.press("ArrowRight")
    expect(user("#pane li").first).to_contain_text("returns false")


def test_line_by_line_gives_each_look_its_reason_and_keeps_the_place(visit):
    user = visit("?step=6")
    user.click("Line by line")
    for told in "not the exit", "(2, 6) is a wall", "(3, 5) is a wall", "(2, 4)", "already marked":
        user.click("Next step")
        expect(user("#sentence")).to_contain_text(told)
    expect(user("#code [aria-current]")).to_contain_text("if up is open")
    user.click("Line by line")
    user.reaches(6)


def test_the_array_heat_and_shortest_path_follow_the_step(visit):
    user = visit("?step=7&order=RDLU")
    user.click("Array")
    expect(user("#tiles pre")).to_contain_text("2222222 2111112 2020202")
    user.click("Next step")
    expect(user("#tiles pre")).to_contain_text("2111102")
    user.click("Heat", "Shortest")
    expect(user("#key")).to_contain_text("shortest: 9 cells")
    expect(user("#board .shortest")).to_be_visible()
    expect(user("#tiles .heat1")).to_be_visible()


def test_the_tree_grows_and_a_click_goes_to_its_step(visit):
    user = visit("?step=13")
    user.click("Tree")
    expect(user("#tree .node")).to_have_count(7)
    user.click("Next step")
    expect(user("#tree .node")).to_have_count(8)
    expect(user("#tree .node.dead")).to_have_count(6)
    user("#tree [data-cell='2,3']").click()
    user.reaches(10)
    expect(user("#tree .running")).to_have_text("2,3")


def test_a_tall_tree_keeps_the_running_call_in_sight(visit):
    user = visit(query(TRAP, step=123_456, pane="tree"))
    for step in range(123_457, 123_470):
        expect(user("#pane g.running")).to_be_in_viewport(ratio=0.99)
        user.click("Next step")
        user.reaches(step)


def test_the_jumps_and_the_depth_chart(visit):
    user = visit("?step=1")
    expect(user("#depth-chart")).to_have_accessible_name("Depth of the stack over time, at most 9")
    for name, step in ("Next backtrack", 7), ("Step out", 8), ("Next step", 9), ("Step over", 11):
        user.click(name)
        user.reaches(step)


def test_all_paths_lists_its_paths_and_a_click_shows_one(visit):
    user = visit(query(room(4), rule=ALL_PATHS, step=0))
    user.click("Paths")
    expect(user("#pane")).to_contain_text("This maze has 184 paths.")
    user.click("Later paths")
    user("#path30").click()
    expect(user("#paths")).to_have_text("30")
    expect(user("#sentence")).to_contain_text("reaches the exit")
    expect(user("#tiles .trail")).to_have_css("stroke-width", "0.4px")


def test_no_mark_ends_in_an_explained_overflow(visit):
    user = visit()
    user.click("no-mark", "Last step")
    expect(user("#sentence")).to_contain_text("Stack overflow: 1,000 calls")
    expect(user("#notice")).to_contain_text("Without marks")


def test_one_table_compares_the_rules(visit):
    user = visit(query(room(3), step=0))
    user.click("Compare")
    rows = ["classic 5 0 5 5", "remember 5 0 5 5", "all-paths 51 51 9 5", "no-mark 5 0 5 5"]
    expect(user("#pane tbody tr")).to_have_text(rows, use_inner_text=True)
