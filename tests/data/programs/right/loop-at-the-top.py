from collections import deque

maze = [[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 1, 0]]
rows, cols = len(maze), len(maze[0])
dist = {(0, 0): 0}
todo = deque([(0, 0)])
found = False
while todo:
    here = todo.popleft()
    if here == (rows - 1, cols - 1):
        found = True
        break
    for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
        r, c = here[0] + dr, here[1] + dc
        if 0 <= r < rows and 0 <= c < cols and not maze[r][c] and (r, c) not in dist:
            dist[r, c] = dist[here] + 1
            todo.append((r, c))
print(found)
