"""What a language must offer. Nothing above a runner knows which language it runs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager

from webapp.messages import Message
from webapp.sources.programs.records import Record

BRIEF = 0.1
"""The effort that a run on a small maze may take. An effort of 1 is about a second."""


class NotReadyError(Exception):
    """The language cannot be run yet, or, with no `progress` from 0 to 1, not on this server."""

    def __init__(self, message: Message, progress: float | None = None) -> None:
        super().__init__(message, progress)
        self.message, self.progress = message, progress


class Runner(AbstractContextManager["Runner"], ABC):
    """Runs one program where it can do no harm, and reports records."""

    spent: float = 0
    """The effort of all its runs so far."""

    @abstractmethod
    def survey(self) -> list[Record]:
        """What can be told of the program without running it."""

    @abstractmethod
    def attempt(self, job: Mapping[str, object], effort: float = 1) -> list[Record]:
        """Run it as `Understanding.job` says. If it is stopped, an `end` record says how."""

    @abstractmethod
    def calls_to_try(self, survey: list[Record]) -> Iterator[str]:
        """Ways to call a function that nothing calls, as an online judge would."""
