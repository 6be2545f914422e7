"""Adding hooks to a program's statements: what C, C++ and Java have in common."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from webapp.running.code_text import bare
from webapp.running.compiled.literals import Literal
from webapp.running.compiled.syntax import Source, descendants, is_pure, named, part, text
from webapp.running.jobs import Place
from webapp.running.survey import Parameter

_BLOCKS = "compound_statement", "block", "constructor_body"
LOOPS = (
    "while_statement",
    "do_statement",
    "for_statement",
    "for_range_loop",
    "enhanced_for_statement",
)
_CASES = "case_statement", "switch_block_statement_group"
_DECLARATIONS = "declaration", "local_variable_declaration"
_SUBSCRIPTS = "subscript_expression", "array_access"
_OPAQUE = (
    "lambda_expression", "class_body", "class_declaration", "sizeof_expression", "decltype",
    "struct_specifier", "class_specifier", "function_definition", "array_declarator",
)  # fmt: skip
_TAKES = re.compile(
    r"(?i)\b(?:front|top|back|poll|pop|peek|remove(?!\w*\([^)])|deq|take|get_?top)\w*\s*\("
    r"|\[[^\]]*(?:\b(?:top|front|head)\b|--|\+\+)"
)


class Definition(NamedTuple):
    name: str
    owner: str
    result: str
    """The function's return type."""
    parameters: list[Parameter]
    node: Node
    source: Source
    is_static: bool = False
    result_described: str = ""
    """In C, what a hook is given for its result, as `__bt_it`."""


class Variable(NamedTuple):
    name: str
    spelt: str
    """The code that passes this variable to a hook."""
    rank: int = 0
    """The number of dimensions, for an array that is declared in a function."""
    route: str = ""
    """In C and C++, what a hook is given to reach nodes from it. It may then have no `spelt`."""


@dataclass
class Hooks:
    """What the numbers in events stand for. A function's number is twice its index here."""

    functions: list[Definition] = field(default_factory=list)
    sites: list[tuple[str, int, int]] = field(default_factory=list)
    """An array's name, the line, and how many indexes it has there."""
    literals: list[Literal] = field(default_factory=list)
    raises: set[int] = field(default_factory=set)
    follows_nodes: bool = False

    @cached_property
    def places(self) -> list[Place]:
        """The places in the order of their numbers in events: each function, then its loop."""
        names = (f"{each.owner}.{each.name}".lstrip(".") for each in self.functions)
        return [Place(name, is_loop) for name in _numbered(names) for is_loop in (False, True)]

    @cached_property
    def literal_numbers(self) -> dict[str, int]:
        """Each table literal's number, by its name in a survey, in the order of their lines."""
        order = sorted(range(len(self.literals)), key=lambda at: self.literals[at].line)
        return dict(zip(_numbered(self.literals[at].name for at in order), order, strict=True))


def _numbered(names: Iterable[str]) -> Iterator[str]:
    """Make names unique: a repeated name becomes `name#2`, and the first empty one `#1`."""
    counts = Counter[str]()
    for name in names:
        counts[name] += 1
        yield name if name and counts[name] == 1 else f"{name}#{counts[name]}"


