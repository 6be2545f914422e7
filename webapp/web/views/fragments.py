"""Parts of the page that stay the same while a maze is drawn and played, rendered only once."""

from dataclasses import replace
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from flask import current_app
from markupsafe import Markup

from webapp.formats.link import Link
from webapp.maze.maze import Maze
from webapp.web.serving.language import catalog
from webapp.web.views.resolved import View
from webapp.web.views.settings import is_from_a_book

_ANY_MAZE = Maze.drawn("SE")


class Offer(NamedTuple):
    """All that such a part may know of the view."""

    tools: frozenset[str]
    practice: bool
    lesson: bool
    shortest: bool
    """Whether the shortest path may be shown: in some lessons it would answer the task."""


def fragment(template: str, view: View) -> Markup:
    link, lesson = view.link, view.lesson
    settings = Link.of(
        link.setup if is_from_a_book(link.maze) else replace(link.setup, maze=_ANY_MAZE),
        step=None if link.step is None else 0,
        mode=link.mode,
        show=link.show,
        coding=link.coding,
        versus=link.versus,
    )
    shortest = not lesson or "shortest" in lesson.show
    offer = Offer(frozenset(view.tools), bool(view.practice), bool(lesson), shortest)
    return _render(catalog(), template, settings, offer)


@lru_cache(maxsize=128)
def _render(language: NullTranslations, template: str, link: Link, offer: Offer) -> Markup:
    """`language` is here as part of the cache's key."""
    return Markup(current_app.jinja_env.get_template(template).render(link=link, offer=offer))
