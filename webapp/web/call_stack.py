"""The call stack's pane. Each row is a part of its own, so a frame holds only those that change."""

from functools import lru_cache
from gettext import NullTranslations

from markupsafe import escape

from webapp.core.messages import Message
from webapp.core.rules import Rule
from webapp.core.stack import Call, describe, top_calls
from webapp.core.timeline import Snapshot, Timeline
from webapp.web.language import catalog
from webapp.web.macros import macros

ROWS = 9


class CallStack:
    def __init__(self) -> None:
        self._catalog, self._macros = catalog(), macros("call.jinja")
        self._below = escape(Message("Calls waiting below these:").render(self._catalog))
        self._waiting: dict[int, str] = {}

    def at(self, timeline: Timeline, now: Snapshot) -> dict[str, str]:
        """`row` and a depth for each call in sight, from the top down; and what is `below`."""
        calls, trace = top_calls(timeline, now, ROWS), timeline.trace
        if not calls:
            return {"below": macros("stack.html").empty()}
        parts, running = {}, timeline.replay.calls.running(now.event)
        for call, child in zip(calls, [0, *calls], strict=False):
            # A call that waits on the same child looks the same, however many steps go by.
            row = self._waiting.get(child) if call < running else None
            if row is None:
                row = self._row(describe(timeline, now, call), trace.rule)
                if call < running:
                    self._waiting[child] = row
            parts[f"row{trace.depths[call]}"] = row
        hidden = trace.depths[calls[-1]] - 1
        parts["below"] = self._macros.below(self._below, hidden) if hidden else ""
        return parts

    def _row(self, call: Call, rule: Rule) -> str:
        html: str = self._macros.row(call, _progress(call.tries, call.state, rule, self._catalog))
        return html


@lru_cache(maxsize=2048)
def _progress(
    tries: tuple[tuple[str, str], ...], state: str, rule: Rule, language: NullTranslations
) -> str:
    """The part of a row that has words. `language` is here as part of the cache's key."""
    return str(macros("stack.html").progress(tries, state, rule))
