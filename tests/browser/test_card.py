"""The card that says how a program is checked, and the verdict beside it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.mazes import query
from tests.support.programs import link_to, program
from tests.support.user import PHONE
from webapp.formats.exercise_file import read_exercise
from webapp.formats.link_parts import Code
from webapp.maze.maze import LESSON_MAZE, Maze
from webapp.running.program import Program

SEARCH = """
def go(r, c):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[0])) or maze[r][c] != 0:
        return False
    maze[r][c] = 2
    if (r, c) == (len(maze) - 1, len(maze[0]) - 1):
        return True
    return go(r, c + 1) or go(r + 1, c) or go(r, c - 1) or go(r - 1, c)
"""
TABLE = "maze = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0], [0, 0, 0, 0]]\n"
RIGHT = TABLE + SEARCH + 'print("cheese is here" if go(0, 0) else "no luck today")\n'
WRONG = RIGHT.replace(" or go(r - 1, c)", "")
READS_SEMICOLONS = (
    'assert input() == "MAZE"\n'
    "size = input().split(';')\n"
    "maze = [[int(x) for x in input()] for _ in range(int(size[0]))]\n"
    f"{SEARCH}print('yes' if go(0, 0) else 'no')\n"
)
ASKS_A_NAME = (
    'rows, cols = int(input("Rows? ")), int(input("Columns? "))\n'
    "maze = [[int(x) for x in input().split()] for _ in range(rows)]\n"
    'name = input("Name? ")\n'
    f"{SEARCH}print(name, 'got out' if go(0, 0) else 'is stuck')\n"
)


def check(user, source):
    if not user("#my-code-dialog[open]").count():
        user.click("My code")
    user("#editor .cm-content").click()
    user.press("Control+a", "Backspace")
    user.page.keyboard.insert_text(source)
    user("#check-code").click()
    expect(user("#finding")).to_be_visible()


def stated(user):
    corrections = user.link.source.corrections
    return dict(corrections.maze) | dict(corrections.answer)


def open_card(visit, source, *folds):
    user = visit(link_to(source, step=0))
    for name in "card", *(f"fact-{fold}" for fold in folds):
        user(f"#{name}-button").click()
    return user


def test_a_fault_is_told_once_with_its_input_and_both_answers(visit):
    user = visit()
    check(user, WRONG)
    expect(user("#sentence")).to_have_text("This is the step where the program goes wrong.")
    assert user("body").inner_text().count(user("#finding").inner_text()) == 1
    expect(user("#expected")).to_contain_text("cheese")
    expect(user("#got")).to_have_text("no luck today")
    rows = [" ".join(str(int(wall)) for wall in row) for row in user.link.maze.wall_rows()]
    assert user("#failing-input").inner_text() == "\n".join(rows)
    with user.page.expect_download() as download:
        user("#failing-maze").click()
    assert download.value.path().read_text() == "\n".join(rows)
    user("#parts summary").click()
    expect(user("#parts .wrong").first).to_be_visible()
    expect(user("#parts .right").first).to_be_visible()
    expect(user("#not-tried")).to_contain_text("which path the program finds")


def test_a_verdict_is_asked_for_once_and_comes_with_its_link(visit):
    user, asked = visit(), []
    user.page.on("request", lambda request: "/verdict?" in request.url and asked.append(request))
    check(user, WRONG)
    expect(user("#sentence")).to_have_text("This is the step where the program goes wrong.")
    failing, step, finding = user.link.maze, user.step(), user("#finding").inner_text()
    user("#my-code-dialog .title button").click()
    user.click("First step", "Tree")
    user.drag((0, 1))
    assert user.link.maze != failing
    expect(user("#finding")).to_have_text(finding)
    assert len(asked) == 1

    teacher = visit(user.page.url.split("/", 3)[3])
    expect(teacher("#finding")).to_have_text(finding)
    assert teacher.link == user.link
    teacher("#to-failure").click()
    teacher.reaches(step)
    assert teacher.link.maze == failing


def test_a_correction_shows_ends_the_verdict_outlasts_an_edit_and_can_be_reset(visit):
    user = visit()
    check(user, RIGHT)
    expect(user("#check-result")).to_contain_text("Passed.")
    expect(user("#card .corrected")).to_have_count(0)
    user("#fact-maze-wall").select_option("0")
    expect(user("#fact-maze-wall-line.corrected")).to_be_visible()
    expect(user("#check-result")).to_be_empty()
    check(user, RIGHT + "# edited\n")
    assert stated(user) == {"wall": "0"}
    user("#fact-maze-wall-reset").click()
    expect(user("#fact-maze-wall")).to_have_value("1")
    assert stated(user) == {}


def test_a_new_program_has_no_corrections_even_after_a_reload(visit):
    user = open_card(visit, RIGHT)
    user("#fact-maze-wall").select_option("1")
    expect(user("#card.corrected")).to_be_visible()
    user("#edit-code").click()
    user.click("New program")
    user.page.keyboard.insert_text(WRONG)
    user.page.reload()
    user("#edit-code").click()
    user("#check-code").click()
    expect(user("#finding")).to_be_visible()
    assert (user.link.program.source, stated(user)) == (WRONG, {})


def test_two_quick_corrections_are_both_kept(visit):
    user, held = open_card(visit, RIGHT), []
    user.page.route("**/correct?*", lambda route: held.append(route), times=1)
    with user.page.expect_request("**/correct?*"):
        user("#fact-maze-wall").select_option("1")
    user("#fact-maze-floor").select_option("0")
    expect(user("#card .fact.corrected")).to_have_count(2)
    assert stated(user) == {"wall": "1", "floor": "0"}


def test_a_correction_that_is_on_its_way_outlasts_another_change_of_the_page(visit):
    user, held = open_card(visit, RIGHT), []
    user.page.route(
        "**/correct?*",
        lambda route: (
            route.continue_() if "floor" in route.request.post_data else held.append(route)
        ),
    )
    with user.page.expect_request("**/correct?*"):
        user("#fact-maze-wall").select_option("1")
    user.click("Tree")
    assert user.link.shown.pane == "tree"
    user("#fact-maze-floor").select_option("0")
    expect(user("#card .fact.corrected")).to_have_count(2)


def test_dragging_the_cheese_on_a_programs_own_maze_says_where_its_exit_is(visit):
    user = open_card(visit, RIGHT)
    user.drag((3, 3), (3, 1))
    expect(user("#fact-maze-ends-line.corrected")).to_be_visible()
    assert (stated(user), user.link.maze.exit) == ({"ends": ((0, 0), (3, 1))}, (3, 1))
    user("#fact-maze-ends-reset").click()
    expect(user("#app")).to_have_attribute("data-exit", "3,3")


def test_clicked_words_become_the_words_for_no_path(visit):
    user = open_card(visit, RIGHT, "words")
    for word, phrase in ("no", "luck today"), ("today", "luck"), ("no", "no luck"):
        user("#fact-answer-no-words").get_by_role("button", name=word, exact=True).click()
        expect(user("#fact-answer-no")).to_have_value(phrase)
    assert stated(user) == {"no": "no luck"}


def test_check_asks_how_a_maze_gets_in_and_checks_again_when_told(visit):
    user = visit()
    check(user, READS_SEMICOLONS)
    expect(user("#check-result")).to_contain_text("Not checked.")
    user("#ask-templates-button").click()
    user("#ask-maze-input").fill("MAZE\n$rose;$cols\n$grid\n")
    user("#ask-maze-input-send").click()
    expect(user("#card-status")).to_contain_text("$rose")
    expect(user("#ask-maze-input")).to_have_value("MAZE\n$rose;$cols\n$grid\n")
    user("#ask-maze-input").fill("MAZE\n$rows;$cols\n$grid\n")
    user("#ask-maze-input-send").click()
    expect(user("#check-result")).to_contain_text("Passed.")
    maze = user.link.maze
    expect(user("#given pre")).to_contain_text(f"MAZE {maze.rows};{maze.cols}")


def test_input_that_is_typed_on_the_card_reaches_the_editor(visit):
    user = visit()
    check(user, 'assert input("Password?") == "cheese"\n' + RIGHT)
    user("#ask-input").fill("cheese\n")
    user("#ask-input-send").click()
    expect(user("#check-result")).to_contain_text("Passed.")
    expect(user("#finding")).to_be_visible()
    expect(user("#stdin")).to_have_value("cheese\n")


def test_arguments_that_are_typed_on_the_card_reach_the_editor(visit):
    user = visit()
    check(user, f'import sys\nif sys.argv[1:] != ["go"]: sys.exit("Usage")\n{RIGHT}')
    expect(user("#finding")).to_contain_text("what input or arguments")
    user("#ask-arguments").fill("go")
    user("#ask-arguments-send").click()
    expect(user("#check-result")).to_contain_text("Passed.")
    expect(user("#arguments")).to_have_value("go")


def test_a_question_about_directions_is_answered_with_directions(visit):
    user = visit()
    odd = "go(r, c + 1) or go(r + 1, c) or go(r - 1, c + 1) or go(r + 1, c + 1)"
    check(user, re.sub(r"go\(r, c \+ 1\) or.*", odd, RIGHT))
    expect(user("#finding")).to_contain_text("which directions")
    user("#ask-maze-order").fill("R,D,UR,DR")
    user("#ask-maze-order-send").click()
    expect(user("#check-result")).to_contain_text("Passed.")


def test_any_program_can_be_checked(visit):
    user = visit(link_to("print(6 * 7)", step=0))
    user("#check-again").click()
    expect(user("#finding")).to_contain_text("Check needs an exercise")
    expect(user("#ask-templates-button")).to_be_hidden()
    user("#ask-maze-solver-button").click()
    expect(user("#ask-templates-button")).to_be_visible()


def test_a_stated_exercise_is_only_described_and_a_failing_call_replays(visit):
    cases = '[[cases]]\ncall = "f(1)"\nexpect = "2"\n[[cases]]\ncall = "f(3)"\nexpect = "6"'
    code = Code(Program("def f(n):\n    return n + 1"), exercise=read_exercise(cases))
    user = visit(query(LESSON_MAZE, source=code, step=0))
    user("#card-button").click()
    expect(user("#examples")).to_contain_text("f(3)")
    expect(user("#card :is(input, select, textarea)")).to_have_count(0)
    user("#check-again").click()
    expect(user("#failure dd")).to_have_text(["f(3)", "6", "4"])
    expect(user("#sentence")).to_have_text("This is the step where the program goes wrong.")
    assert user.link.source.case == 1


def test_the_board_and_the_steps_count_from_1_if_the_exercise_does(visit):
    exercise = read_exercise(
        '[maze]\ninput = "$rows\\n$grid\\n"\nwall = "1"\nfloor = "0"\nfirst = 1\n'
        '[answer]\nkind = "yes-no"\nyes = "True"\nno = "False"'
    )
    source = f"maze = [list(map(int, input())) for _ in range(int(input()))]{SEARCH}print(go(0, 0))"
    maze = Maze.drawn("S.#", "#.E")
    user = visit(query(maze, source=Code(Program(source), exercise=exercise), step=0))
    expect(user("#col-numbers i")).to_have_text(["1", "2", "3"])
    sentences = []
    for step in range(1, 5):
        user.click("Next step")
        user.reaches(step)
        sentences.append(user("#sentence").inner_text())
    assert any("the mouse goes right to (1, 2)" in each for each in sentences)


def test_a_tasks_verdict_comes_with_its_link_and_goes_with_another_answer(visit):
    user = visit("?lesson=all-paths")
    user("#task-answer").fill("12")
    user("#check").click()
    expect(user("#verdict")).to_contain_text("Correct.")
    expect(visit(user.page.url.split("/", 3)[3])("#verdict")).to_contain_text("Correct.")
    user("#task-answer").fill("13")
    expect(user("#verdict")).to_be_empty()


@pytest.mark.parametrize("size", [(1366, 768), (1280, 720)])
def test_the_verdict_the_card_the_board_and_the_editor_are_in_sight_together(visit, size):
    user = visit(size=size)
    check(user, program("wrong/never-goes-up.py"))
    expect(user("#sentence")).to_have_text("This is the step where the program goes wrong.")
    for part in "#finding", "#got", "#fact-maze-wall", "#board", "#play", "#editor":
        expect(user(part)).to_be_in_viewport(ratio=1)
    assert user("#board").bounding_box()["height"] > 180


def test_the_whole_card_fits_the_width_of_a_phone(visit):
    user = visit(link_to(RIGHT, step=0), **PHONE)
    user("#card-button").click()
    for fold in user("#card .fold:not([open]) > summary").element_handles():
        fold.click()
    expect(user("#fact-maze-call")).to_be_visible()
    assert user.page.evaluate("document.documentElement.scrollWidth") == PHONE["size"][0]


def test_a_new_program_starts_on_its_own_maze_without_the_old_verdict(visit):
    user = visit()
    check(user, WRONG)
    expect(user("#sentence")).to_have_text("This is the step where the program goes wrong.")
    user.click("New program")
    for part in "#finding", "#card", "#remark":
        expect(user(part)).to_be_hidden()
    user.page.keyboard.insert_text(RIGHT)
    user("#run-code").click()
    expect(user("#card")).to_be_visible()
    assert user.link.maze == Maze.drawn("S#..", "...#", "##..", "...E")
    expect(user("#finding")).to_have_count(0)


def test_one_answer_of_the_guessed_input_can_be_changed(visit):
    user = open_card(visit, ASKS_A_NAME, "prompts")
    expect(user("#fact-input-send")).to_be_in_viewport()
    *maze, name = user("#fact-input").input_value().splitlines()
    assert (maze[:2], len(maze), name) == (["4", "4"], 6, "1")
    user("#fact-input").fill("\n".join([*maze, "Jerry"]))
    user("#fact-input-send").click()
    expect(user("#given pre")).to_contain_text("Jerry")
    user("#check-again").click()
    expect(user("#check-result")).to_contain_text("Passed.")


def test_words_of_a_function_are_not_kept_for_the_output(visit):
    user = visit()
    check(user, TABLE + SEARCH + 'go(0, 0)\nprint("Cheese for me")\n')
    expect(user("#fact-answer-no")).to_have_value("False")
    user("#ask-source").select_option("")
    expect(user("#fact-answer-no")).to_have_value("")
    expect(user("#fact-answer-yes")).to_have_value("")
    expect(user("#finding")).to_contain_text("could not find your program's answer")
    user("#ask-answer-yes-words").get_by_role("button", name="Cheese").click()
    expect(user("#check-result")).to_contain_text("Not yet.")
    expect(user("#expected")).to_have_text("that there is no path")
    user("#fact-words-button").click()
    user("#fact-answer-yes-words").get_by_role("button", name="Cheese").click()
    expect(user("#fact-answer-yes")).to_have_value("")
    user("#check-code").click()
    expect(user("#check-result")).to_contain_text("Not checked.")


def test_the_controls_of_a_question_are_shown_once_and_can_be_confirmed(visit):
    user = visit()
    search = SEARCH.replace("    maze[r][c] = 2\n", "    maze[r][c] = 2\n    path.append((r, c))\n")
    check(user, f"{TABLE}path = []{search}print(*['went', path] if go(0, 0) else ['stuck'])")
    expect(user("#card [name='answer.kind']")).to_be_hidden()
    expect(user("#fact-words")).to_be_hidden()
    expect(user("#fact-maze-wall")).to_be_visible()
    user.click("Confirm and check")
    expect(user("#check-result")).to_contain_text("Not yet.")
    expect(user("#card [name='answer.kind']")).to_be_visible()


def test_on_a_phone_an_opened_fold_and_the_failing_step_come_into_sight(visit):
    user = visit(**PHONE)
    check(user, WRONG)
    expect(user("#sentence")).to_have_text("This is the step where the program goes wrong.")
    user("#parts summary").click()
    user.page.wait_for_function(
        """() => document.querySelector("#parts li:nth-child(5)").getBoundingClientRect().bottom
            < document.querySelector("#my-code-dialog").getBoundingClientRect().top"""
    )
    user("#to-failure").click()
    expect(user("#my-code-dialog")).to_be_hidden()
    expect(user("#board")).to_be_in_viewport(ratio=0.99)
