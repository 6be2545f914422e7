"""From a link to its replay. This is the one place in the web app that picks a source."""

from typing import cast

from flask import current_app, request

from webapp.formats.link import Link
from webapp.maze.maze import Maze
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.sources.solvers import Setup, solve
from webapp.web.serving.cache import ReplayCache
from webapp.web.serving.turns import wait_for_turn

LIGHT_MOVES = 3000
LIGHT_CELLS = 64 * 64


def current_link() -> Link:
    return Link.parse(request.args)


def timeline_of(link: Link) -> Timeline:
    return Timeline(replay_of(link), by_line=link.detail == "lines")


def replay_of(link: Link) -> Replay:
    return solved(link.setup)


def solved(setup: Setup) -> Replay:
    cache = _cache()
    if replay := cache.get(setup):
        return replay
    # Only trying tells whether a small maze is quick to solve.
    if not is_large(setup.maze) and (trace := solve(setup, LIGHT_MOVES)).complete:
        return cache.keep(setup, Replay(trace))
    wait_for_turn()
    # A class that opens one link at once waits for one solve.
    return cache.get(setup) or cache.keep(setup, Replay(solve(setup)).indexed())


def is_large(maze: Maze) -> bool:
    return len(maze.walls) > LIGHT_CELLS


def wait_if_heavy(replay: Replay) -> Replay:
    """Before work that goes through a whole trace or a whole maze."""
    if is_large(replay.trace.maze) or len(replay.trace.kinds) > 8 * LIGHT_MOVES:
        wait_for_turn()
    return replay


def _cache() -> ReplayCache:
    return cast(ReplayCache, current_app.extensions["replays"])
