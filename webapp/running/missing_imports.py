"""Naming a Python module that a program imports and that is not available.

The sandbox lets such an import pass, since many programs use a package only for a picture at the
end. If the program then stops, or cannot be understood, the missing module is the likeliest cause.
"""

import re
import sys
from pathlib import PurePosixPath

from webapp.messages import Message
from webapp.running.code_text import bare
from webapp.running.program import Program

_IMITATED = "colorama", "termcolor"
"""The packages outside Python's own library that the sandbox imitates."""
_IMPORT = re.compile(r"from +(\w+)[\w.]* +import\b|import +([\w., ]+)")


def missing_module_first(program: Program, reason: Message) -> Message:
    """`reason`, after a sentence that names the program's first missing module, if it has one."""
    if program.language != "python" or not (missing := _first_missing(program)):
        return reason
    return Message(
        "Line %(import_line)s imports “%(module)s”, which is not available here. If it is your own "
        "file, add that file. %(reason)s",
        import_line=program.line_name(missing[0]),
        module=missing[1],
        reason=reason,
    )


def _first_missing(program: Program) -> tuple[int, str] | None:
    """Only imports with no indent count: one under `try` or `if` may not be needed."""
    paths = [PurePosixPath(file.name.removesuffix(".py")) for file in program.sources]
    own = {part for path in paths[not program.name :] for part in path.parts}
    known = {*own, *_IMITATED, *sys.stdlib_module_names}
    for number, line in enumerate(bare(program.source, is_python=True).split("\n"), 1):
        if found := _IMPORT.match(line):
            for name in re.findall(r"(?:^|,) *(\w+)", found[1] or found[2]):
                if name not in known:
                    return number, name
    return None
