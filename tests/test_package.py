import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement

from run import without_the_sandbox
from tests.support.server import Server

HOME = Path(__file__).parents[1]
SOURCES = "pyproject.toml", "README.md", ".gitignore", "webapp", "templates", "static"


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_does_the_main_job(source, tmp_path, app):
    copy = tmp_path / "source"
    copy.mkdir()
    for name in SOURCES:
        (shutil.copytree if (HOME / name).is_dir() else shutil.copy)(HOME / name, copy / name)
    if source == "git":
        identity = "-c", "user.name=Test", "-c", "user.email=test@example.com"
        for arguments in ["init"], ["add", "."], [*identity, "commit", "-m", "Test"]:
            run("git", *arguments, cwd=copy)
        target = f"git+{copy.as_uri()}"
    else:
        run(sys.executable, "-m", "build", "--outdir", tmp_path, copy)
        [target] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    scripts = tmp_path / "venv" / Path(sysconfig.get_path("scripts")).name
    run(scripts / "python", "-m", "pip", "install", target)
    shutil.rmtree(copy)

    assert "◇ ◇ ◇" in run(scripts / "backtrack", "solve", "-", input="S.E", cwd=tmp_path)
    homework = HOME / "tests" / "data" / "programs" / "right" / "queue.py"
    assert '"pass"' in run(scripts / "backtrack", "check", homework, "--json", cwd=tmp_path)
    with Server(command=[scripts / "backtrack"], cwd=tmp_path) as server:
        for target, expected in {
            "lessons": f'data-build="{app.extensions["build"]}"',
            "?step=30": "a path of 9 cells",
            "?lesson=dead-end&step=6&lang=zh_TW": "死路",
            "frames?step=0&to=7&stride=1": "unmarks it and backtracks to",
            "static/any/vendor/htmx.min.js": "4.0.1",
            "download/maze.c": "bool visit",
        }.items():
            with urlopen(server.url + target) as response:
                assert expected in response.read().decode()


LAYERS = [
    "messages",
    "maze",
    "replay",
    "running",
    "sources",
    "checking",
    "suggesting",
    "teaching",
    "formats",
    "programs",
    "pool",
    "jobs",
    "grading",
    "web",
    "cli",
]


def imports_in(source):
    """Each name in full, so that `from webapp import web` is webapp.web."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (module + alias.name for alias in node.names)


def files_of(layer):
    return [*(HOME / "webapp" / layer).rglob("*.py"), *(HOME / "webapp").glob(f"{layer}.py")]


def test_an_import_is_seen_however_it_is_written():
    source = "from webapp import web, maze\nimport os, webapp.cli"
    assert list(imports_in(source)) == ["webapp.web", "webapp.maze", "os", "webapp.cli"]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    below = LAYERS[: LAYERS.index(layer) + 1] + ["create_app"] * (layer == "cli")
    assert files_of(layer)
    for file in files_of(layer):
        for top, *rest in (name.split(".") for name in imports_in(file.read_text())):
            assert top != "webapp" or rest[0] in below, file
            assert top != "flask" or layer == "web", file


@pytest.mark.parametrize(
    ("layer", "forbidden"),
    [
        ("running", ("webapp.maze", "webapp.replay")),
        (
            "suggesting",
            ("webapp.checking.check.", "webapp.checking.verdict", "webapp.checking.examiner"),
        ),
    ],
)
def test_running_knows_no_maze_and_suggesting_gives_no_verdict(layer, forbidden):
    names = [name + "." for file in files_of(layer) for name in imports_in(file.read_text())]
    assert [name for name in names if name.startswith(forbidden)] == []


def test_checking_never_reads_a_students_code():
    """So that no name or comment can change a verdict. It knows a program by its runs."""
    reading = {"source", "sources", "main", "literals", "parameters"}
    trees = [ast.parse(file.read_text()) for file in files_of("checking")]
    used = {node.attr for tree in trees for node in ast.walk(tree) if type(node) is ast.Attribute}
    assert used & reading == set()


def test_the_events_of_a_run_are_interpreted_in_one_place():
    """Beside the runners, which make them: into an outcome, or into a trace."""
    readers = {
        file.name
        for layer in LAYERS
        for file in files_of(layer)
        if not {"python", "compiled"} & set(file.relative_to(HOME).parts)
        and "webapp.running.events.Returned" in imports_in(file.read_text())
    }
    assert readers == {"outcome.py", "program_trace.py"}


def test_only_the_table_of_runners_knows_a_language():
    knowing = {
        file.name
        for layer in LAYERS
        for file in files_of(layer)
        if "python" not in file.relative_to(HOME).parts
        and any(name.startswith("webapp.running.python") for name in imports_in(file.read_text()))
    }
    assert knowing == {"runners.py"}


def test_no_view_knows_a_solver_by_name():
    views = [
        *(HOME / "webapp" / "web" / "views").glob("*.py"),
        *(HOME / "templates").rglob("*.html"),
    ]
    assert [
        file
        for file in views
        if re.search("look-first|call-first|unrolled|a-star", file.read_text())
    ] == []


@pytest.mark.parametrize(
    ("machine", "left_out"),
    [
        *((name, set()) for name in ("x86_64", "AMD64", "aarch64", "arm64")),
        *((name, {"componentize-py", "wasmtime"}) for name in ("x86", "arm", "armv7l", "")),
        ("ARM64", {"componentize-py", "wasmtime", "granian"}),
    ],
)
def test_no_package_is_demanded_where_it_has_no_wheel(machine, left_out):
    listed = tomllib.loads((HOME / "pyproject.toml").read_text())["project"]["dependencies"]
    marked = [each for each in map(Requirement, listed) if each.marker]
    assert {
        r.name for r in marked if not r.marker.evaluate({"platform_machine": machine})
    } == left_out
    assert set(listed) - set(without_the_sandbox(".")) == {listed[0]}
