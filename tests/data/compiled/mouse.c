#include <stdio.h>
#define N 5
int maze[N][N] = {{0, 0, 1, 0, 0}, {1, 0, 1, 0, 1}, {0, 0, 0, 0, 0}, {0, 1, 1, 1, 0}, {0, 0, 0, 1, 0}};
typedef struct { int row, col; } Cell;
Cell path[N * N];
int length;

int go(Cell at) {
    if (at.row < 0 || at.row >= N || at.col < 0 || at.col >= N) return 0;
    if (maze[at.row][at.col] != 0) return 0;
    maze[at.row][at.col] = 2;
    path[length++] = at;
    if (at.row == N - 1 && at.col == N - 1) return 1;
    int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
    for (int k = 0; k < 4; k++) {
        Cell next = {at.row + dr[k], at.col + dc[k]};
        if (go(next)) return 1;
    }
    length--;
    return 0;
}

int main(void) {
    Cell start = {0, 0};
    if (!go(start)) puts("No path.");
    for (int n = 0; n < length; n++) printf("(%d, %d) ", path[n].row, path[n].col);
    return 0;
}
