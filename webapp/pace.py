"""Long work stops for breath now and then, which lets a server put short work first."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")

pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)
"""What a breath does in this thread. Outside a server, nothing."""


def breathe() -> None:
    pause.get()()


def paced(items: Iterable[Item], between: int = 1000) -> Iterator[Item]:
    """The same items, with a breath after so many."""

    def stretches(rest: Iterator[Item]) -> Iterator[list[Item]]:
        while stretch := list(islice(rest, between)):
            yield stretch
            breathe()

    return chain.from_iterable(stretches(iter(items)))
