"""The eight directions, and how direction orders and paths are written as letters."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from webapp.messages import InputError, Message, excerpt

Cell = tuple[int, int]
"""(row, col), from 0."""

STRAIGHT = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
DIAGONAL = {"UR": (-1, 1), "DR": (1, 1), "DL": (1, -1), "UL": (-1, -1)}
DIRECTIONS = STRAIGHT | DIAGONAL
DIRECTION_NAMES = {
    "R": Message("right"),
    "D": Message("down"),
    "L": Message("left"),
    "U": Message("up"),
    "UR": Message("up-right"),
    "DR": Message("down-right"),
    "DL": Message("down-left"),
    "UL": Message("up-left"),
}
_BY_MOVE = {move: way for way, move in DIRECTIONS.items()}
OPPOSITE = {way: _BY_MOVE[-down, -right] for way, (down, right) in DIRECTIONS.items()}

DEFAULT_ORDER = "RDLU"
EIGHT_WAYS = "U,UR,R,DR,D,DL,L,UL"


def neighbour(cell: Cell, way: str) -> Cell:
    down, right = DIRECTIONS[way]
    return cell[0] + down, cell[1] + right


def manhattan_distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def way_between(start: Cell, stop: Cell) -> str | None:
    """The direction from a cell to its neighbour; None if they are not neighbours."""
    return _BY_MOVE.get((stop[0] - start[0], stop[1] - start[1]))


def ways_along(path: Sequence[Cell]) -> list[str]:
    """The direction of each move in a path. A jump, which a faulty program may make, is `?`."""
    return [way_between(*pair) or "?" for pair in pairwise(path)]


@lru_cache(maxsize=256)
def ways_of(order: str) -> tuple[str, ...]:
    """The directions in an order.

    Without commas each letter is a direction. With commas, two letters are a diagonal.
    """
    return tuple(filter(None, order.split(","))) if "," in order else tuple(order)


def spell(ways: Sequence[str], among: Iterable[str] = ()) -> str:
    """The reverse of `ways_of`. It uses commas if `ways` or `among` contains a diagonal."""
    if DIAGONAL.keys().isdisjoint(among) and DIAGONAL.keys().isdisjoint(ways):
        return "".join(ways)
    # Alone and without a comma, DR would be down and then right.
    return ",".join(ways) + "," * (len(ways) == 1 and ways[0] in DIAGONAL)


def parse_order(text: str) -> str:
    typed = ways_of("".join(text[:100].upper().replace("，", ",").split()))
    ways = [way[::-1] if way[::-1] in DIAGONAL else way for way in typed]
    if not ways or len(set(ways)) < len(ways) or not set(ways) <= set(DIRECTIONS):
        raise InputError(
            "“%(order)s” is not a valid order of directions. Use the letters R (right), D (down), "
            "L (left) and U (up), and list each direction at most once, such as RDLU. For "
            "diagonals, add commas, such as R,DR,D.",
            order=excerpt(text),
        )
    return spell(ways)
