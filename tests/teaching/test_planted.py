import pytest

from tests.support.mazes import query
from tests.support.programs import understand
from webapp.formats.link_parts import FindingFault
from webapp.sources.programs.program import Program
from webapp.teaching.judging.judge import check_program
from webapp.teaching.planted import PLANTED, RIGHT


def test_the_solver_without_a_mistake_passes():
    assert understand(RIGHT).follows
    assert check_program(Program(RIGHT), "RDLU").verdict == "pass"


@pytest.mark.parametrize("name", PLANTED)
def test_each_mistake_is_one_line_that_is_harmless_at_first_and_can_be_exposed(client, name):
    planted = PLANTED[name]
    pairs = zip(RIGHT.split("\n"), planted.program.source.split("\n"), strict=True)
    assert [n for n, (one, other) in enumerate(pairs, start=1) if one != other] == [planted.line]

    def page(maze):
        return client.get("/" + query(maze, doing=FindingFault(planted, str(planted.line)))).text

    assert "it does no harm" in page(planted.maze) and "Correct." not in page(planted.maze)
    verdict = check_program(planted.program, "RDLU")
    assert verdict.verdict == "fail"
    assert "Correct." in page(verdict.maze)
