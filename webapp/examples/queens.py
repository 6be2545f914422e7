N = 8
board = [["."] * N for _ in range(N)]


def place(row):
    if row == N:
        return True
    queens = [(r, board[r].index("Q")) for r in range(row)]
    for col in range(N):
        if all(abs(col - c) not in (0, row - r) for r, c in queens):
            board[row][col] = "Q"  # choose
            if place(row + 1):  # explore
                return True
            board[row][col] = "."  # undo
    return False


print(place(0))
