"""Backtrack: learn recursion with a mouse in a maze."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """The WSGI application. `config` overrides Flask's settings and ours."""
    # Imported here so that the lower layers can be used without loading Flask.
    from flask import Flask

    from webapp import web

    package = Path(__file__).parent
    # A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
    home = package if (package / "templates").is_dir() else package.parent
    app = Flask(__name__, template_folder=home / "templates", static_folder=None)
    app.config.update(
        STATIC_FOLDER=home / "static",
        LESSONS_FOLDER=os.environ.get("BACKTRACK_LESSONS"),
        SHARE_ADDRESS=None,
        NETWORKS={},
    )
    app.config.update(config or {})
    web.install(app)
    return app
