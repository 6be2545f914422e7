from webapp.messages import Message
from webapp.sources.mouse import Mouse, Solver


def look_first(mouse: Mouse) -> bool:
    mark, is_open = mouse.enter, mouse.sees_open
    succeed, give_up = mouse.succeed, mouse.give_up

    def visit(cell: int) -> bool:
        mark(cell)
        if cell in mouse.exits:
            return succeed(cell) if mouse.arrive(cell) else give_up(cell)
        for way in mouse.order:
            if is_open(cell + way) and visit(cell + way):
                return succeed(cell)
        return give_up(cell)

    return visit(mouse.entrance)


SOLVER = Solver(
    "look-first",
    Message("Look, then call"),
    Message("Looks at a neighbour, and calls itself only if it is open."),
    rank=1,
    run=look_first,
)
