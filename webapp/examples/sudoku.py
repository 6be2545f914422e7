rows = [[0, 0, 0, 0], [0, 0, 0, 3], [0, 2, 0, 0], [1, 0, 4, 0]]


def fill(at):
    if at == 16:
        return True
    r, c = divmod(at, 4)
    if rows[r][c]:
        return fill(at + 1)
    taken = rows[r] + [row[c] for row in rows] + [rows[r ^ 1][c ^ 1]]
    for digit in 1, 2, 3, 4:
        if digit not in taken:
            rows[r][c] = digit
            if fill(at + 1):
                return True
            rows[r][c] = 0
    return False


print(fill(0))
