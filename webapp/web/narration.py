"""The one sentence that says what a step does."""

from webapp.core.maze import DIRECTION_NAMES
from webapp.core.messages import Message, count_cells, count_paths
from webapp.core.timeline import Look, Snapshot, Timeline


def narrate(timeline: Timeline, now: Snapshot) -> Message:
    trace = timeline.trace
    if now.step == timeline.last and not trace.complete:
        return Message("The recording stops here, after %(moves)s moves.", moves=now.event)
    if now.look:
        return _look(now.look)
    match now.action:
        case "start":
            return Message("The mouse waits at the entrance, %(cell)s.", cell=now.cell)
        case "visit":
            return _visit(timeline, now)
        case "test" if now.cell == trace.maze.exit:
            return Message("%(cell)s is the exit: this is the base case.", cell=now.cell)
        case "test":
            return Message("%(cell)s is not the exit, so the search goes on.", cell=now.cell)
        case "backtrack":
            return _backtrack(timeline, now)
        case "return" if now.depth:
            return Message("visit%(cell)s returns true, so %(cell)s is on the path.", cell=now.cell)
        case "return":
            return Message(
                "The first call returns true: the mouse has found a path of %(cells)s.",
                cells=count_cells(len(trace.path_cells)),
            )
    return Message(
        "Stack overflow: %(depth)s calls are waiting, and there is no room for visit%(cell)s.",
        depth=now.depth,
        cell=now.cell,
    )


def _look(look: Look) -> Message:
    values = {"way": DIRECTION_NAMES[look.direction], "cell": look.cell}
    match look.reason:
        case "outside":
            return Message("The mouse looks %(way)s: that is outside the maze.", **values)
        case "wall":
            return Message("The mouse looks %(way)s: %(cell)s is a wall.", **values)
        case "marked":
            return Message("The mouse looks %(way)s: %(cell)s is already marked.", **values)
    return Message("The mouse looks %(way)s: %(cell)s is open, so it calls visit.", **values)


def _visit(timeline: Timeline, now: Snapshot) -> Message:
    trace = timeline.trace
    values = {"way": DIRECTION_NAMES[now.facing], "cell": now.cell}
    if now.cell == trace.maze.exit and now.depth == 1:
        return Message("The first call, visit%(cell)s, is already at the exit.", **values)
    if now.cell == trace.maze.exit:
        return Message("The mouse goes %(way)s to %(cell)s and reaches the exit.", **values)
    if now.depth == 1:
        return Message("The first call, visit%(cell)s, starts at the entrance.", **values)
    if trace.rule.marks:
        return Message("The mouse goes %(way)s to %(cell)s and marks it.", **values)
    return Message("The mouse goes %(way)s to %(cell)s and leaves no mark.", **values)


def _backtrack(timeline: Timeline, now: Snapshot) -> Message:
    trace = timeline.trace
    values = {"cell": now.cell, "back": now.mouse}
    if now.depth == 0 and trace.arrivals:
        paths = count_paths(len(trace.arrivals))
        return Message("Every way has been tried: the mouse found %(paths)s.", paths=paths)
    if now.depth == 0:
        return Message("Every way from the entrance has failed: there is no path to the exit.")
    if now.cell == trace.maze.exit:
        return Message("The path is counted, and the mouse backtracks to %(back)s.", **values)
    if trace.rule.unmarks:
        return Message(
            "No way is left from %(cell)s: the mouse unmarks it and backtracks to %(back)s.",
            **values,
        )
    return Message(
        "No way is left from %(cell)s: the mouse leaves it marked and backtracks to %(back)s.",
        **values,
    )
