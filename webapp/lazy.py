"""An attribute that is worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """`functools.cached_property` without its lock.

    In Python 3.11 all instances share that lock, so indexing one large replay would stop every
    request for a small one. Two threads may both do the work, and get equal values.
    """

    def __init__(self, work: Callable[[Any], Value]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        return vars(instance).setdefault(self._work.__name__, self._work(instance))  # type: ignore[no-any-return]
