"""The runner for each language."""

from webapp.sources.programs.program import Program
from webapp.sources.programs.runner import Runner
from webapp.sources.python import build
from webapp.sources.python.sandbox import Sandbox

_RUNNERS = {"python": Sandbox}


def runner_for(program: Program) -> Runner:
    return _RUNNERS[program.language](program)


def prepare() -> None:
    """Begin whatever the runners need, and raise NotReadyError until they have it."""
    build.sound_module()
