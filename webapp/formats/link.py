"""The link: everything a page shows, as a query string. docs/formats.md specifies it."""

import base64
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from webapp.core.maze import LESSON_MAZE, MAX_SIDE, Maze, check_size
from webapp.core.messages import InputError, excerpt
from webapp.core.rules import CLASSIC, DEFAULT_ORDER, Rule, parse_order, parse_rule
from webapp.formats.values import parse_choice, parse_number

VERSION = "1"
LAYERS = "array", "heat", "shortest"
CHOICES = {
    "detail": ("moves", "lines"),
    "code": ("pseudocode", "python", "c", "java"),
    "pane": ("stack", "tree", "compare", "paths"),
    "mode": ("", "practice", "embed"),
}
"""The first of each is the default, which a link leaves out."""

_HEADER = 6
_MAX_BYTES = _HEADER + (MAX_SIDE * MAX_SIDE + 7) // 8
_MAX_CODE = 12_000
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


@dataclass(frozen=True)
class Link:
    maze: Maze = LESSON_MAZE
    rule: Rule = CLASSIC
    order: str = DEFAULT_ORDER
    step: int | None = None
    """None until the maze is solved."""
    detail: str = "moves"
    code: str = "pseudocode"
    pane: str = "stack"
    mode: str = ""
    show: tuple[str, ...] = ()
    answers: str = ""
    lesson: str = ""

    @classmethod
    def parse(cls, params: Mapping[str, str]) -> "Link":
        """Read a query. Parameters that are not ours are ignored: mail and chat add their own."""
        if params.get("v", VERSION) != VERSION:
            raise InputError(
                "This link has format “%(version)s”, which this Backtrack cannot read.",
                version=excerpt(params["v"]),
            )
        if "v" in params and "maze" not in params:
            raise _damaged()
        if not re.fullmatch("[RDLU]*", params.get("answers", "")):
            raise InputError("The answers in a link must be the letters R, D, L and U.")
        return cls(
            maze=decode_maze(params["maze"]) if "maze" in params else LESSON_MAZE,
            rule=parse_rule(params.get("rule", CLASSIC.name)),
            order=parse_order(params.get("order", DEFAULT_ORDER)),
            step=parse_number("step", params["step"]) if "step" in params else None,
            show=tuple(
                layer
                for layer in LAYERS
                if parse_choice(layer, params.get(layer, "0"), ("0", "1")) == "1"
            ),
            answers=params.get("answers", ""),
            lesson=params.get("lesson", ""),
            **{
                name: parse_choice(name, params.get(name, choices[0]), choices)
                for name, choices in CHOICES.items()
            },
        )

    def params(self) -> dict[str, str]:
        # The rule always follows the maze, whose code may end in a sign that chat apps drop.
        params = {"v": VERSION, "maze": encode_maze(self.maze), "rule": self.rule.name}
        optional = {
            "order": self.order if self.order != DEFAULT_ORDER else "",
            **{
                name: getattr(self, name)
                for name, choices in CHOICES.items()
                if getattr(self, name) != choices[0]
            },
            **dict.fromkeys(self.show, "1"),
            "lesson": self.lesson,
            "answers": self.answers,
            "step": "" if self.step is None else str(self.step),
        }
        return params | {name: value for name, value in optional.items() if value}

    def query(self) -> str:
        return urlencode(self.params())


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
        raise _damaged()
    rows, cols, entrance_row, entrance_col, exit_row, exit_col = data[:_HEADER]
    check_size(rows, cols)
    bits = data[_HEADER:]
    if len(bits) != (rows * cols + 7) // 8:
        raise _damaged()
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
        raise _damaged() from None
    if len(data) > _MAX_BYTES:
        raise too_large
    if not inflater.eof or inflater.unused_data:
        raise _damaged()
    return data


def _damaged() -> InputError:
    return InputError("The maze in this link is damaged: part of the link is missing or changed.")
