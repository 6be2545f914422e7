from webapp.messages import Message
from webapp.sources.mouse import Mouse, Solver


def call_first(mouse: Mouse) -> bool:
    is_sent_back, enter, mark = mouse.is_sent_back, mouse.enter, mouse.mark
    succeed, give_up = mouse.succeed, mouse.give_up

    def visit(cell: int) -> bool:
        if is_sent_back(cell):
            return False
        enter(cell)
        if cell in mouse.exits:
            return succeed(cell) if mouse.arrive(cell) else give_up(cell)
        mark(cell)
        for way in mouse.order:
            if visit(cell + way):
                return succeed(cell)
        return give_up(cell)

    return visit(mouse.entrance)


SOLVER = Solver(
    "call-first",
    Message("Call, then test"),
    Message("Calls itself on every neighbour; base cases send the bad calls back."),
    rank=2,
    run=call_first,
    marks_on_entering=False,
)
