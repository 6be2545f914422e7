"""Finding result links in whatever text a chat or a mail program gave the teacher."""

import base64
import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from webapp.formats.link import MAX_RESULT
from webapp.formats.packing import MAX_PACKED, pack
from webapp.messages import InputError

MAX_RESULTS = 200
# As it is, or as quoted-printable mail and link scanners spell it, perhaps across a line's end.
_BREAK = r"(?:=?\r?\n[> \t]*+)?"
_START = re.compile(_BREAK.join("result") + rf"{_BREAK}(?:=3D|%3D|%253D|=(?!\r?\n))")
_WRAPPED = re.compile(
    r"(?:[A-Za-z0-9_-]++|=?[ \t]*+\r?\n[> \t]*+|\\(?=[_-])|[\u200b\u00ad]|<wbr>)*+"
)


class Found(NamedTuple):
    codes: list[str]
    """Each once, in the order of the text."""
    damaged: list[int]
    """The lines on which a link begins that is cut short or changed."""


def find_results(text: str) -> Found:
    starts = list(_START.finditer(text))
    if len(starts) > 5 * MAX_RESULTS:
        raise _too_many()
    codes, damaged = dict[str, None](), []
    for start in starts:
        run = _WRAPPED.match(text, start.end(), start.end() + 2 * MAX_PACKED)
        letters = re.sub(r"<wbr>|[^A-Za-z0-9_-]", "", run[0] if run else "")
        if query := _inflated(letters):
            codes[pack(query)] = None
        else:
            damaged.append(text.count("\n", 0, start.start()) + 1)
    if len(codes) > MAX_RESULTS:
        raise _too_many()
    if not starts:
        raise InputError("There is no result link in this text.")
    return Found(list(codes), damaged)


def _inflated(letters: str) -> str | None:
    """A zlib stream knows its own end and has a checksum, so the words after it do no harm."""
    inflater = zlib.decompressobj()
    with suppress(zlib.error, UnicodeError):
        data = inflater.decompress(
            base64.urlsafe_b64decode(letters + "A" * (-len(letters) % 4)), MAX_RESULT
        )
        return data.decode("ascii") if inflater.eof else None
    return None


def _too_many() -> InputError:
    return InputError("There are more than the limit of %(limit)s results here.", limit=MAX_RESULTS)
