"""Facts about a program that are read from its source, without running it."""

import ast
from typing import Any

from .annotations import report_annotations
from .channel import say
from .literals import Literal
from .trees import FUNCTIONS, SCOPES, called_name, function_name, own_nodes, unparse, walk

_LOOPS = ast.For, ast.AsyncFor, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def report_survey(
    trees: list[ast.Module], nodes: list[ast.AST], literals: dict[str, Literal]
) -> None:
    for name, (table, rows, _) in literals.items():
        say("literal", table.lineno, name, len(rows), *(symbol for row in rows for symbol in row))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for tree in trees:
        _report_functions(tree, "", calls, tree is trees[0])
        report_annotations(tree)


def _is_prose(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _report_functions(scope: ast.AST, prefix: str, calls: list[ast.Call], is_open: bool) -> None:
    """Report the functions in a scope. `is_open` says whether a job's call can name them."""
    inner: list[Any] = [node for node in own_nodes(scope) if isinstance(node, SCOPES)]
    for node in sorted(inner, key=lambda node: node.lineno):
        name = prefix + getattr(node, "name", "<lambda>")
        if isinstance(node, FUNCTIONS):
            owner = scope.name if isinstance(scope, ast.ClassDef) else ""
            _report_function(node, name, owner, calls, is_open)
            _report_functions(node, name + ".<locals>.", calls, False)
        else:
            _report_functions(node, name + ".", calls, is_open and not prefix)


def _report_function(
    function: Any, name: str, owner: str, calls: list[ast.Call], is_open: bool
) -> None:
    nodes, span = own_nodes(function), range(function.lineno, function.end_lineno + 1)
    callers = [call for call in calls if called_name(call) == getattr(function, "name", None)]
    is_open = is_open and not isinstance(function, ast.Lambda)
    is_called = not is_open or any(call.lineno not in span for call in callers)
    calls_itself = any(
        call.lineno in span
        and isinstance(call.func, ast.Attribute) == bool(owner)
        and not unparse(call.func).startswith("super(")
        for call in callers
    )
    decorators = set(map(unparse, getattr(function, "decorator_list", [])))
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    first = bool(owner) and "staticmethod" not in decorators
    required = positional[first : len(positional) - len(arguments.defaults)] + [
        each
        for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        if not default
    ]
    say(
        "function",
        function_name(name, function.lineno),
        owner,
        function.lineno,
        sum(isinstance(node, ast.stmt) and not _is_prose(node) for node in walk(function)),
        int(bool(decorators & {"staticmethod", "classmethod"})),
        int(is_called),
        int(calls_itself),
        min((node.lineno for node in nodes if isinstance(node, _LOOPS)), default=0),
        *(each.arg for each in required),
    )
