"""What can be seen in a program's text without a parser."""

import re

MAIN = re.compile(r"\bmain\s*\([^;{}]*\)[^;{}]*\{")
"""Matches the start of `main` in C, C++ or Java."""
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_PROSE = re.compile(rf"(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|{_STRING}|'(?:[^'\\\n]|\\.)'")
_PYTHON_PROSE = re.compile(
    rf"""(?s)#[^\n]*|("{{3}}|'{{3}}).*?(?:\1|\Z)|{_STRING}|'(?:[^'\\\n]|\\.)*+'?"""
)


def bare(code: str, is_python: bool = False) -> str:
    """The code without its comments, and with its longer strings emptied. No line moves."""

    def kept(match: re.Match[str]) -> str:
        is_string = match[0][0] in "\"'"
        if is_string and len(match[0]) < 5:
            return match[0]
        return '""' * is_string + "\n" * match[0].count("\n")

    return (_PYTHON_PROSE if is_python else _PROSE).sub(kept, code)
