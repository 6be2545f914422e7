from webapp.messages import Message
from webapp.sources.mouse import Mouse, Solver


def call_first(mouse: Mouse) -> bool:
    def visit(cell: int) -> bool:
        if mouse.is_sent_back(cell):
            return False
        mouse.enter(cell)
        if cell in mouse.exits:
            return mouse.succeed(cell) if mouse.arrive(cell) else mouse.give_up(cell)
        mouse.mark(cell)
        for way in mouse.order:
            if visit(cell + way):
                return mouse.succeed(cell)
        return mouse.give_up(cell)

    return visit(mouse.entrance)


SOLVER = Solver(
    "call-first",
    Message("Call, then test"),
    Message("Calls itself on every neighbour; base cases send the bad calls back."),
    rank=2,
    run=call_first,
)
