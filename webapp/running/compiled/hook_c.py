"""The hooks for C and C++. kit/hooks.h declares them."""

import re

from tree_sitter import Node

from webapp.running.code_text import bare
from webapp.running.compiled.hook_nodes import NodeHookWriter
from webapp.running.compiled.hooking import Definition, Hooks, HookWriter, Variable
from webapp.running.compiled.literals import Literal, rows_in
from webapp.running.compiled.node_types import NAMES, STRUCTS, Field, declared
from webapp.running.compiled.syntax import Source, descendants, named, part, text
from webapp.running.survey import Parameter

_GROUPS = (
    "namespace_definition",
    "declaration_list",
    "linkage_specification",
    "template_declaration",
)
_PLAIN_TYPE = re.compile(
    r"(?:(?:const|unsigned|signed|long|short|int|char|bool|_Bool|float|double|size_t)\b ?)+"
)
_ASKS = re.compile(r"\b(?:cin|scanf|scanf_s|getchar|stdin)\b")


class CHookWriter(HookWriter):
    def __init__(
        self, hooks: Hooks, light: bool, is_cpp: bool, code: str, nodes: NodeHookWriter | None
    ) -> None:
        super().__init__(hooks, light)
        self._nodes = nodes if nodes and nodes.types.kinds else None
        hooks.follows_nodes = bool(self._nodes)
        self._is_cpp, self._code = is_cpp, code
        self._structs: dict[str, str] = {}
        """In C, the printer of each type that is defined so far."""

    def hook(self, source: Source) -> None:
        self.source, known = source, dict(self._structs)
        self._definitions(source.root, "")
        if self._nodes:
            self._nodes.hook(source, self._variables)
        if source.file.suffix not in (".h", ".hpp"):
            self._structs = known

    def _definitions(self, group: Node, owner: str) -> None:
        for node in named(group):
            kind = node if node.type in STRUCTS else part(node, "type")
            if kind and kind.type in STRUCTS and part(kind, "body") and not kind.has_error:
                self._struct(kind, node)
            if node.type == "function_definition":
                self._function(node, owner)
            elif node.type in _GROUPS or node.type.startswith("preproc_"):
                self._definitions(node, owner)
            elif node.type in ("declaration", "field_declaration") and not node.has_error:
                self._globals(node, bool(owner))

    def _struct(self, struct: Node, statement: Node) -> None:
        body, tag = part(struct, "body"), text(part(struct, "name"))
        assert body
        aliases = [text(part(statement, "declarator"))] * (statement.type == "type_definition")
        names = [
            name for name in [*aliases, tag and f"struct {tag}"] if re.fullmatch(r"[\w ]+", name)
        ]
        printer = f"__bt_struct{self.source.line(struct)}_{struct.start_byte}"
        self._structs |= dict.fromkeys([*names, tag], printer) if names else {}
        self._definitions(body, tag or "?")
        fields = [
            each
            for node in named(body)
            if node.type == "field_declaration" and not re.search(r"\bstatic\b|:\s*\d", text(node))
            for each in self._variables(node, "" if self._is_cpp else "__bt_it->")
            if each.spelt
        ]
        shown = "".join(f'__bt_field("{each.name}", {each.spelt});' for each in fields[:12])
        if self._is_cpp and not self.light:
            self.source.insert(body.end_byte - 1, f" public: void __bt_fields() const {{{shown}}}")
        elif names and not self._is_cpp:
            end = statement.next_sibling if statement == struct else statement
            self.source.insert(
                (end or statement).end_byte,
                f"static void {printer}(const void *__bt_at) {{ "
                f"const {names[0]} *__bt_it = __bt_at;"
                f'if (__bt_open("{{")) {{{shown}}} __bt_close("}}"); }}',
            )

    def _globals(self, node: Node, is_member: bool) -> None:
        if node.parent and node.parent.type == "template_declaration":
            return
        if re.search(r"\bextern\b", text(node)) or (is_member and "static" in text(node).split()):
            return
        variables = [] if is_member or self.light else self._variables(node)
        work = "".join(self._variable(-1, each) for each in variables)
        work += self._literals(node)
        name = f"__bt_global{self.source.line(node)}_{node.start_byte}"
        if work and self._is_cpp:
            start = f"__bt_byte {name} = ([this]" if is_member else f"static __bt_byte {name} = ([]"
            self.source.insert(node.end_byte, f"{start} {{{work}}}(), 0);")
        elif work:
            self.source.insert(
                node.end_byte, f"__attribute__((constructor)) static void {name}(void) {{{work}}}"
            )

    def _function(self, node: Node, owner: str, name: str = "") -> None:
        body, declarator = part(node, "body"), part(node, "declarator")
        head = declarator and next(
            descendants(declarator, "function_declarator", "abstract_function_declarator"), None
        )
        if not (body and head and body.type == "compound_statement"):
            return
        scoped, _, name = (name or text(part(head, "declarator"))).rpartition("::")
        start = text(node)[: body.start_byte - node.start_byte]
        if not re.fullmatch(r"\w+", name) or "constexpr" in start:
            return
        before = node.text[: head.start_byte - node.start_byte].decode() if node.text else ""
        result = " ".join(
            re.sub(r"\b(static|inline|virtual|extern|friend|explicit)\b", "", bare(before)).split()
        )
        parameters = [each for each in named(part(head, "parameters")) if part(each, "declarator")]
        scope = [
            v._replace(rank=0)
            for each in parameters
            for v in self._variables(each, is_parameter=True)
        ]
        written = [_parameter(each) for each in named(part(head, "parameters"))]
        is_static = bool(re.search(rf"\b(?:static|friend)\b[^;(){{}}]*\b{name}\s*\(", self._code))
        kind = re.sub(r"\*|\bconst\b", "", result).strip()
        described = self._described("__bt_it", "*" * result.count("*"), kind)
        written = [each for each in written if each.type != "void"]
        number = self.number(
            Definition(
                name, owner or scoped, result, written, node, self.source, is_static, described
            )
        )
        entry = f"__BT_ENTER({number});{self._made_known(scope, 0)}__bt_called();"
        if self._is_cpp and not (is_static or self.light) and (this := self._this(owner or scoped)):
            scope.append(this)
            entry += self._made_known(scope, len(scope) - 1)
        self.source.insert(body.start_byte + 1, entry)
        if not node.has_error:
            result = "auto" if node.type == "lambda_expression" else result
            scope = self.statements(named(body), scope, result)
            self.source.insert(
                body.end_byte - 1, f"__bt_line(0, {len(scope)}); __bt_result(0, 0, 0, 0, 0);"
            )

    def _this(self, owner: str) -> Variable | None:
        spelt = "this, __BT_LEAF(*this), 0, 0, 0" * (owner in self._structs.keys() - {""})
        is_linked = self._nodes and self._nodes.types.is_named_in(owner)
        route = "*this, 0" if self._nodes and (spelt or is_linked) else ""
        return Variable("this", spelt, route=route) if spelt or route else None

    def _variables(
        self, node: Node, prefix: str = "", is_parameter: bool = False
    ) -> list[Variable]:
        kind = " ".join(text(part(node, "type")).split())
        if re.search(r"\b(register|extern|typedef)\b", text(node).partition("=")[0]):
            return []
        found = []
        for declarator in node.children_by_field_name("declarator"):
            given = named(part(declarator, "parameters"))
            # To tree-sitter, `vector<int> a(n);` declares a function.
            is_shown = not given or bool(re.search("<|string", kind))
            is_linked = self._is_cpp and self._nodes and self._nodes.types.is_named_in(kind)
            is_local = node.parent and node.parent.type == "compound_statement"
            if given and node.type == "declaration" and (is_shown or (is_linked and is_local)):
                is_made = all(re.fullmatch(r"(?!int|void|char)\w+", text(each)) for each in given)
                declarator = (is_made and part(declarator, "declarator")) or declarator
            for name, levels in declared(declarator):
                if is_parameter and levels:
                    levels = "*" + levels[1:]
                is_known = _PLAIN_TYPE.fullmatch(kind) or kind in self._structs or "<" in kind
                field = Field(name, levels, part(node, "type"))
                route = self._nodes.route(field) if self._nodes else ""
                if is_shown and len(levels) < 3 and (is_known or "*" not in levels):
                    spelt = self._described(prefix + name, levels, kind)
                    found.append(Variable(name, spelt, len(levels) * ("*" not in levels), route))
                elif route:
                    found.append(Variable(name, "", route=route))
        return found

    def _described(self, value: str, levels: str, kind: str) -> str:
        """The hook arguments for a value: its address, its items' printer and size, its levels."""
        leaf = value + "[0]" * len(levels)
        own = not self._is_cpp and self._structs.get(kind)
        sizes = [
            "__BT_POINTER" if level == "*" else f"__BT_LENGTH({value}{'[0]' * at})"
            for at, level in enumerate(levels)
        ]
        outer, inner = [*sizes, "0", "0"][:2]
        return f"&{value}, {own or f'__BT_LEAF({leaf})'}, sizeof({leaf}), {outer}, {inner}"

    def _made_known(self, scope: list[Variable], start: int) -> str:
        slots = enumerate(scope[start:], start)
        return "".join(self._variable(slot, each) for slot, each in slots)

    def _variable(self, slot: int, it: Variable) -> str:
        root = self._nodes.root(slot, it) if self._nodes else ""
        if it.spelt:
            return f'__bt_variable({slot}, "{it.name}", {it.spelt});{root}'
        return f"__bt_variable({slot}, 0, 0, 0, 0, 0, 0);" * (slot >= 0) + root

    def _literals(self, declaration: Node) -> str:
        """Hooks that overwrite each table literal at run time, so one compile serves every maze."""
        work, kind = "", text(part(declaration, "type"))
        for each in [declaration, *declaration.children_by_field_name("declarator")]:
            value = part(each, "value") or part(each, "default_value")
            value = (
                named(value)[0]
                if value and value.type == "argument_list" and named(value)
                else value
            )
            names = declared(part(each, "declarator") or each)
            if not (read := rows_in(value)) or not names:
                continue
            name, levels = names[0]
            grows = not levels and bool(re.search(r"vector\s*<\s*(std::)?(vector|string)", kind))
            if not (grows or len(levels) == 2 or (levels == "[" and "string" in kind)):
                continue
            literal = Literal(self.source.line(each), name, *read, grows)
            self.hooks.literals.append(literal)
            for word in named(declaration):
                if word.type == "type_qualifier" and levels != "[*":
                    self.source.replace(word.start_byte, word.end_byte, "")
            work += _filling(literal, len(self.hooks.literals) - 1, levels)
        return work

    def line(self, line: int, scope: list[Variable], statement: Node | None) -> str:
        asks = statement and _ASKS.search(bare(text(statement)).partition("{")[0])
        return f"__bt_line({line}, {len(scope)});" + "__bt_asks();" * bool(asks)

    def declare(self, declaration: Node, scope: list[Variable]) -> str:
        if declaration.type not in ("declaration", "for_range_loop"):
            return ""
        start = len(scope)
        scope += self._variables(declaration)
        filling = self._literals(declaration) if declaration.type == "declaration" else ""
        return filling + self._made_known(scope, start)

    def take(self, line: int, variables: list[Variable]) -> str:
        told = "".join(
            f'__bt_argument("{each.name}", {each.spelt});' for each in variables if each.spelt
        )
        return told and f"__bt_take({line});{told}"

    def write(self, site: int, is_after: bool, row: str, col: str, target: str) -> str:
        numbers = ", ".join(f"__BT_NUMBER(({each}))" for each in (row, col, target))
        return f"if (__bt_recording) __bt_write({site}, {int(is_after)}, {numbers});"

    def subscript(self, base: Node, indexes: list[Node], node: Node, scope: list[Variable]) -> None:
        rank = next((each.rank for each in reversed(scope) if each.name == text(base)), 0)
        if self._is_cpp and rank not in (0, len(indexes)):
            return
        # A template cannot be given an array whose length is found only as the program runs.
        macro = f"__BT_{'ARRAY' if self._is_cpp and rank else 'AT'}{len(indexes)}"
        start = f"{macro}({self.site(base, len(indexes))}, ({text(base)}), ("
        self.source.replace(node.start_byte, indexes[0].start_byte, start)
        if len(indexes) == 2:
            self.source.replace(indexes[0].end_byte, indexes[1].start_byte, "), (")
        self.source.replace(indexes[-1].end_byte, node.end_byte, "))")

    def hook_return(self, statement: Node, result: str, scope: list[Variable]) -> str:
        value, keyword = next(iter(named(statement)), None), statement.start_byte
        levels, kind = "*" * result.count("*"), result.replace("*", "").strip()
        is_plain = _PLAIN_TYPE.fullmatch(kind) or re.match(r"(std::)?(vector|string|pair)\b", kind)
        if value and self._is_cpp and value.type == "identifier" and is_plain and kind != "bool":
            told = f"__bt_result(&{text(value)}, __BT_LEAF({text(value)}), 0, 0, 0);"
            self.source.insert(keyword, told)
            return ""
        # Returning a copy would change what a class with a destructor does.
        can_copy = is_plain or (kind in self._structs and "~" not in self._code)
        can_copy = can_copy or bool(
            result == "auto" and re.fullmatch(r"true|false|-?\d+", text(value))
        )
        is_shown = can_copy and len(levels) < 3
        node = self._nodes.returns(statement, "__bt_it") if self._nodes and value else ""
        if node and self._nodes and not is_shown:
            # A smart pointer that is returned by its name is moved, and may not be copied.
            if self._is_cpp and value and value.type == "identifier":
                self.source.insert(keyword, self._nodes.returns(statement, text(value)))
                return ""
            self.source.replace(keyword, keyword + len("return"), f"{{{result} __bt_it = ")
            return f"{node} return __bt_it;}}"
        if not (value and is_shown):
            self.source.insert(keyword, "__bt_result(0, 0, 0, 0, 0);" * (not value))
            return ""
        self.source.replace(keyword, keyword + len("return"), f"{{{result} __bt_it = ")
        return f"__bt_result({self._described('__bt_it', levels, kind)});{node} return __bt_it;}}"

    def hook_other(self, node: Node, scope: list[Variable]) -> None:
        value = part(node, "value")
        if node.type == "init_declarator" and value and value.type == "lambda_expression":
            self._function(value, "", text(part(node, "declarator")))


def _parameter(node: Node) -> Parameter:
    name = next(descendants(part(node, "declarator") or node, *NAMES), None)
    return Parameter(text(name), " ".join(text(node).split()))


def _filling(literal: Literal, number: int, levels: str) -> str:
    name, cols = literal.name, len(literal.rows[0])
    examples = [f"(__bt_long){name}[{at // cols}][{at % cols}]" for at in literal.examples.values()]
    cast = f"(__typeof__({name}[0][0]))" if levels == "[[" else ""
    cells = (
        f"for (__bt_long __c = 0; __c < __bt_cols(0); __c++) "
        f"{name}[__r][__c] = {cast}__bt_cell(0, __r, __c, 0, __e);"
    )
    return (
        f"if (__bt_replaces({number})) {{ __bt_long __e[] = {{{', '.join([*examples, '0'])}}};"
        + f"{name}.resize(__bt_rows(0));" * literal.can_resize
        + "for (__bt_long __r = 0; __r < __bt_rows(0); __r++) {"
        + f"{name}[__r].resize(__bt_cols(0));" * literal.can_resize
        + (f"{name}[__r] = __bt_row(__r);" if levels == "[*" else cells)
        + "}}"
    )
