public class Cell {
    final int row, col;

    Cell(int row, int col) {
        this.row = row;
        this.col = col;
    }

    Cell[] neighbours() {
        return new Cell[] {
            new Cell(row, col + 1), new Cell(row + 1, col), new Cell(row, col - 1), new Cell(row - 1, col),
        };
    }

    public String toString() { return "(" + row + ", " + col + ")"; }
}
