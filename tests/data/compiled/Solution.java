class Solution {
    public boolean hasPath(int[][] grid) {
        Deque<int[]> stack = new ArrayDeque<>();
        stack.push(new int[] {0, 0});
        while (!stack.isEmpty()) {
            int[] cell = stack.pop();
            int r = cell[0], c = cell[1];
            if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length || grid[r][c] != 0) continue;
            if (r == grid.length - 1 && c == grid[0].length - 1) return true;
            grid[r][c] = 2;
            for (int[] move : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}})
                stack.push(new int[] {r + move[0], c + move[1]});
        }
        return false;
    }
}
