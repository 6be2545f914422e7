"""Whether an answer is the expected one: the kinds `same` and `any-order`."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator

from webapp.checking.answer_text import answer_part
from webapp.checking.exercise import Answer, Kind
from webapp.checking.faults import WRONG_VALUE, Fault, quoted
from webapp.messages import Message

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|[][(){},:]|[^][(){},:\s]+""")
_DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]+(?:e[+-]?[0-9]+)?|e[+-]?[0-9]+)")
_SPELLINGS = {"true": "True", "false": "False", "null": "None"}
_MAX_NESTING = 100


def fault_in(
    text: str, answer: Answer, expected: str, call: str, was_returned: bool
) -> Fault | None:
    """The fault in an answer, if any. `text` is all that the program printed or returned."""
    text, is_value = answer_part(text, answer), was_returned or answer.is_a_value
    is_same = is_same_value if is_value else is_same_text
    if is_same(text, expected, answer.kind is Kind.ANY_ORDER):
        return None
    shown = {"call": call, "got": text, "expected": expected}
    values = {name: quoted(" ".join(each.split())) for name, each in shown.items()}
    sentence = _about_a_call if call else _about_a_program
    return Fault("wrong-answer", sentence(is_value, text).given(**values))


def _about_a_call(is_value: bool, text: str) -> Message:
    if is_value:
        return WRONG_VALUE
    if not text.strip():
        return Message("`%(call)s` gave no answer. The right answer is `%(expected)s`.")
    return Message("`%(call)s` printed `%(got)s`, but the right answer is `%(expected)s`.")


def _about_a_program(is_value: bool, text: str) -> Message:
    if is_value:
        return Message("%(Who)s returns `%(got)s`, but should return `%(expected)s`.")
    if not text.strip():
        return Message("%(Who)s gives no answer. The right answer is `%(expected)s`.")
    return Message("%(Who)s prints `%(got)s`, but the right answer is `%(expected)s`.")


def is_same_text(got: str, expected: str, any_order: bool) -> bool:
    """Whether two texts have the same words. With `any_order`, the order of lines is ignored."""
    if not any_order:
        return got.split() == expected.split()
    one, other = (
        Counter(tuple(line.split()) for line in text.splitlines() if line.strip())
        for text in (got, expected)
    )
    return one == other


def is_same_value(got: str, expected: str, any_order: bool) -> bool:
    """Whether two values are equal, ignoring quote style, spaces and the order in a set.

    Decimals are compared to nine significant digits.
    """
    one, other = (_items(iter(_TOKEN.findall(text)), 0, any_order) for text in (got, expected))
    is_unquoted_string = got[:1] in "'\"" and got[1:-1] == expected
    return one == other or is_unquoted_string


def _items(tokens: Iterator[str], depth: int, any_order: bool = False) -> list[Hashable]:
    """The items up to the closing bracket. Each is a tuple of tokens and nested groups."""
    items: list[list[Hashable]] = [[]]
    for token in tokens:
        if token in (")", "]", "}"):
            break
        if token == ",":
            items.append([])
        elif token in ("(", "[", "{") and depth < _MAX_NESTING:
            inside = _items(tokens, depth + 1)
            is_unordered = token == "{" or any_order
            group = frozenset(Counter(inside).items()) if is_unordered else tuple(inside)
            items[-1].append(("any" if any_order else token, group))
        else:
            items[-1].append(_plain(token))
    return [tuple(item) for item in items if item]


def _plain(token: str) -> str:
    if token[0] in "'\"":
        return "'" + re.sub(r"\\(['\"])", r"\1", token[1:-1])
    if _DECIMAL.fullmatch(token):
        number = float(token)
        return str(int(number)) if number.is_integer() else f"{number:.9g}"
    return _SPELLINGS.get(token, token)
