ROWS, COLS = 3, 4
board = [[0] * COLS for _ in range(ROWS)]
JUMPS = (-2, 1), (2, 1), (-1, 2), (1, 2), (2, -1), (1, -2), (-1, -2), (-2, -1)


def tour(r, c, number):
    board[r][c] = number
    if number == ROWS * COLS:
        return True
    for down, right in JUMPS:
        a, b = r + down, c + right
        if 0 <= a < ROWS and 0 <= b < COLS and not board[a][b]:
            if tour(a, b, number + 1):
                return True
    board[r][c] = 0
    return False


print(tour(0, 0, 1))
