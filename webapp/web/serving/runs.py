"""From a link to its replay. This is the one place in the web app that picks a source."""

from dataclasses import replace
from functools import lru_cache
from typing import cast

from flask import current_app, request

from webapp.formats.link import Link
from webapp.maze.directions import DEFAULT_ORDER
from webapp.maze.maze import Maze
from webapp.replay.replay import Replay
from webapp.replay.timeline import Timeline
from webapp.replay.trace import Trace
from webapp.sources.logs import replay_log
from webapp.sources.python.following import follow
from webapp.sources.python.sandbox import Sandbox
from webapp.sources.python.tracing import record_run
from webapp.sources.python.understanding import Submission, Understanding
from webapp.sources.solvers import Setup, solve
from webapp.teaching.judging.judge import Judge, Verdict, check_program
from webapp.teaching.planted import planted_named
from webapp.web.serving.cache import ReplayCache
from webapp.web.serving.turns import give_way, wait_for_turn, wait_to_check

LIGHT_MOVES = 3000
LIGHT_CELLS = 64 * 64


def current_link() -> Link:
    return Link.parse(request.args)


def timeline_of(link: Link) -> Timeline:
    return Timeline(replay_of(link), by_line=link.detail == "lines")


def replay_of(link: Link) -> Replay:
    if link.fault:
        link = replace(link, program=planted_named(link.fault).program, judge=DEFAULT_ORDER)
    if not (link.program or link.log):
        return solved(link.setup)
    cache, key = _cache(), (link.maze, link.program, link.judge, link.log, link.order, link.border)
    if replay := cache.get(key):
        return replay
    wait_for_turn(brief=not is_large(link.maze))
    return cache.get(key) or cache.keep(key, Replay(_trace_of(link)).indexed())


def _trace_of(link: Link) -> Trace:
    if not link.program:
        assert link.log
        return replay_log(link.log, link.maze, link.order, link.border)
    known = understood(link.program)
    maze = link.maze if known.takes_mazes else known.maze or link.maze
    with Sandbox(link.program.source) as sandbox:
        if link.judge:
            return Judge(link.program, known, sandbox).replay(maze, link.judge)[0]
        return record_run(link.program, known, maze, sandbox).trace


@lru_cache(maxsize=128)
def understood(program: Submission) -> Understanding:
    wait_for_turn(brief=True)
    with Sandbox(program.source) as sandbox:
        return follow(program, sandbox)


@lru_cache(maxsize=128)
def verdict_on(program: Submission) -> Verdict:
    wait_to_check()
    verdict = check_program(program)
    give_way()
    return verdict


def solved(setup: Setup) -> Replay:
    cache = _cache()
    if replay := cache.get(setup):
        return replay
    # Only trying tells whether a small maze is quick to solve.
    if not is_large(setup.maze) and (trace := solve(setup, LIGHT_MOVES)).complete:
        return cache.keep(setup, Replay(trace))
    wait_for_turn(brief=not is_large(setup.maze))
    # A class that opens one link at once waits for one solve.
    return cache.get(setup) or cache.keep(setup, Replay(solve(setup)).indexed())


def is_large(maze: Maze) -> bool:
    return len(maze.walls) > LIGHT_CELLS


def wait_if_heavy(replay: Replay) -> Replay:
    """Before work that goes through a whole trace or a whole maze."""
    if is_large(replay.trace.maze) or len(replay.trace.kinds) > 8 * LIGHT_MOVES:
        wait_for_turn(brief=not is_large(replay.trace.maze))
    return replay


def _cache() -> ReplayCache:
    return cast(ReplayCache, current_app.extensions["replays"])
