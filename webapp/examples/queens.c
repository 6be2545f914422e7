#include <stdbool.h>
#include <stdio.h>
#define N 8
int board[N][N];
bool column[N], rising[2 * N], falling[2 * N];

bool place(int row) {
    if (row == N) return true;
    for (int col = 0; col < N; col++) {
        int up = row + col, down = row - col + N;
        if (column[col] || rising[up] || falling[down]) continue;
        board[row][col] = column[col] = rising[up] = falling[down] = true;
        if (place(row + 1)) return true;
        board[row][col] = column[col] = rising[up] = falling[down] = false;
    }
    return false;
}

int main(void) { puts(place(0) ? "true" : "false"); }
