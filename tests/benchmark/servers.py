"""Today's server and the last release's, to be measured in one run; and their memory."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import psutil

from tests.support.programs import FOLDER
from tests.support.server import Server

RELEASE = "fd0bcef"
VERSIONS = "today", RELEASE
HOME = Path(__file__).parents[2]


@contextmanager
def serving(version, **options):
    with tempfile.TemporaryDirectory() as old:
        if version == RELEASE:
            archive = subprocess.check_output(["git", "archive", RELEASE], cwd=HOME)
            subprocess.run(["tar", "x"], input=archive, cwd=old, check=True)
        folder = old if version == RELEASE else HOME
        # The sandbox's builder ignores the current folder, and would import the installed package.
        place = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder)}}
        # This waits for that version's sandbox to be built.
        check = [sys.executable, "-m", "webapp", "check", FOLDER / "right" / "a-star.py"]
        subprocess.run(check, capture_output=True, check=True, timeout=600, **place)
        with Server(**place, **options) as server, _weighed(server):
            server.version = version
            yield server


@contextmanager
def _weighed(server):
    """`server.megabytes` is the peak of all its processes together, shared pages counted once."""
    server.megabytes, done = 0, Event()

    def weigh():
        while not done.wait(1):
            with suppress(psutil.NoSuchProcess):
                processes = [psutil.Process(server.process.pid), *server.descendants()]
                total = sum(process.memory_full_info().pss for process in processes)
                server.megabytes = max(server.megabytes, total / 1e6)

    Thread(target=weigh, daemon=True).start()
    try:
        yield
    finally:
        done.set()
