"""The part of TOML that lessons use, read without recursion, and written.

A lesson in a link or an upload is a stranger's text, which must not reach `tomllib`: see
`allow_deep_recursion`.
"""

import re
from collections.abc import Mapping
from typing import Any

from webapp.messages import InputError

_MAX_DEPTH = 6
_TOKEN = re.compile(
    r'''(?:[ \t]|\#[^\n]*)*+(?:
      """\n?(?P<long>(?:\\.|[^\\])*?"{0,2})""" | \'\'\'\n?(?P<long_raw>.*?'{0,2})\'\'\'
    | "(?P<short>(?:\\.|[^\\"\n])*+)" | '(?P<raw>[^'\n]*+)'
    | (?P<word>[\w+-]++) | (?P<sign>.|\Z))''',
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|[ \t]*\n\s*|(.))", re.DOTALL)
_ESCAPED = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "\\": "\\"}
Table = dict[str, Any]


def loads(text: str) -> Table:
    return _Reader(text.replace("\r\n", "\n")).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, _TOKEN.finditer(text)
        self._next()

    def read(self) -> Table:
        root = table = Table()
        try:
            while self._token["sign"] != "":
                if self._takes("["):
                    table = self._header(root)
                elif self._token["sign"] != "\n":
                    self._pair(table)
                if self._token["sign"] != "":
                    self._expect("\n")
        except (ValueError, KeyError, TypeError, AttributeError, StopIteration):
            line = self._text.count("\n", 0, self._token.start()) + 1
            raise InputError(
                "Line %(line)s of the lesson cannot be read as TOML.", line=line
            ) from None
        return root

    def _next(self) -> None:
        self._token = next(self._tokens)

    def _takes(self, sign: str) -> bool:
        if found := self._token["sign"] == sign:
            self._next()
        return found

    def _expect(self, sign: str) -> None:
        if not self._takes(sign):
            raise ValueError(sign)

    def _header(self, root: Table) -> Table:
        is_array = self._takes("[")
        holder, key = self._place(root)
        for _ in range(1 + is_array):
            self._expect("]")
        if is_array:
            holder.setdefault(key, []).append(table := Table())
            return table
        return holder.setdefault(key, {})  # type: ignore[no-any-return]

    def _place(self, table: Table) -> tuple[Table, str]:
        """The table and the key that a dotted key names."""
        for _ in range(_MAX_DEPTH):
            key = self._token["word"] or self._string()
            self._next()
            if not self._takes("."):
                return table, key
            inner = table.setdefault(key, {})
            table = inner[-1] if isinstance(inner, list) and inner else inner
        raise ValueError("too deep")

    def _pair(self, table: Table) -> None:
        """One key and its value. `open_` holds the arrays and inline tables not yet closed."""
        open_: list[Any] = []
        holder: Any = table
        while True:
            if isinstance(holder, list):
                holder.append(value := self._value())
            else:
                holder, key = self._place(holder)
                self._expect("=")
                if key in holder:
                    raise ValueError("twice")
                value = holder[key] = self._value()
            is_new = isinstance(value, list | dict)
            if is_new:
                open_.append(value)
            while open_ and self._closes(open_[-1], is_new):
                open_.pop()
                is_new = False
            if not open_:
                return
            if len(open_) > _MAX_DEPTH:
                raise ValueError("too deep")
            holder = open_[-1]

    def _closes(self, holder: object, is_new: bool) -> bool:
        self._skip_line_ends()
        has_comma = not is_new and self._takes(",")
        self._skip_line_ends()
        if self._takes("]" if isinstance(holder, list) else "}"):
            return True
        if not (is_new or has_comma):
            raise ValueError("no comma")
        return False

    def _skip_line_ends(self) -> None:
        while self._takes("\n"):
            pass

    def _value(self) -> Any:
        word, sign = self._token["word"], self._token["sign"]
        value: Any
        if sign is not None:
            value = {"[": [], "{": {}}[sign]
        elif word:
            value = word == "true" if word in ("true", "false") else int(word[:20])
        else:
            value = self._string()
        self._next()
        return value

    def _string(self) -> str:
        kind = self._token.lastgroup or ""
        if kind == "sign":
            raise ValueError(kind)
        return self._token[kind] if "raw" in kind else _ESCAPE.sub(_unescaped, self._token[kind])


def _unescaped(match: re.Match[str]) -> str:
    if code := match[1] or match[2]:
        return chr(min(int(code, 16), 0x110000)).encode().decode()
    return _ESCAPED[match[3]] if match[3] else ""


def dumps(data: Mapping[str, Any]) -> str:
    """Our own data, in which a list of tables and the `task` get headers of their own."""
    sections = {key: value for key, value in data.items() if key in ("notes", "task")}
    lines = [f"{key} = {_spelt(value)}" for key, value in data.items() if key not in sections]
    for name, value in sections.items():
        for table in value if isinstance(value, list) else [value]:
            lines += ["", f"[[{name}]]" if isinstance(value, list) else f"[{name}]"]
            lines += (f"{key} = {_spelt(each)}" for key, each in table.items())
    return "\n".join(lines) + "\n"


def _spelt(value: object) -> str:
    if isinstance(value, str):
        text = re.sub(r'["\\]', r"\\\g<0>", value)
        text = re.sub(r"[\0-\t\v-\x1f\x7f]", lambda match: f"\\u{ord(match[0]):04x}", text)
        return f'"""\n{text}"""' if "\n" in text else f'"{text}"'
    if isinstance(value, Mapping):
        keys = (
            key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _spelt(key.replace("\n", " "))
            for key in value
        )
        return (
            "{ "
            + ", ".join(f"{k} = {_spelt(v)}" for k, v in zip(keys, value.values(), strict=True))
            + " }"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_spelt, value)) + "]"
    return str(value).lower()
