"""Building the sandbox, once for each user and version, in a process of its own."""

import contextlib
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from webapp.messages import Message

GUEST = Path(__file__).parent / "guest"
_USUAL_SECONDS = 50
_RETRY_SECONDS = 60


class Status(NamedTuple):
    state: str
    """ready, building or failed."""
    progress: float = 0
    """An estimate, from 0 to 1."""
    cause: str = ""

    @property
    def message(self) -> Message:
        if self.state == "failed":
            return Message("Programs cannot be run on this server: %(cause)s", cause=self.cause)
        return Message("The sandbox for running programs is being built. This happens only once.")


class NotReadyError(Exception):
    def __init__(self, status: Status) -> None:
        super().__init__(str(status.message))
        self.status = status


def folder() -> Path:
    return Path(os.environ.get("BACKTRACK_CACHE") or user_cache_path("backtrack")) / _version()


def module_file() -> Path:
    return folder() / "sandbox.cwasm"


def status() -> Status:
    """How the sandbox stands. If it is not built and nobody is building it, this starts that."""
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        if cause := _who_else_can_write():
            return Status("failed", cause=cause)
        if module_file().exists():
            return Status("ready")
        failure, started = folder() / "failed.txt", folder() / "started"
        if failure.exists() and time.time() - failure.stat().st_mtime < _RETRY_SECONDS:
            return Status("failed", cause=failure.read_text("utf-8"))
        with FileLock(folder() / "starting.lock"):
            age = time.time() - started.stat().st_mtime if started.exists() else _USUAL_SECONDS
            if age > 5 and not _is_building():
                started.touch()
                age, command = 0, [sys.executable, "-P", "-m", __name__]
                Thread(target=subprocess.Popen(command).wait, daemon=True).start()
    except OSError as error:
        return Status("failed", cause=str(error.strerror))
    return Status("building", min(age / _USUAL_SECONDS, 0.95))


def build() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    with FileLock(folder() / "building.lock"), tempfile.TemporaryDirectory(dir=folder()) as work:
        if module_file().exists():
            return
        try:
            _compile(Path(work)).replace(module_file())
        except Exception as error:
            lines = str(error).strip().splitlines() or [type(error).__name__]
            (folder() / "failed.txt").write_text(lines[-1][:300], "utf-8")


def _compile(work: Path) -> Path:
    from wasmtime.component import Component

    from webapp.sources.python.sandbox import engine

    shutil.copytree(GUEST, work / "guest", ignore=shutil.ignore_patterns("__pycache__"))
    (work / "entry.py").write_text("from guest.app import WitWorld\n")
    script = "import sys, componentize_py; sys.exit(componentize_py.script())"
    arguments = "-d guest/guest.wit -w guest componentize --stub-wasi entry -o guest.wasm"
    command = [sys.executable, "-P", "-c", script, *arguments.split()]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    compiled = work / "sandbox.cwasm"
    compiled.write_bytes(Component.from_file(engine(), str(work / "guest.wasm")).serialize())
    compiled.chmod(0o600)
    return compiled


def _is_building() -> bool:
    try:
        with FileLock(folder() / "building.lock", timeout=0):
            return False
    except Timeout:
        return True


def _who_else_can_write() -> str:
    """A compiled module is native code, so whoever can replace it can run anything as this user."""
    if sys.platform == "win32":
        return ""
    for path in filter(Path.exists, (folder(), module_file())):
        if path.stat().st_uid != os.geteuid() or path.stat().st_mode & 0o022:
            return "other users can write to its cache folder."
    return ""


@cache
def _version() -> str:
    digest = hashlib.sha256(platform.machine().encode())
    for file in [*sorted(GUEST.glob("*.py")), GUEST / "guest.wit"]:
        digest.update(file.read_bytes())
    for package in "wasmtime", "componentize-py":
        try:
            digest.update(version(package).encode())
        except PackageNotFoundError:
            continue  # The build will fail, and say so.
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        build()
