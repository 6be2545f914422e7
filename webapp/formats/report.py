"""A trace as data, for other programs."""

import json

from webapp.core.trace import Trace
from webapp.formats.link import Link


def trace_json(trace: Trace) -> str:
    maze = trace.maze
    report = {
        "rows": maze.rows,
        "cols": maze.cols,
        "entrance": maze.entrance,
        "exit": maze.exit,
        "outcome": trace.outcome,
        "path": trace.path or None,
        "paths_found": len(trace.arrivals),
        "events": list(trace.events()),
        "complete": trace.complete,
        "link": "/?" + Link(maze, trace.rule, trace.order).query(),
    }
    return json.dumps(report) + "\n"


def trace_csv(trace: Trace) -> str:
    rows = (
        f"{step},{kind},{row},{col},{trace.depths[step]}\r\n"
        for step, (kind, row, col) in enumerate(trace.events(), start=1)
    )
    return "step,event,row,col,depth\r\n" + "".join(rows)
