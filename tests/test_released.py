"""What release 1 answered, kept in data/released.json. People have stored these links.

Never change that file. A new release may add keys to `--json`, and may not change one.
"""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from webapp.cli import main

RELEASED = json.loads((Path(__file__).parent / "data" / "released.json").read_text())


def shown(client, link):
    html = client.get("/?" + link).text
    patterns = {
        "link": r'data-link="(.*?)"',
        "last": r'data-last="(\d+)"',
        "mouse": r'data-mouse="(.*?)"',
        "sentence": r'id="sentence".*?>(.*?)</p>',
        "counters": r'<b id="(?:visits|backtracks|depth)">(.*?)</b>',
        "stack": r"<code>(visit\(\d+, \d+\))</code>",
        "tries": r'role="img" title="(.*?)"',
        "question": r"(Question \d+ of \d+|Your score: \d+ of \d+)",
    }
    return {key: list(map(unescape, re.findall(each, html))) for key, each in patterns.items()}


def answer(text, options, folder, capsys):
    (folder / "maze.txt").write_text(text)
    assert main(["solve", str(folder / "maze.txt"), "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_released_link_shows_the_same_step(client):
    for link, expected in RELEASED["links"].items():
        assert (link, shown(client, link)) == (link, expected)


@pytest.mark.parametrize("case", RELEASED["solve"], ids=lambda case: " ".join(case["options"]))
def test_solve_gives_the_same_json(case, tmp_path, capsys):
    report = answer(case["maze"], case["options"], tmp_path, capsys)
    assert {key: report[key] for key in case["json"]} == case["json"]
