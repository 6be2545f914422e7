GRID = ((0, 0, 0), (0, 1, 0), (0, 0, 0), (1, 0, 0))


def routes(path):
    r, c = path[-1]
    if (r, c) == (len(GRID) - 1, len(GRID[0]) - 1):
        yield path
        return
    for cell in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= cell[0] < len(GRID) and 0 <= cell[1] < len(GRID[0]):
            if GRID[cell[0]][cell[1]] == 0 and cell not in path:
                yield from routes(path + [cell])


print(list(routes([(0, 0)])))
