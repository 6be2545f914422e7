from collections import deque

from webapp.messages import Message
from webapp.replay.trace import QUEUE
from webapp.sources.mouse import Mouse, Solver


def breadth_first(mouse: Mouse) -> bool:
    queue = deque([mouse.mark_and_add(mouse.entrance)])
    while queue:
        cell = mouse.take(queue.popleft())
        if cell in mouse.exits:
            return mouse.arrive(cell)
        for way in mouse.order:
            if mouse.sees_open(cell + way):
                queue.append(mouse.mark_and_add(cell + way, cell))
    return False


SOLVER = Solver(
    "queue",
    Message("Queue (breadth-first)"),
    Message("Adds each open neighbour to a queue, and always takes the oldest."),
    rank=5,
    run=breadth_first,
    memory=QUEUE,
    follows_rules=False,
    listings="stack",
)
