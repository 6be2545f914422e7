from typing import List
class Solution:
    def findPath(self, mat: List[List[int]]) -> List[str]:
        n = len(mat)
        res = []
        if mat[0][0] == 0 or mat[n-1][n-1] == 0:
            return res
        def go(i, j, s):
            if i == n-1 and j == n-1:
                res.append(s); return
            mat[i][j] = 0
            for ch, di, dj in zip("DLRU", (1,0,0,-1), (0,-1,1,0)):
                a, b = i+di, j+dj
                if 0 <= a < n and 0 <= b < n and mat[a][b]:
                    go(a, b, s+ch)
            mat[i][j] = 1
        go(0, 0, "")
        return res
