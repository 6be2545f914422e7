import heapq


def cheapest(grid, start, goal):
    heap, done = [(0, 0, start)], set()
    while heap:
        _, cost, cell = heapq.heappop(heap)
        if cell == goal:
            return cost
        if cell in done:
            continue
        done.add(cell)
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = cell[0] + dr, cell[1] + dc
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != 1:
                heapq.heappush(heap, (cost + 1 + abs(r - goal[0]) + abs(c - goal[1]), cost + 1, (r, c)))
    return -1


grid = [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 1, 0], [1, 1, 0, 0, 0]]
print(cheapest(grid, (0, 0), (len(grid) - 1, len(grid[0]) - 1)))
