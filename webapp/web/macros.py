"""The macros in templates/panes/, to be called from Python.

Files named .jinja are not autoescaped. They run for every frame, where escaping each number took
a quarter of the time. Give them only numbers, our own names, and text that is already escaped.
"""

from typing import Any

from flask import current_app


def macros(file: str) -> Any:
    return current_app.jinja_env.get_template(f"panes/{file}").module
