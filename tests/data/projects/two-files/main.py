import sys

from grid import Grid


def solve(grid, row, col, path):
    if not grid.is_open(row, col):
        return False
    path.append((row, col))
    if grid.cells[row][col] == "E":
        return True
    grid.cells[row][col] = "*"
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
        if solve(grid, row + down, col + right, path):
            return True
    path.pop()
    return False


grid, path = Grid(sys.argv[1] if len(sys.argv) > 1 else "level1.txt"), []
if solve(grid, *grid.find("S"), path):
    print("Path:", " -> ".join(map(str, path)))
else:
    print("No path.")
input("Press Enter")
