from webapp.messages import Message
from webapp.replay.trace import OWN_STACK
from webapp.sources.mouse import Mouse, Solver


def unrolled(mouse: Mouse) -> bool:
    mouse.enter(mouse.entrance)
    stack, ways = [(mouse.entrance, 0)], len(mouse.order)
    while stack:
        cell, tried = stack.pop()
        if cell in mouse.exits:
            if mouse.arrive(cell):
                return True
            tried = ways
        while tried < ways and not mouse.sees_open(cell + mouse.order[tried]):
            tried += 1
        if tried == ways:
            mouse.give_up(cell)
        else:
            ahead = cell + mouse.order[tried]
            mouse.enter(ahead)
            stack += (cell, tried + 1), (ahead, 0)
    return False


SOLVER = Solver(
    "unrolled",
    Message("Backtracking in a loop"),
    Message("No recursion: a loop keeps its own stack of cells, each with its next direction."),
    rank=3,
    run=unrolled,
    memory=OWN_STACK,
)
