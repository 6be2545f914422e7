"""What Java 25 added for beginners: a `main` outside any class, `IO`, and `import module`."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from webapp.running.code_text import bare
from webapp.running.compiled.syntax import MODULE_IMPORT, Source, descendants, named, part, text
from webapp.running.endings import Cause, Ending
from webapp.running.program import File

VERSION = 25
_NEW_IN_25 = re.compile(rf"(?<![\w.])IO\.(?:print|println|readln)\b|{MODULE_IMPORT}")


def with_a_class(file: File) -> File:
    """Write out the class that Java puts around a file with a top-level `main`.

    The hooks and the driver need its name. Every line keeps its number.
    """
    if not (main := _top_level_main(_parsed(file))):
        return file
    members = [each for each in named(main.parent) if each.type != "import_declaration"]
    data, start, name = file.text.encode(errors="replace"), members[0].start_byte, "Main"
    while re.search(rf"\b{name}\b", bare(file.text)):
        name += "_"
    opening = f"import module java.base; final class {name} {{ "
    # The closing brace cannot follow a comment on the last line.
    end = members[-1].end_byte
    parts = data[:start].decode(), opening, data[start:end].decode(), " }", data[end:].decode()
    return File(file.name, "".join(parts))


def first_use(sources: Sequence[Source]) -> Ending | None:
    """Why an older JDK cannot compile the program, if the program uses one of these features."""
    classes = (each for source in sources for each in descendants(source.root, "class_declaration"))
    has_own_io = any(text(part(each, "name")) == "IO" for each in classes)
    for source in sources:
        if main := _top_level_main(source):
            return _needs(source.line(main), "main outside a class")
        code = bare(source.file.text)
        for found in _NEW_IN_25.finditer(code):
            is_io = found[0].startswith("IO")
            if not (is_io and (has_own_io or re.search(r"\bimport [\w.]+\.IO;", code))):
                line = source.first_line + code.count("\n", 0, found.start())
                return _needs(line, found[0] if is_io else "import module")
    return None


def _needs(line: int, feature: str) -> Ending:
    return Ending(Cause.MODULE, line, f"Java {VERSION} ({feature})")


def _parsed(file: File) -> Source:
    return Source.parse(file, 1, "java")


def _top_level_main(source: Source) -> Node | None:
    """A stray brace can also leave `main` outside its class, which is an ordinary mistake."""
    methods = (each for each in named(source.root) if each.type == "method_declaration")
    mains = (each for each in methods if text(part(each, "name")) == "main")
    return None if _has_unmatched_braces(source) else next(mains, None)


def _has_unmatched_braces(source: Source) -> bool:
    code = re.sub(r"""(["']).{1,2}?\1""", "", bare(source.file.text))
    return code.count("}") > code.count("{")
