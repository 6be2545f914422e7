"""A verdict as a row of `backtrack check`."""

from webapp.formats.link import verdict_link
from webapp.formats.link_parts import Code
from webapp.formats.text import saved_text
from webapp.teaching.judging.judge import Verdict

KEYS = "file", "verdict", "fault", "message", "maze", "line", "mazes_tried", "link", "source"
Report = dict[str, object]


def unchecked(file: str, cause: object) -> Report:
    known = {"file": file, "verdict": "unknown", "message": str(cause), "mazes_tried": 0}
    return dict.fromkeys(KEYS) | known


def report_of(file: str, main: str, code: Code, verdict: Verdict) -> Report:
    """`main` is the name of the file that starts the program, which a link need not hold."""
    source, line = code.program.place(verdict.line or 0)
    return {
        "file": file,
        "verdict": verdict.verdict,
        "fault": verdict.fault,
        "message": str(verdict.message).strip(),
        "maze": saved_text(verdict.maze) if verdict.maze and verdict.fault else None,
        "line": line or None,
        "mazes_tried": verdict.mazes_tried,
        "link": "/?" + verdict_link(code, verdict).query(),
        "source": (main if source == code.program.main else source.name) if line else None,
    }
