"""A maze as the short code that a link carries."""

import base64
import zlib
from functools import lru_cache

from webapp.maze.maze import MAX_SIDE, Maze, check_size
from webapp.messages import InputError

_HEADER = 6
_MAX_BYTES = _HEADER + (MAX_SIDE * MAX_SIDE + 7) // 8
_MAX_CODE = 12_000
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


@lru_cache(maxsize=64)
def encode_maze(maze: Maze) -> str:
    header = bytes([maze.rows, maze.cols, *maze.entrance, *maze.exit])
    size = (len(maze.walls) + 7) // 8
    bits = int(maze.walls.translate(_TO_DIGITS).ljust(8 * size, b"0"), 2).to_bytes(size)
    return base64.urlsafe_b64encode(zlib.compress(header + bits)).decode().rstrip("=")


@lru_cache(maxsize=64)
def decode_maze(code: str) -> Maze:
    data = _inflate(code)
    if len(data) < _HEADER:
        raise damaged()
    rows, cols, entrance_row, entrance_col, exit_row, exit_col = data[:_HEADER]
    check_size(rows, cols)
    bits = data[_HEADER:]
    if len(bits) != (rows * cols + 7) // 8:
        raise damaged()
    digits = f"{int.from_bytes(bits):0{8 * len(bits)}b}"[: rows * cols]
    walls = digits.encode().translate(_FROM_DIGITS)
    return Maze(rows, cols, walls, (entrance_row, entrance_col), (exit_row, exit_col))


def _inflate(code: str) -> bytes:
    """The bytes of a maze code, never more than the largest maze needs."""
    too_large = InputError(
        "This link holds more than the largest maze, %(side)s×%(side)s.", side=MAX_SIDE
    )
    if len(code) > _MAX_CODE:
        raise too_large
    inflater = zlib.decompressobj()
    try:
        packed = base64.b64decode(code + "=" * (-len(code) % 4), altchars=b"-_", validate=True)
        data = inflater.decompress(packed, _MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged() from None
    if len(data) > _MAX_BYTES:
        raise too_large
    if not inflater.eof or inflater.unused_data:
        raise damaged()
    return data


def damaged() -> InputError:
    return InputError("The maze in this link is damaged: part of the link is missing or changed.")
