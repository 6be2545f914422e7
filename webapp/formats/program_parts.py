"""Which of some files of code could start a program, and which others that program uses."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePosixPath

from webapp.checking.call_text import split_call
from webapp.running.code_text import MAIN, bare
from webapp.running.program import File

_WINDOWS = r"\b(?:pygame|tkinter|matplotlib|PyQt\d|javax\.swing|javafx)\b"
_IMPORT = re.compile(
    r"(?m)(?:^|[;:])[ \t]*+(?:from +([\w.]++) +)?import\b[ \t]*+(\([^()]*+\)|(?:\\\n|[^\n#;])*+)"
)
_FUNCTION = re.compile(
    r"\b((?:\w++::~?)?\w++)\s*+\((?:[^;{}()]++|\([^;{}()]*+\))*+\)[\w\s]{0,60}+(?::[^;{}]{0,300}+)?\{"
)
_PYTHON_FUNCTION = re.compile(r"(?m)^[ \t]*+def +(\w++)|^(\w++) *+= *+lambda\b")
_GLOBAL = re.compile(r"(?m)^(?!extern|using|typedef)\w[\w *]{0,80}[ *](\w++) *+[=;\[]")
_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s++(\w++)")
_KEYWORDS = {"main", "if", "for", "while", "switch", "catch"}
_TEST_TOOL = r"(?m)^[ \t]*+(?:import|from|#include)\b.{0,60}\b(?:unittest|pytest|junit|gtest)\b"


class _Source:
    def __init__(self, file: File) -> None:
        self.file, self.path = file, PurePosixPath(file.name)
        self.folders, self.stem = set(map(str, self.path.parents)), self.path.stem
        self.base_name, self.folder_name = self.path.name, self.path.parent.name
        self.family = {".py": "python", ".java": "java"}.get(file.suffix, "c")
        self.is_header = file.suffix in (".h", ".hpp")
        self.code = file.text if self.family == "python" else bare(file.text)
        self.words = set(re.findall(r"\w+", self.code))
        self.has_main = self.family != "python" and bool(MAIN.search(self.code))

    @cached_property
    def imports(self) -> set[str]:
        """The words in the file's imports, or the names of the files that it includes."""
        if self.family == "python":
            lines = " ".join(" ".join(each) for each in _IMPORT.findall(self.code))
            run = re.findall(r"""(?:import_module|__import__)\(["']([\w.]++)""", self.code)
            return set(re.findall(r"\w+", " ".join([lines, *run])))
        included = re.findall(r'#\s*+include\s*+["<]([^">\n]++)', self.file.text)
        return {posixpath.basename(name) for name in included}

    @cached_property
    def functions(self) -> set[str]:
        return set(_FUNCTION.findall(self.code)) - _KEYWORDS

    @cached_property
    def callables(self) -> set[str]:
        """The names of its functions and methods, without their classes."""
        if self.family == "python":
            return {a or b for a, b in _PYTHON_FUNCTION.findall(self.code)}
        return {name.rpartition(":")[2] for name in self.functions}

    @cached_property
    def types(self) -> set[str]:
        return set(_TYPE.findall(self.code))

    @cached_property
    def defines(self) -> set[str]:
        if self.family == "java":
            return self.types
        return self.functions | set(_GLOBAL.findall(self.code))

    @cached_property
    def needs(self) -> set[str]:
        """The names that another file may have to define."""
        if self.family == "java":
            return self.words
        called = re.findall(r"(?<![\w.>])(\w++)\s*+\(", self.code)
        declared = " ".join(re.findall(r"\bextern\b[^;{]{0,200}", self.code))
        return {*called, *re.findall(r"\w+", declared)}

    @cached_property
    def does_something(self) -> bool:
        if self.family != "python":
            return self.has_main
        return bool(re.search(r"(?m)^(?!def |class |import |from |#)\w.*[(:]", self.code))

    @cached_property
    def looks_like_tests(self) -> bool:
        own = re.findall(r"\bdef (\w+)", self.code) if self.family == "python" else self.functions
        only_asserts = "assert" in self.words and all("test" in name.lower() for name in own)
        is_so_named = re.search(r"^[Tt]est|_tests?$|Tests?$", self.path.stem)
        return bool(only_asserts or is_so_named or re.search(_TEST_TOOL, self.file.text))


