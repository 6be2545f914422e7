"""What the runner for C, C++ and Java reports of a run, and of a program's text."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.running.compiled.drivers import Reply
from webapp.running.compiled.events import Run
from webapp.running.compiled.hooking import Hooks
from webapp.running.endings import Cause
from webapp.running.events import Ended, Probed, Seen
from webapp.running.jobs import Job, Mode, Place, Table, Watch
from webapp.running.outcome import outcome_of
from webapp.running.program import File, Program
from webapp.running.runners import allow_compilers, runner_for
from webapp.running.survey import Parameter

pytestmark = pytest.mark.slow
allow_compilers()

C = r"""#include <stdio.h>
int own[3][3] = {{0, 1, 0}, {0, 0, 0}, {1, 1, 0}};
char made[3][3];
int total;
int go(int r, int c) {
    int here = own[r][c] + (made[r][c] == '#');
    total += here;
    if (r == 2 && c == 2) return here;
    return go(r + (r < 2), c + 1) + 10;
}
void drain(void) {
    int rs[] = {0, 1}, cs[] = {0, 2}, head = 0;
    while (head < 2) {
        int r = rs[head], c = cs[head++];
    }
}
int main() {
    int n = 0;
    for (int k = 0; k < 9; k++) made[k / 3][k % 3] = '.';
    scanf("%d", &n);
    printf("%d", go(0, 0));
    go(1, 1);
    drain();
    fprintf(stderr, "oh");
    return 0;
}"""
JAVA = r"""class A {
static int[][] own = {{0, 1, 0}, {0, 0, 0}, {1, 1, 0}};
static char[][] made = new char[3][3];
static int total;
static int go(int r, int c) {
    int here = own[r][c] + (made[r][c] == '#' ? 1 : 0);
    total += here;
    if (r == 2 && c == 2) return here;
    return go(r + (r < 2 ? 1 : 0), c + 1) + 10;
}
static void drain() {
    int[] rs = {0, 1}, cs = {0, 2}; int head = 0;
    while (head < 2) {
        int r = rs[head], c = cs[head++];
    }
}
public static void main(String[] none) {
    for (int k = 0; k < 9; k++) made[k / 3][k % 3] = '.';
    new java.util.Scanner(System.in).hasNextInt();
    System.out.print(go(0, 0));
    go(1, 1);
    drain();
    System.err.print("oh");
} }"""
SOURCES = {"c": C, "cpp": C, "java": JAVA}


@pytest.fixture(scope="module", params=SOURCES)
def program(request):
    return Program(SOURCES[request.param], language=request.param)


@pytest.fixture(scope="module")
def runner(program):
    with runner_for(program) as runner:
        yield runner


@pytest.fixture
def go(program):
    return Place("A.go" if program.language == "java" else "go")


def test_every_search_of_the_watched_function_is_reported(runner, go):
    outcome = outcome_of(runner, Job(watch=Watch(go, "r", "c")))
    moves = [search.moves for search in outcome.searches if search.has_returned]
    assert moves == [[((0, 0), -1), ((1, 1), 0), ((2, 2), 1)], [((1, 1), -1), ((2, 2), 0)]]
    assert (outcome.output, outcome.errors, outcome.ending) == ("20", "oh", None)
    assert outcome.recursive == {go.function} and len(outcome.entered) == 3
    assert not outcome.results and not outcome.variables


def test_a_watched_loop_returns_when_its_function_ends(runner, go):
    loop = Place(go.function.replace("go", "drain"), True)
    [search] = outcome_of(runner, Job(watch=Watch(loop, "r", "c"))).searches
    assert [move.at for move in search.moves] == [(0, 0), (1, 2)]
    assert search.is_loop and search.has_returned


def test_a_run_stops_after_its_steps(runner, go):
    outcome = outcome_of(runner, Job(watch=Watch(go, "r", "c"), max_steps=2))
    assert outcome.cause is Cause.STEPS and len(outcome.searches[0].moves) == 2


def test_results_and_variables_are_reported_whatever_their_names(runner, go):
    table = Table("own", (("3", "0", "0"), ("0", "4", "0"), ("0", "0", "5")))
    outcome = outcome_of(runner, Job(table=table, values=True))
    assert outcome.results[go.function] == "25"
    assert (outcome.variables["here"], outcome.variables["total"]) == ("3", "21")


def test_a_computed_table_is_overwritten_with_symbols_that_it_never_held(runner, go):
    table = Table("made", (tuple("..."), tuple("..."), tuple("..#")), go)
    assert outcome_of(runner, Job(table=table)).output == "21"


def test_a_table_that_cannot_be_put_in_ends_the_run(runner, go):
    for table in Table("other", (("1",),)), Table("made", (("1",),), go):
        assert outcome_of(runner, Job(table=table)).cause is Cause.NO_TABLE


def test_reading_past_the_end_of_the_input_is_noted(runner):
    notes = [outcome_of(runner, Job(stdin=s)).has_note("input-ended") for s in ("", "1", "1\n")]
    assert notes == [True, False, False]


def test_a_probe_has_the_integers_of_each_call_and_the_tables_in_sight(runner, go):
    events = [each for each in runner.run(Job(Mode.PROBE)) if each[0] == go]
    probes = [(each.parent, each.integers["r"]) for each in events if type(each) is Probed]
    assert probes == [(-1, 0), (0, 1), (1, 2), (-1, 1), (3, 2)]
    assert Seen(go, "own", table=(tuple("010"), tuple("000"), tuple("110"))) in events


def test_a_survey_describes_the_functions_and_the_tables(runner, go):
    survey = runner.survey()
    search, drain, _ = survey.functions
    assert (search.name, search.line, search.lines, search.loop_line) == (go.function, 5, 6, 0)
    assert search.parameters == (Parameter("r", "int r"), Parameter("c", "int c"))
    assert search.is_called and search.calls_itself and not drain.calls_itself
    assert (drain.loop_line, drain.parameters) == (13, ())
    assert [(each.name, each.line) for each in survey.literals] == [("own", 2)]


def test_comments_do_not_change_a_survey(program, runner):
    comment = "/* static extern go(1); fopen argv[1] 'x' r == 3 && c == 4 while */"
    source = re.sub(r"(?<=[;,{(])(?!')", comment, program.source)
    with runner_for(program._replace(source=source)) as commented:
        assert commented.survey() == runner.survey()


def test_tables_of_one_name_are_numbered():
    source = "void f() { int a[2][2] = {{1, 2}, {3, 4}}; }\nint a[2][2] = {{5, 6}, {7, 8}};"
    source += '\n#include <stdio.h>\nint main() { printf("%d", a[0][0]); }'
    with runner_for(Program(source, language="c")) as runner:
        assert [each.name for each in runner.survey().literals] == ["a", "a#2"]
        jobs = (Job(table=Table(name, (("9", "9"),) * 2)) for name in ("a", "a#2"))
        assert [outcome_of(runner, job).output for job in jobs] == ["5", "9"]


def test_a_jobs_files_are_laid_over_the_programs_own():
    source = """#include <stdio.h>
    int main() { for (char *n = "abc"; *n; n++) putchar(getc(fopen((char[]){*n, 0}, "r"))); }"""
    with runner_for(
        Program(source, language="c", files=(File("a", "1"), File("b", "2")))
    ) as runner:
        assert outcome_of(runner, Job(files={"b": "3"}, missing_file="4")).output == "134"


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_homework_from_visual_studio_compiles_and_reads_its_input(language):
    source = r"""#include "stdafx.h"
    #include "pch.h"
    void main() {
        char word[9], copy[20], letter; int n; FILE *file;
        scanf_s("%s %*d %c %d", word, 9, &letter, 1, &n);
        errno_t failed = fopen_s(&file, "none", "r");
        strcpy_s(copy, 20, word); sprintf_s(word, 9, "%d", n + 1);
        printf_s("%s %c %s %d", copy, letter, word, failed != 0);
        return;
    }"""
    with runner_for(Program(source, language=language)) as runner:
        assert outcome_of(runner, Job(stdin="abc 1 x 41\n")).output == "abc x 42 1"
        assert not runner.survey().notes


_KINDS = "call take arg var return set data out wrote outside end thrown index begin answer eof"
_FIELDS = st.sampled_from(["", "-1", "0", "7", "signal", "no-table", "{a=[1", "9" * 30, "é"])
_LINES = st.tuples(st.sampled_from(_KINDS.split()), st.lists(_FIELDS, max_size=5))


@given(st.lists(_LINES), st.sampled_from([Mode.RUN, Mode.PROBE, Mode.RECORD]))
@settings(derandomize=True, deadline=None)
def test_forged_lines_give_events_and_never_an_error(lines, mode):
    forged = "\n".join("\t".join([kind, *fields]) for kind, fields in lines).encode()
    job = replace(Job(mode), watch=Watch(Place("?"), "0", "7"))
    events = list(Run(Hooks(), job, Reply(forged, b"printed")).events())
    assert [each for each in events if type(each) is Ended] == events[-1:]
