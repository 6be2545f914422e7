class Solution:
    def solve(self, i, j, m, n, ans, move, vis):
        if i == n - 1 and j == n - 1:
            ans.append(move)
            return
        for letter, a, b in ("D", i + 1, j), ("L", i, j - 1), ("R", i, j + 1), ("U", i - 1, j):
            if 0 <= a < n and 0 <= b < n and not vis[a][b] and m[a][b] == 1:
                vis[i][j] = 1
                self.solve(a, b, m, n, ans, move + letter, vis)
                vis[i][j] = 0

    def findPath(self, m, n):
        ans = []
        vis = [[0] * n for _ in range(n)]
        if m[0][0] == 1:
            self.solve(0, 0, m, n, ans, "", vis)
        return sorted(ans) if ans else ["-1"]
