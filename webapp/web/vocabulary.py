"""The names that every template may use."""

from itertools import permutations

from flask import Flask

from webapp.core import board, maze, messages, rules, tree
from webapp.formats import shapes
from webapp.web import comparison
from webapp.web.view import lesson_link

ARROWS = {"R": "→", "D": "↓", "L": "←", "U": "↑"}


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        ARROWS=ARROWS,
        DIRECTION_NAMES=maze.DIRECTION_NAMES,
        HEAT_LEVELS=board.HEAT_LEVELS,
        MAX_SIDE=maze.MAX_SIDE,
        ORDERS={
            "".join(ways): " ".join(map(ARROWS.__getitem__, ways)) for ways in permutations(ARROWS)
        },
        RULES=rules.RULES,
        TREE_COLUMNS=tree.COLUMNS,
        comparison=comparison,
        count_cells=messages.count_cells,
        count_paths=messages.count_paths,
        lesson_link=lesson_link,
        shapes=shapes,
    )
