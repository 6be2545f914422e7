"""The translation catalogs. `python3 run.py translations [LANGUAGE]` runs this module."""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

HOME = Path(__file__).parents[2]
FOLDER = HOME / "webapp" / "translations"
KEYWORDS = DEFAULT_KEYWORDS | {"Message": None, "InputError": None, "Count": (1, 2)}
METHODS = [("**.py", "python"), ("**.html", "jinja2"), ("**.svg", "jinja2"), ("**.jinja", "jinja2")]


def source_messages():
    catalog = Catalog()
    for folder in "webapp", "templates":
        options = {pattern: {"silent": "false"} for pattern, _ in METHODS}
        for _, _, message, _, _ in extract_from_dir(HOME / folder, METHODS, options, KEYWORDS):
            catalog.add(message)
    return catalog


def po_files():
    return sorted(FOLDER.glob("*/LC_MESSAGES/messages.po"))


def read(file):
    with file.open("rb") as source:
        return pofile.read_po(source)


def compiled(catalog):
    buffer = BytesIO()
    mofile.write_mo(buffer, catalog)
    return buffer.getvalue()


def update(file, catalog):
    catalog.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as target:
        pofile.write_po(target, catalog, width=100, sort_output=True, ignore_obsolete=True)
    file.with_suffix(".mo").write_bytes(compiled(read(file)))
    missing = sum(not message.string or "" in list(message.string) for message in catalog)
    print(f"{file.relative_to(HOME)}: {missing} of {len(catalog)} messages to translate")


if __name__ == "__main__":
    for language in sys.argv[1:]:
        if not (FOLDER / language).exists():
            new = Catalog(language, project="Backtrack", header_comment="", fuzzy=False)
            update(FOLDER / language / "LC_MESSAGES" / "messages.po", new)
    for po_file in po_files():
        update(po_file, read(po_file))
