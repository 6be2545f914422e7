from dataclasses import dataclass
@dataclass(frozen=True)
class P:
    row: int
    col: int
GRID = ["..#..", ".##.#", ".....", "#.#.."]
GOAL = P(3, 4)
def nbrs(p):
    for dr, dc in ((0,1),(1,0),(0,-1),(-1,0)):
        q = P(p.row+dr, p.col+dc)
        if 0 <= q.row < len(GRID) and 0 <= q.col < len(GRID[0]) and GRID[q.row][q.col] != "#":
            yield q
def dfs(p, path):
    if p == GOAL:
        return path
    for q in nbrs(p):
        if q not in path:
            r = dfs(q, path + [q])
            if r:
                return r
    return None
print(dfs(P(0,0), [P(0,0)]))
