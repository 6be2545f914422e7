import ast
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import urlopen

import pytest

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
            "frames?step=0&to=7&stride=1": "backtracks to (1, 5)",
            "static/any/vendor/htmx.min.js": "4.0.1",
            "download/maze.c": "bool visit",
        }.items():
            with urlopen(server.url + target) as response:
                assert expected in response.read().decode()


LAYERS = [
    "lazy",
    "pace",
    "messages",
    "maze",
    "replay",
    "sources",
    "teaching",
    "formats",
    "web",
    "cli",
]


@pytest.mark.parametrize("layer", LAYERS[3:])
def test_imports_point_down(layer):
    below = LAYERS[: LAYERS.index(layer) + 1]
    for file in (HOME / "webapp" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                top, *rest = (getattr(node, "module", None) or node.names[0].name).split(".")
                assert top != "webapp" or not rest or rest[0] in below, file
                assert top != "flask" or layer == "web", file


def test_no_view_knows_a_solver_by_name():
    views = [
        *(HOME / "webapp" / "web" / "views").glob("*.py"),
        *(HOME / "templates").rglob("*.html"),
    ]
    assert [
        file for file in views if re.search("look-first|call-first|unrolled", file.read_text())
    ] == []
