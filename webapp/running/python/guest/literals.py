"""Finding the tables that are written as literals in a program, and replacing their rows."""

import ast
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from .trees import unparse, walk

Rows = list[list[str]]


class Literal(NamedTuple):
    node: ast.expr
    rows: Rows
    build: Callable[[Rows, dict[str, Any]], object]
    """Builds a value of the same types from other rows, given the program's globals."""


def parse(source: str, file: str) -> ast.Module:
    """Parse a program, merging `table = []` and the rows appended to it into one literal."""
    tree = ast.parse(source, file)
    nodes = walk(tree) if "append" in source else []
    for node in nodes if any(map(_appends_a_row, nodes)) else ():
        if isinstance(node, (ast.Module, ast.FunctionDef, ast.If)):
            node.body = _with_rows_gathered(node.body)
    return tree


def _appends_a_row(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(_, "append"), [row]):
            return _is_row(row)
    return False


def _with_rows_gathered(body: list[ast.stmt]) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for statement in body:
        match kept[-1:], statement:
            case [ast.Assign([name], ast.List(rows))], ast.Expr(
                ast.Call(ast.Attribute(owner, "append"), [row], [])
            ) if unparse(owner) == unparse(name) and _is_row(row):
                rows.append(row)
            case _:
                kept.append(statement)
    return kept


def _is_row(node: ast.expr) -> bool:
    if isinstance(node, ast.List):
        return len(node.elts) > 2 and all(isinstance(cell, ast.Constant) for cell in node.elts)
    return len(_text(node) or "") > 2


def find_literals(nodes: list[ast.AST]) -> dict[str, Literal]:
    """The table literals by name: `table`, then `table#2`. The first with no variable is `#1`."""
    names: dict[ast.AST, str] = {}
    prose = set()
    for node in nodes:
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            names |= dict.fromkeys(walk(node.value), unparse(target))
        elif isinstance(node, ast.Expr):
            prose.add(node.value)
    found = []
    for node in nodes:
        if (
            isinstance(node, (ast.List, ast.Tuple, ast.Constant))
            and node not in prose
            and (read := _read(node))
        ):
            rows, build = read
            if len(rows) > 1 < len(rows[0]) and len(set(map(len, rows))) == 1:
                found.append(Literal(node, rows, build))
    named, counts = {}, Counter[str]()
    for literal in sorted(found, key=lambda each: (each.node.lineno, each.node.col_offset)):
        name = names.get(literal.node, "")[:100]
        counts[name] += 1
        named[name if name and counts[name] == 1 else f"{name}#{counts[name]}"] = literal
    return named


def _read(node: ast.expr) -> tuple[Rows, Callable[[Rows, dict[str, Any]], object]] | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and "\n" in node.value:
        body = (
            node.value.strip("\n").rstrip(" ")
            if node.value.rstrip(" ").endswith("\n")
            else node.value
        )
        body = body.strip("\n")
        before, _, after = node.value.partition(body) if "\n" in body else ("", "", "")
        lines = body.split("\n")
        margin = " " * min(len(line) - len(line.lstrip(" ")) for line in lines)
        rows, spell = _lines([line.removeprefix(margin) for line in lines])
        return rows, lambda new, _: before + "\n".join(margin + spell(row) for row in new) + after
    if not isinstance(node, (ast.List, ast.Tuple)) or not node.elts:
        return None
    outer = list if isinstance(node, ast.List) else tuple
    texts = [_text(row) for row in node.elts]
    if all(text and len(text) > 1 for text in texts):
        rows, spell = _lines([text or "" for text in texts])
        as_row = list if isinstance(node.elts[0], ast.Call) else str
        return rows, lambda new, _: outer(as_row(spell(row)) for row in new)
    cells = [row.elts for row in node.elts if isinstance(row, (ast.List, ast.Tuple))]
    if len(cells) < len(node.elts) or not all(_symbol(cell) for row in cells for cell in row):
        return None
    inner = list if isinstance(node.elts[0], ast.List) else tuple
    examples = {_symbol(cell): cell for row in cells for cell in row}
    sources = {symbol: unparse(cell) for symbol, cell in examples.items()}
    quoted = any(source[0] in "'\"" for source in sources.values())

    def build(new: Rows, names: dict[str, Any]) -> object:
        symbols = {symbol for row in new for symbol in row}
        values = {s: eval(sources.get(s, repr(s) if quoted else s), names) for s in symbols}
        return outer(inner(values[symbol] for symbol in row) for row in new)

    return [[_symbol(cell) for cell in row] for row in cells], build


def _lines(lines: list[str]) -> tuple[Rows, Callable[[list[str]], str]]:
    """Split lines of text into cells.

    Also returns a function that formats a new row in the same way.
    """
    for separator in ", ", ",", " ":
        if all(re.fullmatch(rf"\S({separator}\S)+", line) for line in lines):
            return [line.split(separator) for line in lines], separator.join
    return list(map(list, lines)), "".join


def _text(node: ast.expr) -> str | None:
    """The string in `"#.#"` or `list("#.#")`."""
    if isinstance(node, ast.Call) and unparse(node.func) == "list" and len(node.args) == 1:
        node = node.args[0]
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _symbol(node: ast.expr) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)[:12]
    spelt = unparse(node) if isinstance(node, (ast.Name, ast.Attribute, ast.UnaryOp)) else ""
    return spelt if re.fullmatch(r"-\d+|([A-Z]\w*\.)?[A-Z_][A-Z_0-9]*|[wo]", spelt) else ""
