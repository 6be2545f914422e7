"""A class of clients, each editing and replaying its own maze, against a server on loopback."""

import gzip
import http.client
import os
import re
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from urllib.parse import urlencode

from tests.benchmark.faults import peak_megabytes
from tests.support.mazes import noise, query, room, sealed
from tests.support.server import Server
from webapp.formats.link import Link
from webapp.maze import edits
from webapp.maze.generators import generate

SECONDS = 40
CLASS_SIZE = int(os.environ.get("CLASS_SIZE", 40))
CONNECTIONS = 6
BATCHES_A_REPLAY = 8
TARGET_MS = 250
HEADERS = {"Accept-Encoding": "gzip", "Content-Type": "application/x-www-form-urlencoded"}


class Student:
    """Draws three strokes, solves, and plays at 60 frames a second; then does it all again."""

    def __init__(self, port, number, heavy):
        self.random, self.heavy, self.times = Random(number), heavy, defaultdict(list)
        if heavy:
            maze = room(255) if number % 2 else generate("loops", 255, 255, number)
        else:
            maze = generate("winding", *self.random.choices([21, 31, 41], k=2), number)
        self.maze = sealed(maze) if heavy else maze
        connections = [
            http.client.HTTPConnection("127.0.0.1", port, 30) for _ in range(CONNECTIONS)
        ]
        for connection in connections:
            connection.connect()
        self.connections = cycle(connections)
        self.used = dict.fromkeys(connections, time.monotonic())

    def keep_open(self):
        """Granian closes a connection after 30 idle seconds, and all six must stay open."""
        for connection, used in self.used.items():
            if time.monotonic() - used > 15:
                self.ask("icon", "/static/any/icon.svg", connection=connection)

    def ask(self, kind, target, body=None, connection=None):
        connection, start = connection or self.connection, time.perf_counter()
        self.used[connection] = time.monotonic()
        connection.request("POST" if body else "GET", target, body, HEADERS)
        response = connection.getresponse()
        data = response.read()
        assert response.status == 200
        self.times[kind].append(1000 * (time.perf_counter() - start))
        return (gzip.decompress(data) if response.getheader("Content-Encoding") else data).decode()

    def stroke(self):
        """A change that keeps a small maze solvable and a large one not."""
        row, col = (self.random.randrange(3, side - 4) for side in (self.maze.rows, self.maze.cols))
        verb = "wall" if self.heavy else "floor"
        return urlencode({"edit": f"{verb} {row},{col} {row},{col + 1}"})

    def work(self, until):
        time.sleep(3 * self.random.random())
        link = Link(self.maze).query()
        while not until():
            # A browser goes on using its latest connection. Each round takes another of the six.
            self.connection = next(self.connections)
            self.keep_open()
            for _ in range(3):
                page = self.ask("edit", f"/edit?{link}", self.stroke())
                link = re.search(r'data-link="(.*?)"', page)[1].replace("&amp;", "&")
                time.sleep(0.4)
            page = self.ask("solve", f"/view?{link}&step=0")
            self.play(link, int(re.search(r'data-last="(\d+)"', page)[1]), until)

    def play(self, link, last, until):
        # The large mazes play whole in five seconds, which makes the heaviest frames.
        # The player shows so long a trace at 30 frames a second.
        rate = 30 if self.heavy else 60
        stride, step, due = -(-last // (5 * rate)) if self.heavy else 1, 0, time.monotonic()
        for _ in range(BATCHES_A_REPLAY):
            if step == last or until():
                return
            self.keep_open()
            to = min(step + 60 * stride, last)
            data = self.ask("batch", f"/frames?{link}&step={step}&to={to}&stride={stride}")
            frames = data.count("<!--frame-->")
            step, due = min(step + frames * stride, last), due + frames / rate
            time.sleep(max(0, due - time.monotonic()))


def percentile(times, share):
    return sorted(times)[min(int(share * len(times)), len(times) - 1)]


def run(count):
    with Server(workers=2) as server:
        deadline = time.monotonic() + SECONDS
        return watch(server, count, heavy=count // 10, until=lambda: time.monotonic() > deadline)


def watch(server, count, heavy, until):
    with ThreadPoolExecutor(count) as pool:
        students = [Student(server.port, number, heavy=number < heavy) for number in range(count)]
        failures = [job.exception() for job in [pool.submit(s.work, until) for s in students]]
    memory = max(map(peak_megabytes, server.workers()))
    errors = Counter(repr(failure) for failure in failures if failure)
    times = {
        kind: [t for s in students for t in s.times[kind]] for kind in ("batch", "edit", "solve")
    }
    slow = percentile(times["batch"], 0.95)
    spread = "; ".join(
        f"{kind} median {percentile(values, 0.5):.0f}, p95 {percentile(values, 0.95):.0f}, "
        f"max {max(values):.0f} ms (n={len(values)})"
        for kind, values in times.items()
    )
    figure = f"{count} clients, {CONNECTIONS * count} connections, errors: {dict(errors) or 0}"
    return f"{figure}, worker peak {memory:.0f} MB; {spread}", not errors and slow < TARGET_MS


def forty():
    yield run(CLASS_SIZE)


HEAVIEST = [
    "/view{}&step=0&pane=compare",
    "/view{}&step=150000&detail=lines&heat=1&array=1&shortest=1",
    "/view{}&step=9&versus=1&solver=call-first&solver2=queue",
    "/download/trace.json{}",
    "/download/trace.csv{}",
    "/download/maze.png{}&step=150000&heat=1",
    "/download/maze.svg{}&step=150000",
    "/download/maze.gif{}&part=3",
    "/worksheet{}&key=1",
]


def under_load():
    """Twenty clients keep fetching the heaviest views and downloads, each of a new 255×255 maze."""

    busy = noise(1, 0.1)

    def fetch(port, number, deadline):
        connection, done = http.client.HTTPConnection("127.0.0.1", port, 300), 0
        while time.monotonic() < deadline:
            maze = edits.paint(busy if done % 2 else room(255), [(200 + done, number)], True)
            target = HEAVIEST[(number + done) % len(HEAVIEST)].format(query(sealed(maze)))
            connection.request("GET", target, headers=HEADERS)
            response = connection.getresponse()
            assert response.status == 200 and response.read(), target[:30]
            done += 1
        return done

    with Server(workers=2) as server, ThreadPoolExecutor(20) as pool:
        deadline = time.monotonic() + SECONDS
        heavy = [pool.submit(fetch, server.port, number, deadline) for number in range(20)]
        yield watch(server, CLASS_SIZE, heavy=0, until=lambda: all(job.done() for job in heavy))
        yield f"heavy answers: {sum(job.result() for job in heavy)}", None


def capacity():
    """Add clients until the target no longer holds."""
    for count in range(10, 301, 10):
        figure, holds = run(count)
        yield figure + ("" if holds else " - no longer holds"), None
        if not holds:
            return
