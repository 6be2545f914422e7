"""Reading an answer in what a program prints. A way to read it must first get the samples right."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from webapp.maze.directions import Cell, way_between
from webapp.maze.shortest import shortest_path
from webapp.messages import Message
from webapp.sources.programs.experiments import shape_of
from webapp.teaching.judging.answers import length_extra
from webapp.teaching.judging.claims import Claim, Reader, Sample, Samples, Spelling, spelling_of
from webapp.teaching.judging.printout import Listing, lines_of, listings_in, numbers_in

_THING = r"(?:path|solution|route|way|exit|maze)"
_NO = re.compile(
    rf"\bno (?:\w+ ){{0,2}}{_THING}|{_THING}.*(?:n't|\bnot\b|cannot)"
    r"|(?:n't|\bnot\b|cannot|unable|failed)"
    r".*(?:find|found|solv|reach|exist|possible|escap)|unsolvable|unreachable|impossible"
    r"|\bfalse\W*$|^\W*no\W*$|[沒没無无].{0,4}[路解口]|找不到|走不|[無无]法|未找到",
    re.I,
)
_YES = re.compile(
    rf"(?:{_THING}.*(?:found|exists|solvable)|found (?:an?|the) {_THING}|\btrue|^\W*yes)[.!]*\s*$"
    r"|(?:找到|有)(?:出口|路徑|路径|路|解)[了。！!]*\s*$",
    re.I,
)
_SENTENCE = re.compile(
    r"\b(?![udlrnsew]+\b)(?=\w*[aeiou])(?=\w*[b-df-hj-np-tv-z])[a-z]{3}|[^\W\0-~]{2}", re.I
)
PATH_WORDS = re.compile("path|route|solution|way|路|解")
SEARCH_WORDS = re.compile("visit|explor|search|travers|current|try|order|拜訪|走過|搜")
_COUNT_WORDS = re.compile(r"(?:path|way|route|solution)\b|[條条種种]")


def said_in(line: str) -> bool | None:
    """Whether a line says yes or no in so many words."""
    return False if _NO.search(line[:200]) else True if _YES.search(line[:200]) else None


class Words(NamedTuple):
    shapes: frozenset[str] = frozenset()
    """Lines that come only with one outcome. With none, its last yes or no is taken at its word."""
    mean: bool = True
    name: Message = Message("the yes or no that it prints")

    def claim(self, run: Sample) -> Claim | None:
        if (lines := lines_of(run.walk)) is None:
            return None
        if self.shapes:
            return Claim(self.shapes.isdisjoint(map(shape_of, lines)) != self.mean)
        return next((Claim(said) for said in _sayings(run)[-1:]), None)


class Paths(NamedTuple):
    key: tuple[str, str]
    spelling: Spelling
    only_if_found: bool
    counts: bool
    name: Message = Message("the path that it prints")

    def claim(self, run: Sample) -> Claim | None:
        if lines_of(run.walk) is None:
            return None
        paths: list[list[Cell]] = []
        for listing in _listed(run, self.key):
            path = self.spelling.path(listing.steps, run)
            # One cell to a line, a path that comes back to its entrance looks like two.
            is_cut = paths and not listing.is_one_line and paths[-1][-1] not in run.exits
            if is_cut and way_between(paths[-1][-1], path[0]) in run.ways:
                path = paths.pop() + path
            paths.append(path)
        # Between neighbours, a path without its ends has nothing to print.
        is_told = self.only_if_found and (paths or len(shortest_path(run.maze)) not in (1, 2, 3))
        total = len(paths) if self.counts and is_told else None
        return Claim(bool(paths) if is_told else None, total, paths)


class Number(NamedTuple):
    key: tuple[str, int]
    nothing: int | None
    extra: int | None
    """None for a count of paths. For a length, what to add for the number of cells."""
    name: Message = Message("the number that it prints")

    def claim(self, run: Sample) -> Claim | None:
        if lines_of(run.walk) is None:
            return None
        number = numbers_in(run.walk.printed).get(self.key)
        if number is None or number == self.nothing:
            return Claim(False) if number == self.nothing else None
        if self.extra is None:
            return Claim(number > 0, number)
        return Claim(True, cells=number + self.extra)


def printed_readers(samples: Samples, wants_best: bool) -> list[Reader]:
    if any(lines_of(run.walk) is None for run in samples):
        return []
    return [*_words(samples), *_paths(samples, wants_best), *_numbers(samples, wants_best)]


def unchanging_words(samples: Samples) -> list[Reader]:
    """One yes, or one no, whatever the maze is: so on some it is wrong."""
    said = {tuple(_sayings(run)) for run in samples if lines_of(run.walk) is not None}
    return [Words()] if said in ({(True,)}, {(False,)}) else []


def _sayings(run: Sample) -> list[bool]:
    return [said for said in map(said_in, lines_of(run.walk) or []) if said is not None]


def _words(samples: Samples) -> Iterator[Words]:
    yes = _only_in(samples.solvable[:3], samples.sealed)
    no = _only_in(samples.sealed, samples.solvable)
    said = {mean: set(map(said_in, lines.values())) for mean, lines in [(True, yes), (False, no)]}
    if False in said[True] - {True} and False not in said[False] and True not in said[True]:
        yield from [Words()] if True in said[False] else []  # It has them the wrong way round.
        return
    for mean, lines in (True, yes), (False, no):
        if worded := frozenset(shape for shape, line in lines.items() if said_in(line) is mean):
            yield Words(worded, mean)
            return
    # In any language: a sentence, and no row of symbols or of directions.
    for mean, lines in (True, yes), (False, no):
        if wordy := frozenset(shape for shape, line in lines.items() if _SENTENCE.search(line)):
            yield Words(wordy, mean)
            return


def _only_in(these: tuple[Sample, ...], others: tuple[Sample, ...]) -> dict[str, str]:
    """Each kind of line that all of these print equally often, and none of the others at all."""
    counts = [Counter(map(shape_of, lines_of(run.walk) or [])) for run in these]
    absent = {shape_of(line) for run in others for line in lines_of(run.walk) or []}
    lines = {shape_of(line): line for line in lines_of(these[0].walk) or []}
    return {
        shape: line
        for shape, line in lines.items()
        if shape not in absent and len({each[shape] for each in counts}) == 1
    }


def _listed(run: Sample, key: tuple[str, str]) -> list[Listing]:
    return listings_in(run.walk.printed).get(key, [])


def _paths(samples: Samples, wants_best: bool) -> Iterator[Paths]:
    for key, listings in list(listings_in(samples.corridor.walk.printed).items())[:20]:
        given = [([each.steps for each in _listed(run, key)], run) for run in samples.solvable]
        first, spelling = listings[0], spelling_of(given[:2])
        only_if_found = not any(_listed(run, key) for run in samples.sealed)
        is_called_path = PATH_WORDS.search(first.label) and not SEARCH_WORDS.search(first.label)
        # The cells in the order visited are a path too, where there is no dead end.
        if SEARCH_WORDS.search(first.label) and not is_called_path:
            continue
        is_meant = (
            only_if_found and (is_called_path or not first.label or spelling_of(given[2:3]))
        ) or (is_called_path and first.is_one_line)
        # One direction for each move can be nothing but a path, and is judged even if wrong here.
        moves = len(shortest_path(samples.corridor.maze)) - 1
        if key[0] == "directions" and len(listings) == 1 and len(first.steps) == moves > 2:
            spelling = spelling or spelling_of(given[:1]) or Spelling()
        if spelling and is_meant and len(first.steps) > 1:
            counts = [len(paths) for paths, _ in given]
            lists_all = counts[:3] == [1, 1, 1] and counts[3] > 1 and not wants_best
            yield Paths(key, spelling, only_if_found, lists_all)


def _numbers(samples: Samples, wants_best: bool) -> Iterator[Number]:
    # A corridor has one path, so an answer is printed once. A line for each move is none.
    lines = lines_of(samples.corridor.walk) or []
    times = Counter(key for line in lines for key in numbers_in(line))
    for key in [key for key, count in times.items() if count == 1][:20]:
        numbers = [numbers_in(run.walk.printed).get(key) for run in samples]
        [nothing, *others] = set(numbers[4:])
        if others or nothing in numbers[:4]:
            continue
        is_named = nothing == 0 and _COUNT_WORDS.search(key[0])
        if numbers[:3] == [1, 1, 1] and not nothing and not wants_best:
            if (numbers[3] or 0) > 1 or is_named:
                yield Number(key, nothing, None)
        elif (extra := length_extra(numbers[:3], samples)) is not None and (nothing or 0) < 1:
            yield from [] if SEARCH_WORDS.search(key[0]) else [Number(key, nothing, extra)]
