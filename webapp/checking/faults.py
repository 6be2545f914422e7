"""What is wrong with one run."""

from typing import NamedTuple

from webapp.messages import Message, excerpt

YOURS = {"who": Message("your program"), "Who": Message("Your program")}
NOT_YOURS = {"who": Message("this solver"), "Who": Message("This solver")}
"""For `who` and `Who` in a fault's sentence."""
WRONG_VALUE = Message("`%(call)s` returned `%(got)s`, but should return `%(expected)s`.")


class Fault(NamedTuple):
    kind: str
    """One of `verdict.FAULTS`."""
    message: Message
    depends_on: str = ""
    """The key of the exercise that could explain the fault, if its value was guessed wrongly.

    Empty if this is a fault under any exercise that gives the program its maze. `limits` if no key
    could settle it, because the program may only be beyond what we can check.
    """
    move: int | None = None
    """The number of the mouse's move at which the replay opens; None for the end of the run."""
    as_it_ends: bool = False
    """Whether the replay opens where that move's call returns, and not where it begins."""
    requirement: str = ""
    """The same as `Verdict.requirement`."""

    def says(self, *sentences: Message) -> bool:
        """Whether its message is one of these sentences, with any values."""
        return any(self.message.template == each.template for each in sentences)


def quoted(text: str) -> str:
    """A program's text, made short and safe to put between backticks in a sentence."""
    return excerpt(text.strip().replace("`", "'"), 100)
