class Maze:
    def __init__(self, rows):
        self.cells = [list(r) for r in rows]
        for y, r in enumerate(self.cells):
            for x, ch in enumerate(r):
                if ch == "S":
                    self.start = (x, y)
    def solve(self, x, y):
        if y < 0 or y >= len(self.cells) or x < 0 or x >= len(self.cells[0]):
            return False
        if self.cells[y][x] == "G":
            return True
        if self.cells[y][x] in "#+x":
            return False
        self.cells[y][x] = "+"
        if self.solve(x, y-1) or self.solve(x+1, y) or self.solve(x, y+1) or self.solve(x-1, y):
            return True
        self.cells[y][x] = "x"
        return False
    def __str__(self):
        return "\n".join("".join(r) for r in self.cells)
text = """
S#####
.....#
#.####
#.####
...#.G
##...#
"""
m = Maze(text.strip().split("\n"))
if m.solve(*m.start):
    print(m)
else:
    print("no way")
