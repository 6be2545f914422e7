from dataclasses import dataclass

TEXT = """\
##B   #
## ## #
#  #  #
# ## ##
     ##
A######"""


@dataclass
class Node:
    state: tuple
    parent: object


def solve(lines):
    start = goal = None
    for i, line in enumerate(lines):
        for j, symbol in enumerate(line):
            if symbol == "A":
                start = (i, j)
            elif symbol == "B":
                goal = (i, j)
    frontier, explored = [Node(start, None)], {start}
    while frontier:
        node = frontier.pop(0)
        if node.state == goal:
            cells = []
            while node.parent is not None:
                cells.append(node.state)
                node = node.parent
            return cells[::-1]
        row, col = node.state
        for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if 0 <= r < len(lines) and 0 <= c < len(lines[0]) and lines[r][c] != "#" and (r, c) not in explored:
                explored.add((r, c))
                frontier.append(Node((r, c), node))
    raise Exception("no solution")


print(solve(TEXT.splitlines()))
