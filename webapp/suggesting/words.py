"""The words with which a program says that there is a path, or that there is none."""

import re
from itertools import chain

from webapp.checking.answer_text import said_in

_THING = r"(?:path|solution|route|way|exit|maze)"
_NO = re.compile(
    rf"\bno (?:\w+ ){{0,2}}{_THING}|{_THING}.*(?:n't|\bnot\b|cannot)"
    r"|(?:n't|\bnot\b|cannot|unable|failed).*(?:find|found|solv|reach|exist|possible|escap)"
    r"|unsolvable|unreachable|impossible|\bfalse\W*$|^\W*(?:no|none|null|-1|\[\])\W*$"
    r"|[沒没無无].{0,4}[路解口]|找不到|走不|[無无]法|未找到",
    re.I,
)
_YES = re.compile(
    rf"(?:{_THING}.*(?:found|exists|solvable|solved)"
    rf"|found(?: (?:an?|the) {_THING})?|\btrue|^\W*yes)"
    r"[.!]*\s*$|(?:找到|有)(?:出口|路徑|路径|路|解)[了。！!]*\s*$",
    re.I,
)
_WORD = re.compile(
    r"\b(?![udlrnsew]+\b)(?=\w*[aeiouy])(?=\w*[b-df-hj-np-tv-z])[a-z]{3}|\b(?:no|ok)\b|[^\W\0-~上下左右]{2}",
    re.I,
)
"""Matches a word in any language, but not a row of symbols or of directions."""
_DATA = re.compile(r"[(\[{<]*-?[0-9][-0-9.,;\s()\[\]{}<>]*|[\[\]]|(?<=[:?：])\s")
_MAX_PHRASE = 60


def meaning_of(phrase: str) -> bool | None:
    """True if the phrase clearly says that there is a path, False if none, else None."""
    return False if _NO.search(phrase) else True if _YES.search(phrase) else None


def has_words(text: str) -> bool:
    return bool(_WORD.search(text))


def phrases_in(text: str) -> list[str]:
    """The phrases between the text's numbers and prompts, from the last to the first."""
    lines = list(dict.fromkeys(reversed(text.splitlines())))[:200]
    pieces = chain.from_iterable(reversed(_DATA.split(line)) for line in lines)
    return list(
        dict.fromkeys(p.strip(" ,") for p in pieces if has_words(p) and len(p) <= _MAX_PHRASE)
    )


def yes_and_no(found: list[str], sealed: list[str], dead_ends: list[str]) -> tuple[str, str]:
    """The program's phrases for "path" and for "no path".

    They come from its output on mazes with a path, without one, and with dead ends.
    """
    noes = _only_in(sealed, found)
    yeses = _only_in(found, sealed, noes[0] if noes else "")
    yes = next((each for each in yeses if re.search(r"\w", each)), "")
    # What a search says at a dead end is not its answer.
    no = next((each for each in noes if not _is_said_on_the_way(each, yes, dead_ends)), "")
    if meaning_of(yes) is False and meaning_of(no) is not False:
        return no, yes  # It has them the wrong way round.
    return (no, yes) if meaning_of(no) and not meaning_of(yes) else (yes, no)


def _is_said_on_the_way(no: str, yes: str, texts: list[str]) -> bool:
    said = [said_in(text, yes, no) for text in texts]
    return any(False in each and (True in each or meaning_of(no) is None) for each in said)


def _only_in(these: list[str], others: list[str], opposite: str = "") -> list[str]:
    """The phrases and short lines that all of these have, and none of the others."""
    first = these[0] if these else ""
    lines = [line.strip() for line in reversed(first.splitlines()[-50:])]
    values = [line for line in lines if 0 < len(line) < 20 and not has_words(line)]
    worded = [line for line in lines if has_words(line) and len(line) <= _MAX_PHRASE]
    apt = [
        phrase
        for phrase in dict.fromkeys([*phrases_in(first), *filter(_is_fixed, [*worded, *values])])
        if all(True in said_in(text, phrase, opposite) for text in these)
        and not any(True in said_in(text, phrase, opposite) for text in others)
    ]
    return sorted(apt, key=lambda phrase: meaning_of(phrase) is None)


def _is_fixed(line: str) -> bool:
    """Whether a line would be the same on another maze: it has no row of symbols or count."""
    numbers = re.findall("-?[0-9]+", line)
    are_flags = all(number in ("0", "1", "-1") or len(number) > 3 for number in numbers)
    return are_flags and len(numbers) < 3 and bool(numbers or has_words(line) or line == "[]")


def unchanging(texts: list[str]) -> tuple[str, str]:
    """The (yes, no) phrases of a program that says the same thing for every maze."""
    said = {
        tuple(
            p for p in [*phrases_in(text), text.strip()[:_MAX_PHRASE]] if meaning_of(p) is not None
        )[:1]
        for text in texts
    }
    phrase = next(iter(said.pop()), "") if len(said) == 1 else ""
    return (phrase, "") if meaning_of(phrase) else ("", phrase)
