"""Questions about the solver's state: what waits, what is marked, and where it is in its code."""

from itertools import islice

from webapp.maze.directions import Cell
from webapp.messages import Message
from webapp.replay.board import MARKED
from webapp.replay.nodes import Frontier
from webapp.replay.timeline import Snapshot, Timeline
from webapp.replay.trace import CALLS
from webapp.teaching.questions import question as wrong
from webapp.teaching.questions.question import Option, Question, as_is, listed, shuffled

_RECENT = 5


def waiting(timeline: Timeline, step: int) -> Question | None:
    trace, nodes, now = timeline.trace, timeline.replay.nodes, timeline.at(step)
    newest_first = _newest_cells(timeline, now, 7)
    if isinstance(nodes, Frontier) and trace.frontier:
        cells = [trace.cell(nodes.born[node]) for node in islice(nodes.waiting(now.at), 7)]
        if not 1 < len(cells) < 7:
            return None
        taken = Message("A cell leaves when it is taken, and %(cell)s has been.", cell=now.mouse)
        others = [
            Option(
                listed(cells[::-1]),
                Message("Those are the right cells, the wrong way round."),
                trace.frontier.principle,
            ),
            Option(listed([now.mouse, *cells]), taken, wrong.NOTHING_LEAVES),
            Option(
                listed(cells[:1]),
                Message("Every open neighbour is added, and waits until it is taken."),
            ),
        ]
        explanation = Message(
            "These cells have been added, and not yet taken: %(cells)s.", cells=listed(cells)
        )
    else:
        if now.action != "visit" or now.depth < 2 or (trace.backtracks and not now.backtracks):
            return None
        cells = [trace.cell(nodes.born[node]) for node in islice(nodes.ancestry(now.running), 7)]
        recursive = trace.memory == CALLS
        others = [
            Option(
                listed(newest_first),
                Message("Some of those have been given up, and so have left the stack."),
                wrong.NOTHING_LEAVES,
            ),
            Option(
                listed(cells[:1] * len(cells)),
                Message("Each one that waits still has its own cell."),
                wrong.SHARED_ARGUMENTS if recursive else None,
            ),
            Option(
                listed(cells[:1]),
                Message("Every cell on the way from the entrance is still waiting."),
            ),
            Option(
                listed(cells[1:]), Message("The cell where the mouse is now is on the stack too.")
            ),
        ]
        explanation = Message(
            "The stack is the current path, from the mouse back to the entrance: %(cells)s.",
            cells=listed(cells),
        )
    if trace.frontier:
        prompt = trace.frontier.question
    else:
        prompt = Message("What is on the stack now, from the top down?")
    hides = "stack marks" if trace.frontier else "stack"
    return Question(
        "stack",
        step,
        prompt,
        shuffled(trace, step, Option(listed(cells)), others),
        explanation,
        step,
        hides,
    )


def marked(timeline: Timeline, step: int) -> Question | None:
    trace, nodes, now = timeline.trace, timeline.replay.nodes, timeline.at(step)
    instructive = now.action == (
        "add" if trace.frontier else "backtrack" if trace.backtracks else "visit"
    )
    cells = sorted(set(_newest_cells(timeline, now, _RECENT)))
    if not instructive or len(cells) < 3 or not now.running:
        return None
    board = timeline.replay.marks.at(now.through)
    right = [cell for cell in cells if board[trace.maze.spot(cell)] & MARKED]
    path = {trace.cell(nodes.born[node]) for node in nodes.ancestry(now.running)}
    if trace.frontier:
        explanation = Message("A cell is marked as soon as it is added, and stays so.")
    elif not trace.has_marks:
        explanation = Message("This rule marks nothing.")
    elif len(right) < len(cells):
        explanation = Message(
            "A cell is marked when it is entered, and this rule unmarks it when it is given up."
        )
    else:
        explanation = Message(
            "A cell is marked when it is entered, and none of these has been unmarked."
        )
    others = [
        Option(listed(cells), Message("Having been visited is not the same as being marked.")),
        Option(
            listed([c for c in cells if c in path]),
            Message("Marks are not only on the path to the mouse."),
        ),
        Option(
            listed([c for c in cells if c == now.mouse]),
            Message("A cell does not lose its mark when the mouse moves on."),
        ),
        Option(
            listed([]),
            Message("One backtrack does not clear every mark.") if now.backtracks else explanation,
        ),
    ]
    prompt = Message("Which of these cells are marked now: %(cells)s?", cells=listed(cells))
    return Question(
        "marked",
        step,
        prompt,
        shuffled(trace, step, Option(listed(right)), others),
        explanation,
        step,
        "marks",
    )


def next_line(timeline: Timeline, step: int) -> Question | None:
    trace, now = timeline.trace, timeline.at(step)
    following = Timeline(timeline.replay, by_line=True).at(now.at + 1)
    if trace.memory != CALLS:
        if (
            now.action not in ("add", "backtrack")
            or following.action not in ("look", "take")
            or now.event < 2
        ):
            return None
        tag, once = following.action, Message("That line runs only once, before the loop.")
        others = [
            _line("first", once),
            _line("fail", Message("That line runs only when nothing is left waiting.")),
            _line("take", Message("Some directions of this cell have not been tried yet."))
            if trace.frontier
            else None,
            _line("look", Message("Every direction of this cell has been tried.")),
        ]
        explanation = Message(
            "The loop goes on with the next direction, or with the next cell if none is left."
        )
    else:
        if now.action != "backtrack" or not now.way:
            return None
        tag = "backtrack" if following.action == "backtrack" else following.way or ""
        others = [
            _line(
                "test",
                Message("The caller passed that line before it made the call."),
                wrong.CALLER_RESTARTS,
            ),
            _line(
                "backtrack",
                Message("The caller has directions left to try."),
                wrong.RETURN_ENDS_ALL,
            ),
            _line(
                now.way, Message("That line made the call that has just returned: it is finished.")
            ),
            _line(
                trace.ways[-1],
                Message("The directions are tried in their order, and none is skipped."),
            ),
        ]
        explanation = Message("The caller goes on with the line after the one that made the call.")
    prompt = Message("Which of these lines runs next?")
    options = shuffled(trace, step, _line(tag), others)
    return Question("line", step, prompt, options, explanation, step + 1)


def _line(tag: str, reason: Message | None = None, misconception: Message | None = None) -> Option:
    return Option(as_is(""), reason, misconception, tag)


def _newest_cells(timeline: Timeline, now: Snapshot, count: int) -> list[Cell]:
    nodes = timeline.replay.nodes
    newest = nodes.newest(now.at)
    return [timeline.trace.cell(nodes.born[n]) for n in range(newest, max(newest - count, 0), -1)]
