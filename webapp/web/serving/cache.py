"""Recent replays, bounded in bytes. A miss only costs a new run."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock

from webapp.replay.replay import Replay


class ReplayCache:
    def __init__(self, capacity: int = 56 << 20) -> None:
        self.capacity = capacity
        self.weight = 0
        self._replays: OrderedDict[Hashable, Replay] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> Replay | None:
        with self._lock:
            if key in self._replays:
                self._replays.move_to_end(key)
            return self._replays.get(key)

    def keep(self, key: Hashable, replay: Replay) -> Replay:
        """Keep a replay, unless another thread was first. Gives the one that is kept."""
        weight = replay.weight
        with self._lock:
            if key not in self._replays:
                self._replays[key] = replay
                self.weight += weight
            while self.weight > self.capacity and len(self._replays) > 1:
                self.weight -= self._replays.popitem(last=False)[1].weight
            return self._replays.get(key, replay)