class HookWriter(ABC):
    """Adds hooks to a program. If `light`, it adds only the hooks for calls and literals."""

    source: Source

    has_goto = True
    """In a language with no `goto`, a label names a loop, and no hook may come between them."""

    def __init__(self, hooks: Hooks, light: bool) -> None:
        self.hooks, self.light = hooks, light

    @abstractmethod
    def hook(self, source: Source) -> None: ...

    @abstractmethod
    def line(self, line: int, scope: list[Variable], statement: Node | None) -> str: ...

    @abstractmethod
    def declare(self, declaration: Node, scope: list[Variable]) -> str:
        """Add the declared variables to the scope. Return the code to put after the declaration."""

    @abstractmethod
    def take(self, line: int, variables: list[Variable]) -> str: ...

    @abstractmethod
    def write(self, site: int, is_after: bool, row: str, col: str, target: str) -> str: ...

    @abstractmethod
    def subscript(
        self, base: Node, indexes: list[Node], node: Node, scope: list[Variable]
    ) -> None: ...

    @abstractmethod
    def hook_return(self, statement: Node, result: str, scope: list[Variable]) -> str:
        """Hook a `return` statement. Return the code to put after the statement."""

    def hook_other(self, node: Node, scope: list[Variable]) -> None:
        """Hook a construct that only one language has."""
        del node, scope

    def site(self, base: Node, indexes: int) -> int:
        self.hooks.sites.append((text(base), self.source.line(base), indexes))
        return len(self.hooks.sites) - 1

    def number(self, function: Definition) -> int:
        self.hooks.functions.append(function)
        return 2 * (len(self.hooks.functions) - 1)

    def statements(
        self, statements: list[Node], outer: list[Variable], result: str, in_loop: bool = False
    ) -> list[Variable]:
        """Hook the statements. Return the variables that are in scope after the last one."""
        scope, taking = outer[:], _taking(statements) if in_loop else []
        for statement in statements:
            self._statement(statement, scope, result, in_loop and not taking)
            if taking and statement == taking[-1]:
                words = {w for each in taking for w in _given_names(text(each))}
                taken = {each.name: each for each in scope if each.name in words}
                line = self.source.line(taking[0])
                self.source.insert(statement.end_byte, self.take(line, list(taken.values())))
        return scope

    def _statement(self, node: Node, scope: list[Variable], result: str, in_loop: bool) -> None:
        source, kind, line = self.source, node.type, self.source.line(node)
        if kind in _BLOCKS:
            self.statements(named(node), scope, result, in_loop)
        elif kind in _CASES or (kind == "labeled_statement" and self.has_goto):
            inner = [
                n
                for n in named(node)
                if n.type.endswith(("statement", "declaration", "block", "loop"))
            ]
            self.statements(inner, scope, result)
        elif not kind.startswith("preproc") and kind not in (
            *_OPAQUE,
            "explicit_constructor_invocation",
        ):
            writes = self._writes(node) if kind == "expression_statement" else []
            if not self.light:
                before = [self.write(site, False, *rest) for site, *rest in writes]
                source.insert(node.start_byte, self.line(line, scope, node) + "".join(before))
            unlabelled = named(node)[-1] if kind == "labeled_statement" else node
            after = self._parts(unlabelled, scope, result, in_loop)
            source.insert(
                node.end_byte, after + "".join(self.write(s, True, *rest) for s, *rest in writes)
            )

    def _parts(self, node: Node, scope: list[Variable], result: str, in_loop: bool) -> str:
        kind, line, inner = node.type, self.source.line(node), scope[:]
        if kind == "throw_statement" or text(node).startswith("assert"):
            self.hooks.raises.add(line)
        after = self.hook_return(node, result, scope) if kind == "return_statement" else ""
        bodies = [part(node, name) for name in ("consequence", "alternative", "body")]
        for child in named(node):
            if child in bodies or child.type in ("catch_clause", "finally_clause"):
                self._body(node, child, inner, result, in_loop)
            else:
                self.expression(child, scope)
        return after + (
            self.declare(node, scope) if kind != "return_statement" and kind not in LOOPS else ""
        )

    def _body(
        self, owner: Node, body: Node, scope: list[Variable], result: str, in_loop: bool
    ) -> None:
        if body.type in ("else_clause", "catch_clause", "finally_clause"):
            body = named(body)[-1]
        if owner.type.startswith("switch"):
            self.statements([each for each in named(body) if each.type in _CASES], scope, result)
            return
        start, scope = "", scope[:]
        if owner.type in LOOPS:
            heads = [each for each in named(owner) if each.type in _DECLARATIONS and each != body]
            start = "".join(self.declare(each, scope) for each in heads or [owner])
            start += "" if self.light else self.line(self.source.line(owner), scope, None)
        waits = owner.type in ("while_statement", "do_statement")
        waits |= owner.type == "for_statement" and not part(owner, "update")
        is_block = body.type in _BLOCKS
        self.source.insert(body.start_byte + is_block, "{" * (not is_block) + start)
        self.statements(named(body) if is_block else [body], scope, result, waits or in_loop)
        self.source.insert(body.end_byte, "}" * (not is_block))

    def expression(self, node: Node, scope: list[Variable]) -> None:
        self.hook_other(node, scope)
        if node.type in _OPAQUE or (node.type == "pointer_expression" and text(node)[0] == "&"):
            return
        base, indexes = subscripted(node)
        if indexes and is_pure(base) and not self.light:
            self.subscript(base, indexes, node, scope)
        for child in indexes or named(node):
            self.expression(child, scope)

    def _writes(self, statement: Node) -> list[tuple[int, str, str, str]]:
        """The statement's assignments to a cell of a grid, or to a field of a cell."""
        found = []
        for each in descendants(statement, "assignment_expression", "update_expression"):
            target = part(each, "left") or named(each)[0]
            cell = named(target)[0] if target.type.startswith("field_") else target
            base, indexes = subscripted(cell)
            is_whole = not any(descendants(statement, *_OPAQUE)) and not self.light
            if len(indexes) == 2 and is_pure(target) and is_whole:
                found.append((self.site(base, 2), text(indexes[0]), text(indexes[1]), text(target)))
        return found


def subscripted(node: Node) -> tuple[Node, list[Node]]:
    """The `a`, and the `i` and `j`, of `a[i][j]`."""
    indexes: list[Node] = []
    while node.type in _SUBSCRIPTS and len(indexes) < 2:
        node, index = named(node)[0], named(node)[-1]
        indexes.insert(
            0,
            named(index)[0] if index.type == "subscript_argument_list" and named(index) else index,
        )
    return node, indexes


def _taking(statements: list[Node]) -> list[Node]:
    """The first statements in a loop that take something from a stack or a queue, and name it."""
    found: list[Node] = []
    for statement in statements:
        code = bare(text(statement))
        is_simple = statement.type in (*_DECLARATIONS, "expression_statement")
        if is_simple and _TAKES.search(code.partition("=")[2] or code) and _given_names(code):
            found.append(statement)
        elif found and not (is_simple and _TAKES.search(code)):
            break
    return found


def _given_names(code: str) -> list[str]:
    """The variables that a statement assigns to, or passes by their address."""
    targets = re.findall(r"([\w, ]++)[\])]?\s*=(?!=)|[(,]\s*&(\w+)", code[:300])
    return re.findall(r"\w+", " ".join(word for pair in targets for word in pair))
