from webapp.messages import Message
from webapp.sources.mouse import Mouse, Solver


def visit(mouse: Mouse, cell: int) -> bool:
    mouse.enter_and_mark(cell)
    if mouse.is_at_exit(cell):
        return mouse.succeed(cell) if mouse.stops_at_exit else mouse.give_up(cell)
    for way in mouse.order:
        if mouse.sees_open(cell + way) and visit(mouse, cell + way):
            return mouse.succeed(cell)
    return mouse.give_up(cell)


SOLVER = Solver(
    "look-first",
    Message("Look, then call"),
    Message("Looks at a neighbour, and calls itself only if it is open."),
    rank=1,
    run=visit,
)
