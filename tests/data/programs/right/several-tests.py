def has_path(grid, r=0, c=0, seen=None):
    if seen is None:
        seen = set()
    if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]) or grid[r][c] == "X" or (r, c) in seen:
        return False
    if r == len(grid) - 1 and c == len(grid[0]) - 1:
        return True
    seen.add((r, c))
    return any(has_path(grid, r + dr, c + dc, seen) for dr, dc in [(1, 0), (0, 1), (-1, 0), (0, -1)])


first = [["O", "O", "X"], ["X", "O", "O"], ["X", "X", "O"]]
second = [["O", "X", "O", "O"], ["O", "X", "O", "O"], ["O", "X", "O", "O"], ["O", "X", "O", "O"]]
print(has_path(first))
assert not has_path(second)
