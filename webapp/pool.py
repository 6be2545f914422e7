"""Processes of low priority for heavy work. The system schedules them; a crash costs one job."""

import os
import signal
import sys
from multiprocessing.context import SpawnContext, SpawnProcess
from threading import Lock
from types import ModuleType

import psutil
from pebble import ProcessPool

from webapp.sources.solvers import allow_deep_recursion

TIMEOUT = 300
"""Seconds. Every job has limits of its own, and even on a crowded machine ends long before."""
_starting = Lock()


class _Process(SpawnProcess):
    def start(self) -> None:
        """It ends with its parent, leaves Ctrl-C to it, and does not run its script again.

        That script may be anybody's, with no `if __name__ == "__main__"`.
        """
        self.daemon = True
        with _starting:
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            if sys.platform != "win32":
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main
                if sys.platform != "win32":
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class _Context(SpawnContext):
    Process = _Process


def process_pool(processes: int, niceness: int) -> ProcessPool:
    """Its processes start with its first job."""
    # They would otherwise import from the current folder, which may hold a student's signal.py.
    os.environ["PYTHONSAFEPATH"] = "1"
    return ProcessPool(processes, initializer=_settle_in, initargs=[niceness], context=_Context())


def _settle_in(niceness: int) -> None:
    allow_deep_recursion()
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
