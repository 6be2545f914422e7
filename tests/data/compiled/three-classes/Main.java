import java.util.*;

public class Main {
    static boolean solve(Maze maze, Cell at, List<Cell> path) {
        if (!maze.isOpen(at)) return false;
        path.add(at);
        if (maze.isExit(at)) return true;
        maze.mark(at);
        for (Cell next : at.neighbours())
            if (solve(maze, next, path)) return true;
        path.remove(path.size() - 1);
        return false;
    }

    public static void main(String[] args) throws Exception {
        Maze maze = new Maze("data/maze.txt");
        List<Cell> path = new ArrayList<>();
        System.out.println(solve(maze, maze.start(), path) ? "Path: " + path : "No path");
    }
}
