"""The macros in templates/panes/, to be called from Python. They escape all that they are given."""

from typing import Any

from flask import current_app


def macros(file: str) -> Any:
    return current_app.jinja_env.get_template(f"panes/{file}.html").module
