def find_route(maze, start, end):
    stack = [(start, [start])]
    visited = set()
    while stack:
        (x, y), route = stack.pop()
        if not (0 <= x < len(maze) and 0 <= y < len(maze[0])):
            continue
        if maze[x][y] == 1 or (x, y) in visited:
            continue
        if (x, y) == end:
            return route
        visited.add((x, y))
        for step in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            stack.append((step, route + [step]))
    return []


maze = [[0, 1, 0, 0, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0], [1, 1, 0, 1, 0], [0, 0, 0, 1, 0]]
print(find_route(maze, (0, 0), (4, 4)))
