from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.mazes import query, room
from webapp.maze import edits

MAZE = room(12)
CELLS = [(row, col) for row in range(1, 11) for col in range(12)]
SAFARI = """for (const name of ["pushState", "replaceState"]) {
  const real = history[name].bind(history);
  history[name] = (...given) => {
    const now = Date.now();
    window.writes = [...(window.writes ?? []), now].filter((time) => now - time < 30000);
    if (writes.length > 100) throw new DOMException("Too many", "SecurityError");
    real(...given);
  };
}"""


def walls(user):
    user.settle()
    return user.sees().count("#")


def test_undo_after_back_goes_further_back_and_loses_nothing(visit):
    user = visit()
    user.click("Clear")
    for col in 2, 3, 4:
        user.settle()
        user.drag((3, col))
    assert walls(user) == 3
    user.page.go_back()
    user.page.go_back()
    user.click("Undo")
    assert walls(user) == 0
    user.page.go_forward()
    user.click("Redo", "Redo")
    assert walls(user) == 3


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_draw_undo_redo_back_and_forward_moves_through_one_history(visit, seed):
    user, random, mazes, at = visit(query(MAZE)), Random(seed), [MAZE], 0
    for cell in CELLS[:30]:
        act = random.choice(["draw", "draw", "Undo", "Redo", "back", "forward"])
        if act == "draw":
            user.drag(cell)
            mazes[at + 1 :] = [edits.paint(mazes[at], [cell], wall=True)]
            at += 1
        elif act in ("Undo", "Redo"):
            user.button(act).click(force=True)
            at = min(max(at + (1 if act == "Redo" else -1), 0), len(mazes) - 1)
        elif act == "back" and at > 0:
            user.page.go_back()
            at -= 1
        elif act == "forward" and at + 1 < len(mazes):
            user.page.go_forward()
            at += 1
        assert (act, user.link.maze, walls(user)) == (act, mazes[at], sum(mazes[at].walls))


def test_a_flood_of_edits_stays_within_safaris_limit_and_each_can_be_undone(visit):
    user = visit(query(MAZE))
    user.page.evaluate(f"() => {{ {SAFARI} }}")
    user.page.evaluate(
        """async (cells) => {
          const main = document.querySelector("script[src$='main.js']").src;
          const { edit } = await import(new URL("link/view.js", main));
          for (const cell of cells) await edit(`wall ${cell}`);
        }""",
        CELLS,
    )
    user.press(*["Control+z"] * 110)
    assert walls(user) == 10
    user.press(*["Control+y"] * 110)
    assert walls(user) == 120
    user.page.wait_for_url("**" + query(edits.paint(MAZE, CELLS, wall=True)))


def test_a_server_that_does_not_answer_is_reported_within_three_seconds(visit):
    user = visit()
    user.page.clock.install()
    user.page.clock.pause_at(user.page.evaluate("Date.now() / 1000 + 5"))
    user.page.route("**/edit?*", lambda route: None)
    user.drag((1, 2))
    expect(user("#offline")).to_be_hidden()
    user.page.clock.run_for(2900)
    expect(user("#offline")).to_be_visible()


def test_the_speed_outlasts_a_reload(visit):
    user = visit()
    user.choose("#speed", "30")
    user.page.reload()
    expect(user("#speed")).to_have_value("30")
