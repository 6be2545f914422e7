"""A teacher's instructions, as Markdown with no HTML and no pictures. Line breaks are kept."""

from markdown_it import MarkdownIt
from markupsafe import Markup

from webapp.teaching.lessons import Text
from webapp.web.serving.language import in_language

_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    [
        "newline",
        "escape",
        "emphasis",
        "backticks",
        "fence",
        "list",
        "link",
        "autolink",
        "blockquote",
    ]
)


def written(text: Text) -> Markup:
    return Markup('<div class="written">{}</div>').format(
        Markup(_MARKDOWN.render(in_language(text)))
    )
