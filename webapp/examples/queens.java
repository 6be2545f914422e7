public class Queens {
    static final int N = 8;
    static int[][] board = new int[N][N];
    static int[] column = new int[N], rising = new int[2 * N], falling = new int[2 * N];

    static boolean place(int row) {
        if (row == N) return true;
        for (int col = 0; col < N; col++) {
            int up = row + col, down = row - col + N;
            if (column[col] + rising[up] + falling[down] > 0) continue;
            board[row][col] = column[col] = rising[up] = falling[down] = 1;
            if (place(row + 1)) return true;
            board[row][col] = column[col] = rising[up] = falling[down] = 0;
        }
        return false;
    }

    public static void main(String[] args) { System.out.println(place(0)); }
}
