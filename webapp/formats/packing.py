"""Users' text, compressed for a link."""

import base64
import binascii
import zlib
from functools import lru_cache

from webapp.messages import InputError, Message

MAX_PACKED = 30_000
"""Characters. Servers and proxies refuse a much longer address."""


def pack(text: str) -> str:
    data = zlib.compress(text.encode(errors="replace"), 9)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


@lru_cache(maxsize=32)
def unpack(code: str, limit: int, what: Message) -> str:
    """The text, which is never inflated past `limit` characters."""
    if len(code) > MAX_PACKED:
        raise too_long(what, limit)
    damaged = InputError(
        "%(what)s in this link is damaged: part of the link is missing or changed.", what=what
    )
    inflater = zlib.decompressobj()
    try:
        packed = base64.b64decode(
            code.encode() + b"=" * (-len(code) % 4), altchars=b"-_", validate=True
        )
        data = inflater.decompress(packed, 4 * limit + 1)
        if len(data) > 4 * limit or len(text := data.decode()) > limit:
            raise too_long(what, limit)
    except (zlib.error, UnicodeError, binascii.Error):
        raise damaged from None
    if not inflater.eof or inflater.unused_data:
        raise damaged
    return text


def checked(text: str, limit: int, what: Message) -> str:
    """Typed text with plain line ends, if it is short enough for a link."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    if len(text) > limit:
        raise too_long(what, limit)
    if len(pack(text)) > MAX_PACKED:
        raise InputError("%(what)s does not fit in a link: shorten it.", what=what)
    return text


def too_long(what: Message, limit: int) -> InputError:
    return InputError(
        "%(what)s is longer than the limit of %(limit)s characters.", what=what, limit=limit
    )