class Parts:
    """How a set of source files depend on each other. Methods take and return file names.

    If some files define what an exercise's `calls` are about, only those can be the program.
    """

    def __init__(self, code: Iterable[File], calls: Iterable[str] = ()) -> None:
        self._sources = {file.name: _Source(file) for file in sorted(code)}
        self._used = {name: self._reached([each]) for name, each in self._sources.items()}
        self._answering = {name for call in calls for name in self._reaching(call)}
        self._tests = {
            name
            for name, each in self._sources.items()
            if len(self._used[name]) > 1 and each.looks_like_tests
        }

    def used_by(self, main: str, beside: Iterable[File] = ()) -> set[str]:
        """The files that `main` or the code in `beside` uses, including `main` itself."""
        others = [_Source(file) for file in beside if file.language]
        return self._reached([self._sources[main], *others]) & self._sources.keys()

    def ranked(self) -> list[str]:
        """All the files, with the one most likely to start the program first."""
        return sorted(self._sources, key=self._unlikelihood)

    def does_something(self, name: str) -> bool:
        """Whether the file runs any code, rather than only defining things."""
        return self._sources[name].does_something

    def rivals_of(self, main: str) -> list[str]:
        """The other files that could start a different program. Identical copies are left out."""
        seen, rivals = [self._texts(main)], []
        for name in self.ranked():
            is_another = name not in self._used[main] and self._could_start(name)
            is_another = is_another and (name in self._answering or not self._answering)
            if is_another and self._texts(name) not in seen:
                seen.append(self._texts(name))
                rivals.append(name)
        return rivals

    def defining(self, call: str) -> set[str]:
        """The files that have the function that a call is about, in the class that it names."""
        text = split_call(call)
        owner = re.search(r"\b([A-Z]\w*)(?:\(\))?(?:\.|::)$", text.before)
        return {
            name
            for name, each in self._sources.items()
            if text.function in each.callables and (not owner or owner[1] in each.types)
        }

    def starts(self) -> list[str]:
        """Every file that could start a program, copies too."""
        return [name for name in self._sources if self._could_start(name)]

    def _reaching(self, call: str) -> set[str]:
        """The files from which the call reaches its function. Python must import it by name."""
        homes, function = self.defining(call), split_call(call).function
        return homes | {
            name
            for name, each in self._sources.items()
            if homes & self._used[name] and (each.family != "python" or function in each.imports)
        }

    def _texts(self, main: str) -> set[str]:
        return {self._sources[name].file.text for name in self._used[main]}

    def _could_start(self, name: str) -> bool:
        source = self._sources[name]
        if source.is_header or name in self._tests or self._is_a_module(name):
            return False
        if source.family == "python":
            return source.stem != "__init__" and "(" in source.code
        # An exercise may ask for only a function.
        return source.has_main or bool(source.functions)

    def _is_a_module(self, name: str) -> bool:
        return any(
            name in used and user not in self._tests and user not in self._used[name]
            for user, used in self._used.items()
        )

    def _unlikelihood(self, name: str) -> tuple[bool, ...]:
        source = self._sources[name]
        stem, text, is_python = source.stem, source.file.text, source.family == "python"
        others = {each.stem for each in self._sources.values() if each is not source}
        return (
            not text.strip(),
            name not in self._answering,
            source.is_header,
            name in self._tests and not source.has_main,
            not is_python and not source.has_main,
            name in self._tests,
            bool(
                re.search(r"(?i)^te?mp|^try$|^old|^test|_test$|^(setup|__init__|conftest)$", stem)
            ),
            self._is_a_module(name),
            is_python and not source.does_something,
            bool(re.search(_WINDOWS, text)),
            not (re.search("(?i)maze|solv|path", text) or others & source.words),
            stem.lower() not in ("main", "__main__"),
            bool(re.search("(?i)gen|creat|make|build", stem)),
            not re.search("(?i)solv|search|path|dfs|bfs", text),
        )

    def _reached(self, first: list[_Source]) -> set[str]:
        parts, names = list(first), {each.file.name for each in first}
        for user in parts:
            spare = [
                each
                for name, each in self._sources.items()
                if name not in names and each.family == user.family
            ]
            uses = _imported if user.family == "python" else _linked
            is_given = self._sources.get(user.file.name) is not user
            found = uses(user, spare, parts) + _called(user, spare, parts) * is_given
            parts += dict.fromkeys(found)
            names |= {each.file.name for each in found}
        return {each.file.name for each in parts}


def _distance(user: _Source, other: _Source) -> int:
    return len(user.folders ^ other.folders)


def _nearest(user: _Source, other: _Source, among: list[_Source]) -> bool:
    """Whether `other` is the nearest to `user` of the files with the same name.

    This matters when there is a folder for each version of a program.
    """
    namesakes = (each for each in among if each.base_name == other.base_name)
    return _distance(user, other) == min(_distance(user, each) for each in namesakes)


def _imported(user: _Source, spare: list[_Source], parts: list[_Source]) -> list[_Source]:
    def is_imported(other: _Source) -> bool:
        is_in_package = other.folder_name in user.imports
        if other.stem == "__init__":
            return is_in_package or other.folders <= user.folders
        is_named = other.stem in user.imports
        return is_named and (is_in_package or _nearest(user, other, spare + parts))

    return list(filter(is_imported, spare))


def _linked(user: _Source, spare: list[_Source], parts: list[_Source]) -> list[_Source]:
    """The files that `user` needs in C, C++ or Java: its includes, and one per undefined name."""
    found = [s for s in spare if s.base_name in user.imports and _nearest(user, s, spare + parts)]
    defined = set[str]().union(*(each.defines for each in parts + found))
    related = (s for s in spare if s.defines & user.words or user.base_name in s.imports)
    for other in sorted(
        (each for each in related if not each.is_header and each not in found),
        key=lambda s: (
            _distance(user, s),
            s.has_main,
            s.stem not in user.words,
            len(s.stem),
        ),
    ):
        new = other.defines - defined
        if user.family == "java":
            is_used = bool(new & user.needs)
        elif other.has_main:
            is_used = bool(new & other.functions & user.needs) and not user.is_header
        else:
            is_its_body = user.is_header and user.base_name in other.imports
            is_used = bool(
                new & (user.needs | other.functions & user.words) or (is_its_body and new)
            )
        if is_used:
            found.append(other)
            defined |= new
    return found


def _called(user: _Source, spare: list[_Source], parts: list[_Source]) -> list[_Source]:
    """The Java files that define a method which an exercise calls without naming the class."""
    if user.family != "java":
        return []
    lacking = user.words.difference(*(each.functions for each in parts))
    return [each for each in spare if each.functions & lacking]
