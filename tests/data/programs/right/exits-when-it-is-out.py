import os
import sys
import time

maze = [list("#.#####"), list("#...#.#"), list("#.#...#"), list("#####.#")]


def show():
    os.system("cls")
    for row in maze:
        print("".join(row))
    time.sleep(0.2)


def move(row, col):
    maze[row][col] = "x"
    if row == len(maze) - 1:
        show()
        sys.exit("Out!")
    for r, c in ((row + 1, col), (row, col + 1), (row, col - 1), (row - 1, col)):
        if r >= 0 and maze[r][c] == ".":
            move(r, c)


move(0, 1)
print("Stuck")
