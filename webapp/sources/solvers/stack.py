from webapp.messages import Message
from webapp.replay.trace import STACK
from webapp.sources.mouse import Mouse, Solver


def depth_first(mouse: Mouse) -> bool:
    stack = [mouse.mark_and_add(mouse.entrance)]
    while stack:
        cell = mouse.take(stack.pop())
        if cell in mouse.exits:
            return mouse.arrive(cell)
        for way in mouse.order:
            if mouse.sees_open(cell + way):
                stack.append(mouse.mark_and_add(cell + way, cell))
    return False


SOLVER = Solver(
    "stack",
    Message("Stack (depth-first)"),
    Message("Adds each open neighbour to a stack, and always takes the newest."),
    rank=4,
    run=depth_first,
    memory=STACK,
    follows_rules=False,
)
