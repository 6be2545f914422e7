"""What each release answered, kept in data/released*.json. People have stored these links.

Never change those files. A new release may add keys to `--json`, and may not change one.
"""

import csv
import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.support.pages import words
from webapp.cli import main
from webapp.formats.link import Link

DATA = Path(__file__).parent / "data"
FIRST, SECOND = (json.loads((DATA / f"released{n}.json").read_text()) for n in ("", "-2"))


def found(html, patterns):
    return {key: list(map(unescape, re.findall(each, html))) for key, each in patterns.items()}


def shown(client, link):
    html = words(client.get("/?" + link))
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
    return found(html, patterns)


def meaning(page):
    """The page may spell its link in another way."""
    return page | {"link": Link.parse(dict(parse_qsl(page["link"][0])))}


def marked(client, link):
    patterns = {"name": "<bdi>(.*?)</bdi>", "marks": r"<b>(?:\d+\.|Task) ([✓✗])</b>"}
    sheet = client.post("/results", data={"text": link, "csv": "1"}).text
    row = list(csv.reader(sheet.splitlines()))[1]
    return found(client.get(link).text, patterns) | {"row": row}


def answer(text, options, folder, capsys):
    (folder / "maze.txt").write_text(text)
    assert main(["solve", str(folder / "maze.txt"), "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_released_link_shows_the_same_step(client):
    for link, expected in (FIRST["links"] | SECOND["links"]).items():
        assert (link, meaning(shown(client, link))) == (link, meaning(expected))


def test_a_result_that_was_handed_in_is_marked_the_same(client):
    for link, expected in SECOND["results"].items():
        assert (link, marked(client, link)) == (link, expected)


@pytest.mark.parametrize("case", FIRST["solve"], ids=lambda case: " ".join(case["options"]))
def test_solve_gives_the_same_json(case, tmp_path, capsys):
    report = answer(case["maze"], case["options"], tmp_path, capsys)
    assert {key: report[key] for key in case["json"]} == case["json"]


@pytest.mark.parametrize("name", SECOND["check"])
def test_check_gives_the_same_json(name, capsys):
    main(["check", str(DATA / "programs" / name), "--json"])
    report, expected = json.loads(capsys.readouterr().out), SECOND["check"][name]
    assert {key: report[key] for key in expected} == expected
