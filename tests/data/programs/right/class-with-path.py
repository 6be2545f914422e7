class Maze:
    MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]

    def __init__(self, cells, start, goal):
        self.cells = cells
        self.start = start
        self.goal = goal
        self.visited = set()
        self.path = []

    def is_open(self, r, c):
        return 0 <= r < len(self.cells) and 0 <= c < len(self.cells[0]) and self.cells[r][c] == 0

    def _walk(self, r, c):
        self.visited.add((r, c))
        self.path.append((r, c))
        if (r, c) == self.goal:
            return True
        for dr, dc in self.MOVES:
            if self.is_open(r + dr, c + dc) and (r + dr, c + dc) not in self.visited:
                if self._walk(r + dr, c + dc):
                    return True
        self.path.pop()
        return False

    def solve(self):
        return self.path if self._walk(*self.start) else None


def main():
    cells = [[0, 0, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0], [0, 0, 0, 0, 1, 0], [0, 1, 1, 0, 0, 1]]
    print(Maze(cells, (3, 0), (2, 5)).solve())


main()
