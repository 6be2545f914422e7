"""Reading a page without a browser."""

import re


def words(response):
    """Its HTML, without the elements that keep each cell on one line."""
    return re.sub(r'<span class="cell">(.*?)</span>', r"\1", response.text)
