"""Reading a maze as the command does when it is given no options."""

from webapp.formats.reading import read_grid, read_maze
from webapp.formats.reading.legend import propose_legend


def read(data):
    grid = read_grid(data.encode() if isinstance(data, str) else data)
    return read_maze(grid, propose_legend(grid))


def notes(data):
    return " ".join(map(str, read(data).notes))
