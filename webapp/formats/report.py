"""A trace as data, for other programs."""

import json
from itertools import islice

from webapp.formats.link import Link
from webapp.maze.directions import spell, ways_along
from webapp.replay.replay import Replay

MAX_PATHS = 1000


def trace_json(replay: Replay, link: Link) -> str:
    trace, maze = replay.trace, replay.trace.maze
    path = trace.path
    report = {
        "rows": maze.rows,
        "cols": maze.cols,
        "entrance": maze.entrance,
        "exit": (path[-1] if path else None) if link.setup.border else maze.exit,
        "outcome": trace.outcome,
        "path": path or None,
        "directions": spell(ways_along(path), trace.ways) if path else None,
        "paths_found": len(trace.arrivals),
        "paths": [spell(ways, trace.ways) for ways in islice(replay.paths(), MAX_PATHS)],
        "calls": trace.calls,
        "events": [],
        "complete": trace.complete,
        "link": "/?" + link.query(),
    }
    # As lists, half a million events would take ten times the memory of their text.
    events = ", ".join(f'["{kind}", {row}, {col}]' for kind, row, col in trace.listed())
    return json.dumps(report).replace('"events": []', f'"events": [{events}]', 1) + "\n"


def trace_csv(replay: Replay) -> str:
    nodes, steps = replay.nodes, replay.trace.events[1:]
    rows = (
        f"{number},{kind},{row},{col},{nodes.depth[nodes.running(steps[number - 1])]}\r\n"
        for number, (kind, row, col) in enumerate(replay.trace.listed(), start=1)
    )
    return "step,event,row,col,depth\r\n" + "".join(rows)
