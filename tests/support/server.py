"""A real server on loopback, which a test can stop, restart and starve."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def answers(port, path="/lessons"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


class Server:
    def __init__(self, *arguments, workers=1, command=(sys.executable, "-m", "webapp"), **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        options = "--port", str(self.port), "--workers", str(workers)
        self.command, self.popen = [*command, "serve", *options, *arguments], popen

    def start(self):
        popen = {"stdout": subprocess.DEVNULL, "start_new_session": True, **self.popen}
        self.process = subprocess.Popen(self.command, text=True, **popen)
        wait_until(lambda: self.process.poll() is not None or answers(self.port))
        assert self.process.poll() is None, "the server did not start"
        return self

    def workers(self):
        return psutil.Process(self.process.pid).children()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def interrupt(self):
        """Ctrl-C, which a terminal sends to every process of the group."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=30)

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for process in [psutil.Process(self.process.pid), *self.descendants()]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()
        wait_until(lambda: not answers(self.port))

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
