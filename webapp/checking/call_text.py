"""The function that a case's call is about, and its arguments, in any language."""

import builtins
import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from webapp.replay.arguments import tokens_of

_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|<[\w\s,<[\]]{0,80}+>+(?=[({])|\w+|\S"""
)
_ARRAY_TYPE = re.compile(r"""("(?:[^"\\]|\\.)*+")|new \w+(?:\[\])+|\(\w+ ?\[\]\)(?= ?\{)""")
_AS_IN_A_TITLE = {"{": "[", "}": "]"}
_LIBRARY = {*dir(builtins), "toString", "deepToString", "valueOf", "of", "asList", "printf", "puts"}
"""Library functions. In a call, these usually only wrap the function that is tested."""


class CallText(NamedTuple):
    """The parts of a call.

    For `sorted(words("ab", 2))` they are `sorted(`, `words`, the two arguments, and `)`.
    """

    before: str = ""
    function: str = ""
    arguments: tuple[str, ...] = ()
    after: str = ""

    def __str__(self) -> str:
        return f"{self.before}{self.function}({', '.join(self.arguments)}){self.after}"


@lru_cache(maxsize=1024)
def split_call(call: str) -> CallText:
    """Split a call into its parts. `function` is empty if the text calls no function."""
    tokens = list(_TOKEN.finditer(call))
    opened: list[tuple[int, list[int]]] = []
    found: list[tuple[bool, bool, int, list[int]]] = []
    for at, token in enumerate(tokens):
        if token[0] in ("(", "[", "{"):
            opened.append((at, [token.start()]))
        elif token[0] in (",", ")", "]", "}") and opened:
            opened[-1][1].append(token.start())
            if token[0] == ",":
                continue
            start, cuts = opened.pop()
            if token[0] == ")" and start and (name := tokens[start - 1][0]).isidentifier():
                is_new = start > 1 and tokens[start - 2][0] == "new"
                makes_an_object = is_new or (name[0].isupper() and call[token.end() :][:1] == ".")
                found.append((makes_an_object, name in _LIBRARY, start - 1, cuts))
    if not found:
        return CallText()
    _, _, at, cuts = min(found)
    arguments = (call[start + 1 : end].strip() for start, end in pairwise(cuts))
    word = tokens[at]
    return CallText(
        call[: word.start()], word[0], tuple(filter(None, arguments)), call[cuts[-1] + 1 :]
    )


def call_key(call: str, language: str) -> tuple[str, ...]:
    """A key that is equal for two spellings of one call, as in a case and in a replay."""
    if language == "python":
        tokens = [f"'{t[1:-1]}'" if t[0] == '"' else t for t in tokens_of(call)]
    else:
        written = tokens_of(_ARRAY_TYPE.sub(r"\1", call))
        tokens = [_AS_IN_A_TITLE.get(t, re.sub(r"^(\d+)L+$", r"\1", t)) for t in written]
    return tuple(tokens)
