"""Recent replays, bounded in bytes. A miss only costs a new solve."""

from collections import OrderedDict
from threading import Lock
from weakref import WeakValueDictionary

from webapp.core.maze import Maze
from webapp.core.replay import Replay
from webapp.core.rules import Rule
from webapp.core.solver import solve

Key = tuple[Maze, Rule, str]


class ReplayCache:
    def __init__(self, capacity: int = 46 << 20) -> None:
        self.capacity = capacity
        self.weight = 0
        self._replays: OrderedDict[Key, Replay] = OrderedDict()
        self._solving: WeakValueDictionary[Key, Lock] = WeakValueDictionary()
        self._lock = Lock()

    def get(self, maze: Maze, rule: Rule, order: str) -> Replay:
        key = maze, rule, order
        with self._lock:
            solving = self._solving.setdefault(key, Lock())
        # A class that opens one link at once waits for one solve.
        with solving:
            with self._lock:
                if key in self._replays:
                    self._replays.move_to_end(key)
                    return self._replays[key]
            replay = Replay(solve(maze, rule, order))
            with self._lock:
                self._replays[key] = replay
                self.weight += replay.weight
                while self.weight > self.capacity:
                    self.weight -= self._replays.popitem(last=False)[1].weight
            return replay
