maze = [
    "#########",
    "#S  #   #",
    "# # # # #",
    "# #   #E#",
    "#########",
]
grid = [list(line) for line in maze]


def search(x, y):
    if grid[y][x] == "E":
        return True
    if grid[y][x] in "#.":
        return False
    grid[y][x] = "."
    return search(x + 1, y) or search(x, y + 1) or search(x - 1, y) or search(x, y - 1)


print("escaped" if search(1, 1) else "trapped")
