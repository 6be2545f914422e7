"""Compiling a program: with its hooks if that can be done, and else as the student wrote it."""

import re
import shlex
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from tree_sitter import Node

from webapp.running.code_text import MAIN, bare
from webapp.running.compiled import java25
from webapp.running.compiled.call_c import CCallWriter
from webapp.running.compiled.call_java import TYPES, JavaCallWriter
from webapp.running.compiled.calling import CALL_NAME, UnfitCallError, WrittenCall
from webapp.running.compiled.hook_c import CHookWriter
from webapp.running.compiled.hook_java import BT, JavaHookWriter
from webapp.running.compiled.hook_nodes import NodeHookWriter
from webapp.running.compiled.hooking import Hooks
from webapp.running.compiled.syntax import Source, ancestors, descendants, named, part, text
from webapp.running.compiled.toolchain import JAVAC, java_version, kit_for, make
from webapp.running.endings import Cause, Ending
from webapp.running.program import File, Program

CALLS_ENTRY = BT
"""The Java class that makes a job's call; with no call, it does nothing."""
_DEFINES = re.compile(
    r"\b(?:class|enum|interface|record) +(\w+)"
    r"|(?m:^)[\w:<>*& \t,]*?(\w+)(?:::~?\w+)?\s*\([^;(){}]*\)[\w\s]*[{:]"
)
_INCLUDE = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?([^">\n]+)')
_QUOTED = re.compile(r"""(["'])(?:\\.|[^\\])*?\1""")
_ERROR = re.compile(r"(?m)^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)")
_MISSING = re.compile(r"(\S+): No such file or directory|package (\S+) does not exist")
_VISUAL_STUDIO = re.compile(
    r"\b(?:[fs]?(?:scanf|printf)|f(?:re)?open|str(?:n?cpy|cat|tok)|gets)_s\b"
)
_UNITS = ".c", ".cc", ".cpp"
_MAX_ROUNDS = 4


class Build(NamedTuple):
    files: dict[str, bytes]
    hooks: Hooks
    is_hooked: bool
    entry: str
    """For Java, the class to start."""
    calls: dict[str, WrittenCall]
    hosts: dict[int, str]
    """For Java, the class that holds each call."""
    unfit_calls: dict[str, str]
    """For each call that was left out, why it does not compile."""
    error: Ending | None


@lru_cache(maxsize=8)
def build(language: str, files: tuple[File, ...], templates: tuple[str, ...] = ()) -> Build:
    """Compile the program. The student sees only errors in the code as written, without hooks."""
    is_old_java = language == "java" and java_version() < java25.VERSION
    if language == "java" and not is_old_java:
        files = tuple(map(java25.with_a_class, files))
    program = Program(files[0].text, language=language, name=files[0].name, files=files[1:])
    builder = _Builder(program, templates)
    if (hooked := builder.with_calls("all")).files:
        return hooked
    if not (untouched := builder.attempt("none", {})[0]).files:
        reason = builder.needs_java_25() if is_old_java else None
        return untouched._replace(error=reason or untouched.error)
    without_nodes = ["no-nodes"] * hooked.hooks.follows_nodes
    for hooking in [*without_nodes, "light", *["none"] * bool(templates)]:
        if (lighter := builder.with_calls(hooking)).files:
            return lighter
    return untouched._replace(unfit_calls={each: each for each in templates})


class _Builder:
    def __init__(self, program: Program, templates: tuple[str, ...]) -> None:
        self._program, self._templates = program, templates
        self._is_java, self._is_cpp = program.language == "java", program.language == "cpp"
        self._needed = _needed(program, " ".join(templates))
        self._code = "\n".join(bare(source.file.text) for source in self._needed)
        self._has_main = bool(MAIN.search(self._code))

    def needs_java_25(self) -> Ending | None:
        return java25.first_use(self._needed)

    def with_calls(self, hooking: str) -> Build:
        """Compile with the test calls. If a call does not compile, try again without that call."""
        calls, unfit = self._written_calls()
        for _ in range(_MAX_ROUNDS):
            built, said = self.attempt(hooking, calls)
            if built.files or not (refused := _refused(calls, said)):
                break
            unfit |= refused
            calls = {template: call for template, call in calls.items() if template not in unfit}
        return built._replace(unfit_calls=unfit)

    def _written_calls(self) -> tuple[dict[str, WrittenCall], dict[str, str]]:
        calls, unfit = {}, {}
        functions = self._hooked("light")[1].functions if self._templates else []
        for number, template in enumerate(self._templates):
            try:
                calls[template] = (
                    JavaCallWriter(template, functions, self._code)
                    if self._is_java
                    else CCallWriter(template, functions, self._code, self._is_cpp)
                ).written(number)
            except UnfitCallError as error:
                unfit[template] = str(error)[:200]
        return calls, unfit

    def _hooked(self, hooking: str) -> tuple[list[Source], Hooks]:
        sources = [Source(each.file, each.first_line, each.root) for each in self._needed]
        hooks, light = Hooks(), hooking == "light"
        follows_nodes = hooking == "all" and not self._is_java
        nodes = NodeHookWriter(sources, self._is_cpp, self._code) if follows_nodes else None
        writer = (
            JavaHookWriter(hooks, light)
            if self._is_java
            else CHookWriter(hooks, light, self._is_cpp, self._code, nodes)
        )
        if hooking != "none" and not any(source.is_too_deep for source in sources):
            for source in sorted(sources, key=lambda each: each.file.suffix not in (".h", ".hpp")):
                writer.hook(source)
        return sources, hooks

    def attempt(self, hooking: str, calls: dict[str, WrittenCall]) -> tuple[Build, str]:
        """Compile once. Return the build and the compiler's output."""
        sources, hooks = self._hooked(hooking)
        entry, hosts = "", {}
        if self._is_java:
            by_path = {_java_path(source.file): source for source in sources}
            hosts = _add_java_calls(sources, calls.values())
            entry = _java_entry(sources[0].file) if self._has_main else CALLS_ENTRY
            if not self._has_main:
                _import_java_util(sources[0])
            command = _java_command(by_path)
        else:
            by_path = {_c_path(source.file, self._program): source for source in sources}
            units = _units(by_path)
            _rename_mains(sources, self._is_cpp)
            _add_c_calls([by_path[path] for path in units], calls.values())
            command = self._c_command(by_path, units, hooking != "none" or bool(calls))
        # Each call may have an error of its own, so the compiler's output may be long.
        script = (
            f"mkdir -p out; {command} >said 2>&1 || rm -rf out/*; head -c 2000000 said >out/said"
        )
        texts = {path: source.edited() for path, source in by_path.items()}
        made, _ = make(script, texts, kit_for(self._program.language))
        said = made.pop("said", b"").decode(errors="replace")
        error = None if made else _error(said[:9000], by_path)
        is_hooked = hooking != "none" and not any(source.is_too_deep for source in sources)
        return Build(made, hooks, is_hooked, entry, calls, hosts, {}, error), said

    def _c_command(self, sources: dict[str, Source], units: list[str], uses_kit: bool) -> str:
        folders = dict.fromkeys(f"./{PurePosixPath(path).parent}" for path in sources)
        options = ["-w", "-no-pie", *(f"-I{each}" for each in folders), "-idirafter", "/kit"]
        options += [f"-fmax-errors={3 + 10 * len(self._templates) * uses_kit}"]
        has_everything = uses_kit and "stdc++.h" in _included(sources.values())
        headers = ["hooks.h"] * uses_kit
        if self._is_cpp and (has_everything or not self._has_main):
            headers = ["everything.h"]
        headers += ["judge.h"] * (not self._has_main)
        own = {name for source in sources.values() for name in _functions_in(source)}
        if (used := set(_VISUAL_STUDIO.findall(self._code))) and used.isdisjoint(own):
            headers.append("visual_studio.h")
        options += [word for header in headers for word in ("-include", f"/kit/{header}")]
        compiler = "g++ -x c++" if self._is_cpp else "gcc -x c"
        listed = shlex.join([*options, *(f"./{path}" for path in units)])
        linked = "-x none /kit/runtime.o -Wl,--wrap=main -lm -ldl -o out/program"
        return f"{compiler} $C_OPTIONS {listed} {linked}"


def _refused(calls: dict[str, WrittenCall], said: str) -> dict[str, str]:
    """The calls that the compiler or the linker rejects, each with its error message."""
    words: dict[int, str] = {}
    # gcc names the function before its error; javac quotes the line after.
    for found in re.finditer(
        rf"error: (?P<java>.*)\n.*static void {CALL_NAME}(?P<quoted>\d+)\("
        r".*\n.*\n(?: +symbol: +(?P<symbol>.*))?"
        rf"|{CALL_NAME}(?P<named>\d+)(?=(?s:.{{0,2000}}?)error: (?P<c>.*))",
        said,
    ):
        reason = ": ".join(filter(None, found.group("java", "symbol", "c")))
        words.setdefault(int(found["quoted"] or found["named"]), reason[:200])
    missing = set(re.findall(r"undefined references? to `(?:\w+::)*(\w+)", said))
    lacking = {t: missing.intersection(re.findall(r"\w+", t)) for t in calls}
    return {t: words[call.number] for t, call in calls.items() if call.number in words} | {
        template: min(names) for template, names in lacking.items() if names
    }


def _needed(program: Program, calls: str) -> list[Source]:
    """The files to compile: the first file, and each file that a needed file includes or uses.

    A second file with a `main` may be another program, so it is used only for a missing function.
    """
    parsed, line = [], 1
    for file in program.sources:
        parsed.append(Source.parse(file, line, program.language))
        line += file.lines
    needed = parsed[:1]
    spare = sorted(parsed[1:], key=lambda each: bool(MAIN.search(bare(each.file.text))))
    for source in needed:
        used = bare(source.file.text) + bare(calls) * (source is needed[0])
        words = set(re.findall(r"\w+", used))
        # In Java, the code names the class of each method that it calls.
        called = set(re.findall(r"(\w+)\s*\(", bare(calls) if program.language == "java" else used))
        included = _included([source])
        for other in spare:
            code, name = bare(other.file.text), PurePosixPath(other.file.name).name
            defined = {a or b for a, b in _DEFINES.findall(code)} - {
                "main",
                "if",
                "for",
                "while",
                "switch",
            }
            if program.language == "java":
                is_used = PurePosixPath(_java_path(other.file)).stem in words
                is_used = is_used or bool(
                    words & _java_types(code) - _java_types(bare(source.file.text))
                    and not MAIN.search(code)
                )
                is_used = is_used and all(
                    _java_path(other.file) != _java_path(s.file) for s in needed
                )
            else:
                is_header = other.file.suffix in (".h", ".hpp")
                is_used = name in included or bool(
                    words & defined and not (is_header or MAIN.search(code))
                )
            lacking = called.difference(*map(_functions_in, needed))
            is_used |= other.file.suffix not in (".h", ".hpp") and bool(
                lacking & _functions_in(other)
            )
            if is_used and all(other is not each for each in needed):
                needed.append(other)
    return needed


def _definitions(source: Source) -> list[tuple[Node, Node]]:
    """For each function in the file, the syntax nodes of its definition and of its name."""
    found = []
    for node in descendants(source.root, "function_definition", "method_declaration"):
        head = next(descendants(part(node, "declarator") or node, "function_declarator"), None)
        if name := part(node, "name") or part(head, "declarator"):
            found.append((node, name))
    return found


def _functions_in(source: Source) -> set[str]:
    return {text(name).rpartition("::")[2] for _, name in _definitions(source)} - {"main"}


def _included(sources: Iterable[Source]) -> set[str]:
    return {name for source in sources for name in _INCLUDE.findall(text(source.root))}


def _c_path(file: File, program: Program) -> str:
    is_main = file == program.main and file.suffix not in _UNITS
    return file.name + ".c" * is_main


def _units(sources: Mapping[str, Source]) -> list[str]:
    """The files to pass to the compiler: every source file that no other file includes."""
    included = _included(sources.values())
    units = (path for path in sources if path.lower().endswith(_UNITS))
    return [path for path in units if PurePosixPath(path).name not in included]


def _rename_mains(sources: list[Source], is_cpp: bool) -> None:
    """Rename every `main` after the first file's, and a `void main`, which C++ does not allow."""
    first = None
    for source in sources:
        for node, name in _definitions(source):
            if text(name) != "main" or ancestors(
                node, "field_declaration_list", "declaration_list"
            ):
                continue
            first, kind = first or source, part(node, "type")
            if source is not first:
                new = "int " * (not kind) + f"__bt_other_main{source.first_line}"
                source.replace(name.start_byte, name.end_byte, new)
            elif is_cpp and kind and text(kind) == "void":
                source.replace(kind.start_byte, name.end_byte, 'extern "C" void __bt_void_main')


def _add_c_calls(units: list[Source], calls: Iterable[WrittenCall]) -> None:
    for call in calls if units else ():
        own = call.host.source.file if call.host else File("", "")
        name = PurePosixPath(own.name).name
        unit = next((u for u in units if u.file == own or name in _included([u])), units[0])
        end = len(unit.file.text.encode(errors="replace"))
        unit.insert(end, f'\n\n#line 1 "{CALL_NAME}{call.number}"\n{call.code}\n')


def _add_java_calls(sources: list[Source], calls: Iterable[WrittenCall]) -> dict[int, str]:
    """Add each call at the end of an outermost class. Return that class's name for each call."""
    hosts = {}
    for call in calls:
        source = next(
            each for each in sources if not call.host or each.file == call.host.source.file
        )
        types = ancestors(call.host.node, *TYPES) if call.host else descendants(source.root, *TYPES)
        if host := next(iter(types), None):
            source.insert(host.end_byte - 1, f";\n{call.code}\n")
            hosts[call.number] = _package(bare(source.file.text)) + text(part(host, "name"))
    return hosts


def _import_java_util(source: Source) -> None:
    """Import java.util for a file with no `main`, as an online judge does."""
    packages = [each for each in named(source.root) if each.type == "package_declaration"]
    source.insert(packages[0].end_byte if packages else 0, "import java.util.*;")


def _java_types(code: str) -> set[str]:
    return set(re.findall(r"\b(?:class|enum|interface|record) +(\w+)", code))


def _java_path(file: File) -> str:
    """The path that javac expects, from the file's package and public class."""
    code = bare(file.text)
    public = re.search(
        r"(?m)^[ \t]?public +(?:\w+ +)*?(?:class|enum|interface|record) +(\w+)", code
    )
    first = re.search(r"\b(?:class|enum|interface|record) +(\w+)", code)
    name = public[1] if public else first[1] if first else "Main"
    return f"{_package(code).replace('.', '/')}{name}.java"


def _package(code: str) -> str:
    package = re.search(r"\bpackage +([\w.]+) *;", code)
    return f"{package[1]}." if package else ""


def _java_entry(file: File) -> str:
    """The full name of the class that holds `main`, such as `app.Outer$Inner`."""
    code, around = _QUOTED.sub("", bare(file.text)), list[str]()
    main = MAIN.search(code)
    for token in re.finditer(
        r"\b(?:class|enum|interface) +(\w+)[^{;]*\{|[{}]", code[: main.start() if main else 0]
    ):
        around[:] = around[:-1] if token[0] == "}" else [*around, token[1] or ""]
    return _package(code) + "$".join(around)


def _java_command(paths: Iterable[str]) -> str:
    listed = shlex.join(f"./{path}" for path in paths)
    options = "-J-XX:SharedArchiveFile=/kit/javac.jsa -Xmaxerrs 2000 -cp /kit -d out"
    return f"{JAVAC} {options} {listed}"


def _error(said: str, sources: dict[str, Source]) -> Ending:
    """The first error in the student's own files, in the compiler's words."""
    lines = [(sources.get(m[1]), int(m[2]), m[3]) for m in _ERROR.finditer(said)]
    used = re.finditer(r"(?m)^(?:In file included from )?(?:\./)?(.+?):(\d+)[:,]", said)
    places = [(sources[m[1]], int(m[2]), lines[0][2]) for m in used if m[1] in sources and lines]
    source, line, words = next((each for each in [*lines, *places] if each[0]), (None, 0, ""))
    if not source and "relocation truncated to fit" in said:  # Its arrays are past 2 GB.
        return Ending(Cause.MEMORY)
    if not source:
        linker = re.search(
            r"undefined reference to .*|multiple definition of [^;]*|error: .*", said
        )
        return Ending(Cause.COMPILE, 0, linker[0][:200] if linker else "")
    number = source.first_line + min(line, source.file.lines) - 1
    if missing := _MISSING.search(words):
        return Ending(Cause.MODULE, number, missing[1] or missing[2])
    if "windows.h" in text(source.root).lower() and re.search(
        "not declared|unknown type|undeclared", words
    ):
        return Ending(Cause.MODULE, number, "windows.h")
    symbol = re.search(r"symbol: +(.*)", said) if words == "cannot find symbol" else None
    return Ending(Cause.COMPILE, number, (f"{words}: {symbol[1]}" if symbol else words)[:200])
