"""A program's functions and calls, read from its text in any of the four languages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webapp.running.code_text import bare
from webapp.running.program import Program

_MAX_TEXT, _MAX_FUNCTIONS, _MAX_LISTED = 40_000, 60, 300
_DEF = re.compile(r"(?m)^([ \t]*+)def (\w++) ?\(")
_HEAD = re.compile(
    r"\b(?!(?:if|for|while|switch|catch)\b)(\w++) ?\([^;{}()]{0,300}+\)[\w\s,]{0,80}+\{"
)
_CALL = re.compile(r"\b(\w++) ?\(")


class Call(NamedTuple):
    name: str
    arguments: list[str]
    line: int


class Function(NamedTuple):
    name: str
    parameters: tuple[str, ...]
    body: str
    """The text of the body, without comments and strings."""
    line: int
    """The number of the line on which the body begins."""

    def line_at(self, place: int) -> int:
        return self.line + self.body.count("\n", 0, place)

    def text_of(self, line: int) -> str:
        return "".join(self.body.split("\n")[line - self.line :][:1]) if line >= self.line else ""

    def calls(self) -> list[Call]:
        return [
            Call(found[1], listed(self.body, found.end())[0], self.line_at(found.start()))
            for found in _CALL.finditer(self.body)
        ]


def functions_of(program: Program) -> list[Function]:
    """The program's functions; empty if it is very long. Lines are numbered as in its trace."""
    text = "\n".join(file.text for file in program.sources)
    if len(text) > _MAX_TEXT:
        return []
    is_python = program.language == "python"
    code = re.sub(r"'[^'\n]{0,2}'|\"[^\"\n]{0,2}\"", '""', bare(text, is_python))
    functions = list(_in_python(code) if is_python else _in_braces(code))
    return functions if len(functions) <= _MAX_FUNCTIONS else []


def listed(text: str, start: int, separator: str = ",") -> tuple[list[str], int]:
    """The items after an opening bracket, without blanks; and where the bracket is closed."""
    items, depth = [""], 0
    for place, letter in enumerate(text[start : start + _MAX_LISTED], start):
        depth += (letter in "([{") - (letter in ")]}")
        if depth < 0:
            return [re.sub(r"\s", "", item) for item in items if items != [""]], place + 1
        if letter == separator and not depth:
            items.append("")
        else:
            items[-1] += letter
    return [], start


def _breaks(text: str) -> str:
    return "\n" * text.count("\n")


def _in_python(code: str) -> Iterator[Function]:
    for head in _DEF.finditer(code):
        items, start = listed(code, head.end())
        names = [re.split("[:=]", item)[0] for item in items]
        end = re.compile(rf"\n[ \t]{{0,{len(head[1])}}}\S").search(code, start)
        body = code[start : end.start() if end else None]
        # A function inside this one has variables of its own.
        body = re.sub(
            r"(?m)^([ \t]++)def .*(\n(\1[ \t].*|[ \t]*$))*", lambda f: _breaks(f[0]), body
        )
        parameters = tuple(name for name in names if name not in ("self", "cls", ""))
        yield Function(head[2], parameters, body, code.count("\n", 0, start) + 1)


def _in_braces(code: str) -> Iterator[Function]:
    end = 0
    while head := _HEAD.search(code, end):
        depth, end = 1, len(code)
        for brace in re.compile("[{}]").finditer(code, head.end()):
            if not (depth := depth + (1 if brace[0] == "{" else -1)):
                end = brace.start()
                break
        declared = re.sub(r"<[^()]*?>|\[[^]]*\]|=[^,]*", " ", re.split("[()]", head[0])[1])
        words = (re.findall(r"\w+", each) for each in declared.split(","))
        parameters = tuple(each[-1] for each in words if each and each != ["void"])
        line = code.count("\n", 0, head.end()) + 1
        yield Function(head[1], parameters, code[head.end() : end], line)
