class Solution {
    void go(vector<vector<int>> &m, int n, int r, int c, string way, vector<string> &all) {
        if (r < 0 || c < 0 || r >= n || c >= n || !m[r][c]) return;
        if (r == n - 1 && c == n - 1) return all.push_back(way);
        m[r][c] = 0;
        go(m, n, r + 1, c, way + 'D', all);
        go(m, n, r, c - 1, way + 'L', all);
        go(m, n, r, c + 1, way + 'R', all);
        go(m, n, r - 1, c, way + 'U', all);
        m[r][c] = 1;
    }

public:
    vector<string> findPath(vector<vector<int>> &m, int n) {
        vector<string> all;
        go(m, n, 0, 0, "", all);
        return all;
    }
};
