"""What the card's controls send, as a change to the link's code. parts/facts.html names them."""

from dataclasses import replace

from werkzeug.datastructures import MultiDict

from webapp.checking.exercise import Kind
from webapp.formats.corrections import EMPTY, with_fields
from webapp.formats.exercise_file import parse_requirements
from webapp.formats.link_parts import Code
from webapp.formats.program_params import submitted
from webapp.formats.values import parse_number
from webapp.web.views.card import Card

Form = MultiDict[str, str]

_SYMBOLS = "maze.wall", "maze.floor", "maze.entrance", "maze.exit"
_MAY_BE_EMPTY = (
    "maze.entrance", "maze.exit", "maze.separator", "maze.walled",
    "answer.yes", "answer.no", "answer.after", "answer.before",
)  # fmt: skip
"""For these keys, an empty field means "none". For other keys, it means "guess again"."""


def corrected(card: Card, form: Form) -> Code:
    code, reset = card.code, " ".join(form.getlist("reset")).split()
    fields = {key: "" for key in reset if key != "require"} | _fields(card, form)
    require = form.get("require", "" if "require" in reset else ",".join(code.require))
    stdin = form.get("input", code.program.stdin)
    arguments = form.get("arguments", code.program.arguments).strip()
    return replace(
        code,
        program=submitted(code.program._replace(stdin=stdin, arguments=arguments)),
        corrections=with_fields(code.corrections, fields),
        require=parse_requirements(require),
    )


def _fields(card: Card, form: Form) -> dict[str, str]:
    """The form's values by the key of each setting. Some controls set more than one key."""
    fields = {
        key: typed or EMPTY * (key in _MAY_BE_EMPTY)
        for key, typed in form.items()
        if key.startswith(("maze.", "answer.")) or key in ("grid", "position")
    }
    if ends := form.getlist("end"):
        numbers = (max(parse_number("end", each) - card.spec.first, 0) for each in ends)
        fields["maze.ends"] = " ".join(map(str, numbers))
    if "source" in form:
        place, _, name = form["source"].partition(" ")
        for each in "function", "variable":
            fields[f"answer.{each}"] = name if each == place else EMPTY
    if "file-text" in form:
        fields["maze.files"] = ""
        fields[f"maze.files.{form.get('file-name', '').strip()}"] = form["file-text"]
    if fields.keys() & {"answer.yes", "answer.no"} and not card.answer.kind.is_about_the_maze:
        fields.setdefault("answer.kind", Kind.YES_NO.value)
    # A symbol has only one meaning, so a setting that had this symbol before is guessed again.
    chosen = {fields[key] for key in _SYMBOLS if key in fields}
    for key in _SYMBOLS:
        if card.code.corrections.of_maze(key.removeprefix("maze.")) in chosen:
            fields.setdefault(key, "")
    return fields
