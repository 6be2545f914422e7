"""The macros in templates/panes/, to be called from Python. They escape all that they are given."""

from functools import lru_cache
from gettext import NullTranslations
from typing import Any

from flask import current_app


def macros(file: str) -> Any:
    return current_app.jinja_env.get_template(f"panes/{file}.html").module


@lru_cache(maxsize=4096)
def stencil(language: NullTranslations | None, file: str, macro: str, *shape: object) -> str:
    """What a macro gives, with blanks such as `%(row)d` still to be filled in by `%`.

    Most frames differ only in their numbers, and filling in is many times faster than a macro.
    Nothing that a user wrote may be in `shape`, and text for a blank must be escaped first.
    `language` is the request's catalog, or None for a macro that has no words.
    """
    return str(getattr(macros(file), macro)(*shape))
