"""What can be told of a compiled program from its text."""

import re

from webapp.running.code_text import bare
from webapp.running.compiled.building import Build
from webapp.running.compiled.hooking import LOOPS, Definition
from webapp.running.compiled.syntax import descendants, named, part, text
from webapp.running.events import Note
from webapp.running.survey import Function, Literal, Survey


def survey_of(build: Build) -> Survey:
    if build.error:
        return Survey(error=build.error)
    hooks = build.hooks
    literals = ((name, hooks.literals[at]) for name, at in hooks.literal_numbers.items())
    called = [set(re.findall(r"(\w+)\s*\(", _body(each))) for each in hooks.functions]
    functions = (
        _function(each, hooks.places[2 * at].function, called[at], called[:at] + called[at + 1 :])
        for at, each in enumerate(hooks.functions)
    )
    return Survey(
        notes=() if build.is_hooked else (Note("unhooked"),),
        literals=tuple(Literal(name, it.line, it.rows, it.can_resize) for name, it in literals),
        functions=tuple(functions),
    )


def _body(function: Definition) -> str:
    return bare(text(part(function.node, "body")))


def _function(it: Definition, name: str, calls: set[str], others_call: list[set[str]]) -> Function:
    loop = next(descendants(it.node, *LOOPS), None)
    is_out_of_reach = it.name == "main" or it.node.type == "lambda_expression" or _is_private(it)
    return Function(
        name,
        it.owner,
        tuple(each for each in it.parameters if "=" not in each.type),
        it.source.line(it.node),
        sum(bool(line.strip()) for line in text(it.node).split("\n")),
        it.is_static,
        is_called=is_out_of_reach or any(it.name in names for names in others_call),
        calls_itself=it.name in calls,
        loop_line=it.source.line(loop) if loop else 0,
        result=it.result,
    )


def _is_private(it: Definition) -> bool:
    """Whether a C++ method is private. In Java, a test call can reach a private method."""
    body = it.node.parent
    if not (body and body.parent and body.type == "field_declaration_list"):
        return False
    before = (each for each in named(body) if each.start_byte < it.node.start_byte)
    labels = [text(each) for each in before if each.type == "access_specifier"]
    return labels[-1] != "public" if labels else body.parent.type == "class_specifier"
