OBSTACLE, TRIED, DEAD_END, PART_OF_PATH = "+", ".", "-", "O"
ROWS = ["+++++++++", "+   +   +", "+ + + +  ", "+ +S  + +", "+ +++ +++", "+       +", "+++ +++++"]
maze = [list(row) for row in ROWS]


def is_exit(row, col):
    return row == 0 or row == len(maze) - 1 or col == 0 or col == len(maze[0]) - 1


def search_from(row, col):
    if maze[row][col] == OBSTACLE:
        return False
    if maze[row][col] in (TRIED, DEAD_END):
        return False
    if is_exit(row, col):
        maze[row][col] = PART_OF_PATH
        return True
    maze[row][col] = TRIED
    found = search_from(row - 1, col) or search_from(row + 1, col) or search_from(row, col - 1) or search_from(row, col + 1)
    maze[row][col] = PART_OF_PATH if found else DEAD_END
    return found


start = next((r, line.index("S")) for r, line in enumerate(maze) if "S" in line)
print(search_from(*start))
