from pathlib import Path


class Grid:
    def __init__(self, name):
        size, *lines = (Path(__file__).parent / name).read_text().splitlines()
        self.rows, self.cols = map(int, size.split())
        self.cells = [list(line) for line in lines]

    def find(self, symbol):
        for row, cells in enumerate(self.cells):
            if symbol in cells:
                return row, cells.index(symbol)

    def is_open(self, row, col):
        return row < self.rows and col < self.cols and self.cells[row][col] in "S.E"
