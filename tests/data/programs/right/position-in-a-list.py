def hasPath(maze, start, destination):
    rows, cols = len(maze), len(maze[0])
    seen = [[False]*cols for _ in range(rows)]
    def dfs(pos):
        r, c = pos
        if r not in range(rows) or c not in range(cols) or maze[r][c] or seen[r][c]:
            return False
        if pos == destination:
            return True
        seen[r][c] = True
        return dfs([r+1,c]) or dfs([r-1,c]) or dfs([r,c+1]) or dfs([r,c-1])
    return dfs(start)
m = [[0,0,1,0,0],[0,0,0,0,0],[0,0,0,1,0],[1,1,0,1,1],[0,0,0,0,0]]
print(hasPath(m, [0,4], [4,4]))
