import java.io.*;
import java.util.Scanner;

public class Maze {
    private final char[][] cells;

    Maze(String name) throws IOException {
        Scanner file = new Scanner(new File(name));
        cells = new char[file.nextInt()][file.nextInt()];
        for (int r = 0; r < cells.length; r++) cells[r] = file.next().toCharArray();
    }

    Cell start() {
        for (int r = 0; ; r++)
            for (int c = 0; c < cells[r].length; c++)
                if (cells[r][c] == 'S') return new Cell(r, c);
    }

    boolean isOpen(Cell at) {
        if (at.row < 0 || at.col < 0 || at.row >= cells.length || at.col >= cells[0].length) return false;
        return cells[at.row][at.col] != '#' && cells[at.row][at.col] != '*';
    }

    boolean isExit(Cell at) { return cells[at.row][at.col] == 'E'; }

    void mark(Cell at) { cells[at.row][at.col] = '*'; }
}
