def solve_maze(maze, start, end):
    rows, cols = len(maze), len(maze[0])
    visited = [[False] * cols for _ in range(rows)]
    path = []

    def backtrack(r, c):
        if r < 0 or r >= rows or c < 0 or c >= cols or maze[r][c] == 1 or visited[r][c]:
            return False
        visited[r][c] = True
        path.append([r, c])
        if (r, c) == tuple(end):
            return True
        if backtrack(r - 1, c) or backtrack(r + 1, c) or backtrack(r, c - 1) or backtrack(r, c + 1):
            return True
        path.pop()
        return False

    return (True, path) if backtrack(*start) else (False, [])
