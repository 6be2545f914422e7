#include <bits/stdc++.h>
#define int long long
using namespace std;

signed main() {
    int n, m;
    cin >> n >> m;
    vector<string> grid(n);
    for (auto &row : grid) cin >> row;
    vector<vector<int>> far(n, vector<int>(m, -1));
    queue<pair<int, int>> line;
    line.push({0, 0});
    far[0][0] = 0;
    int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};
    while (!line.empty()) {
        auto [r, c] = line.front();
        line.pop();
        for (int k = 0; k < 4; k++) {
            int a = r + dr[k], b = c + dc[k];
            if (a < 0 || b < 0 || a >= n || b >= m || grid[a][b] == '#' || far[a][b] >= 0) continue;
            far[a][b] = far[r][c] + 1;
            line.push({a, b});
        }
    }
    cout << far[n - 1][m - 1] << endl;
}
