import math

board = [[0, 0, 0, 0], [1, 1, 0, 1], [0, 0, 0, 0], [0, 1, 1, 0]]


def shortest(i, j, seen):
    if not (0 <= i < len(board) and 0 <= j < len(board[0])) or board[i][j] or seen[i][j]:
        return math.inf
    if (i, j) == (len(board) - 1, len(board[0]) - 1):
        return 0
    seen[i][j] = True
    best = min(shortest(i + 1, j, seen), shortest(i - 1, j, seen), shortest(i, j + 1, seen), shortest(i, j - 1, seen))
    seen[i][j] = False
    return best + 1


print(shortest(0, 0, [[False] * len(row) for row in board]))
