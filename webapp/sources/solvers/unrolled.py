from webapp.messages import Message
from webapp.replay.trace import OWN_STACK
from webapp.sources.mouse import Mouse, Solver


def solve(mouse: Mouse, entrance: int) -> bool:
    mouse.enter_and_mark(entrance)
    stack, ways = [(entrance, 0)], len(mouse.order)
    while stack:
        cell, tried = stack.pop()
        if not tried and mouse.is_at_exit(cell):
            if mouse.stops_at_exit:
                return True
            tried = ways
        while tried < ways and not mouse.sees_open(cell + mouse.order[tried]):
            tried += 1
        if tried == ways:
            mouse.give_up(cell)
        else:
            ahead = cell + mouse.order[tried]
            mouse.enter_and_mark(ahead)
            stack += (cell, tried + 1), (ahead, 0)
    return False


SOLVER = Solver(
    "unrolled",
    Message("Backtracking in a loop"),
    Message("No recursion: a loop keeps its own stack of cells, each with its next direction."),
    rank=3,
    run=solve,
    memory=OWN_STACK,
)
