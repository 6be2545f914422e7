"""Which of a program's values are its answer, and what each claims."""

import re
from typing import NamedTuple

from webapp.maze.directions import STRAIGHT
from webapp.maze.shortest import shortest_path
from webapp.messages import Message
from webapp.sources.programs.understanding import Understanding
from webapp.sources.programs.walks import Answer
from webapp.teaching.judging.claims import Claim, Sample, Samples, Spelling, Steps, spelling_of

_CELL = re.compile(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})")
_NO_ANSWER = re.compile("main|test|demo|run|print|show|display|draw", re.IGNORECASE)
_WANTS_THEM_ALL = re.compile("count|all|paths|ways|routes|num", re.IGNORECASE)
_HOLDS_THE_PATH = re.compile(
    r"(?!.*(?:visit|seen|explor|tri|curr|te?mp|search)).*(?:path|route|sol)"
)
_NOTHING = Answer("empty", "")
Key = tuple[str, str]


class ValueReader(NamedTuple):
    key: Key
    nothing: Answer | None
    """What it gives when there is no path, besides any empty value; None if it does not say."""
    counts: bool = False
    spelling: Spelling | None = None
    """None if its paths are not understood."""
    extra: int | None = None
    """If it is the length of a path: what to add to it for the number of cells."""

    @property
    def name(self) -> Message:
        if self.key[0] == "variable":
            return Message("the variable %(name)s", name=self.key[1])
        return Message("what %(name)s returns", name=_function(self.key))

    def claim(self, run: Sample) -> Claim | None:
        answer = run.walk.answers.get(self.key)
        if answer is None:
            return None
        if answer == self.nothing or answer.is_nothing:
            return Claim(False, 0 if self.counts else None) if self.nothing else None
        paths = (
            [self.spelling.path(steps, run) for steps in _steps(answer)] if self.spelling else []
        )
        count = _count(answer)
        cells = None if self.extra is None or count is None else count + self.extra
        return Claim(self.nothing and True, count if self.counts else None, paths, cells)


def value_readers(samples: Samples, known: Understanding, wants_best: bool) -> list[ValueReader]:
    """Its answer; and then any path that it leaves in a variable."""
    keys = list(dict.fromkeys(key for run in samples for key in run.walk.answers))
    readers = {key: _reader(key, samples, known, wants_best) for key in keys}
    main = _main_reader(readers, samples, known)
    # A loop's variables hold whichever path it took last.
    held = [] if samples.corridor.walk.is_loop else [k for k in keys if k[0] == "variable"]
    left = [
        ValueReader(key, None, spelling=spelling)
        for key in held
        if _HOLDS_THE_PATH.match(key[1].lower()) and not (main and main.key == key)
        if (spelling := _spelling(key, samples))
    ]
    return [*filter(None, [main]), *left]


def _main_reader(
    readers: dict[Key, ValueReader | None], samples: Samples, known: Understanding
) -> ValueReader | None:
    """The outermost result that can be read as an answer; failing that, a variable that is one."""
    results = [
        key for key in readers if key[0] == "result" and _function(key) in known.gives_values
    ]
    variables = [key for key in readers if key[0] == "variable"]
    collected = next((r for key in variables if (r := readers[key]) and r.counts), None)
    for key in reversed(results):
        if reader := readers[key]:
            return reader
        # What never changes is a wrong answer, unless the program keeps its answer elsewhere.
        values = {run.walk.answers.get(key) for run in samples}
        [value] = values if len(values) == 1 else [None]
        plain = value and (value.is_nothing or value.kind == "truth")
        if plain and not collected and not _NO_ANSWER.match(key[1]) and " " not in key[1]:
            return ValueReader(key, _NOTHING)
    return collected or next(filter(None, map(readers.get, variables)), None)


def _function(key: Key) -> str:
    return key[1].partition(" ")[0]


def _reader(
    key: Key, samples: Samples, known: Understanding, wants_best: bool
) -> ValueReader | None:
    runs = samples.corridor, samples.two_routes, samples.sealed_exit, samples.sealed_entrance
    one, two, sealed, boxed = (run.walk.answers.get(key) for run in runs)
    if not boxed and (ending := samples.sealed_entrance.walk.ending) and ending.on_purpose:
        sealed = boxed = _NOTHING  # It raises an exception to say that there is no path.
    if not (one and boxed):
        return None
    is_result = key[0] == "result"
    values = [value for value in (one, two, sealed, boxed) if value]
    if is_result and all(value.kind == "truth" for value in values) and len(set(values)) > 1:
        inverted = one.is_nothing and not boxed.is_nothing and sealed == boxed
        return None if inverted else ValueReader(key, _NOTHING)
    speaks_for_itself = (
        is_result and boxed.is_nothing and (one.kind in ("path", "paths") or one.value == "1")
    )
    if one == boxed or one.is_nothing or not (sealed == boxed or speaks_for_itself):
        return None
    if one.kind not in ("truth", "number", "path", "paths") and not is_result:
        return None
    spelling = _spelling(key, samples)
    # Directions and empty paths can be read in one way only, and so are judged even if wrong here.
    if not spelling and one.kind in ("path", "paths") and "," not in one.value:
        is_meant = is_result or (one.kind == "paths" and _HOLDS_THE_PATH.match(key[1].lower()))
        spelling = Spelling() if is_meant else None
    counts = False
    if one.kind in ("number", "paths") and not wants_best:
        diagonal = "diagonal" in known.traits and one.kind == "paths"
        several = bool(two and (_count(two) or 0) > 1)
        named = is_result and bool(_WANTS_THEM_ALL.search(key[1]))
        counts = (_count(one) == 1 or diagonal) and (several or named)
    if not is_result and not (counts or one.kind == "truth" or spelling):
        return None
    lengths = [_count(run.walk.answers.get(key, _NOTHING)) for run in samples[:3]]
    extra = length_extra(lengths, samples) if one.kind == "number" else None
    return ValueReader(key, boxed, counts, spelling, extra)


def length_extra(numbers: list[int | None], samples: Samples) -> int | None:
    """If these are the lengths of the first samples' paths: what makes each a number of cells."""
    cells = [len(shortest_path(run.maze)) for run in samples[: len(numbers)]]
    return next((extra for extra in (0, 1, 2) if numbers == [n - extra for n in cells]), None)


def _spelling(key: Key, samples: Samples) -> Spelling | None:
    """By both corridors; or by the first, if it gets the other wrong."""
    given = [(_steps(run.walk.answers.get(key, _NOTHING)), run) for run in samples[:2]]
    return spelling_of(given) or spelling_of(given[:1])


def _count(answer: Answer) -> int | None:
    number = answer.value.partition("|")[0]
    is_count = answer.kind in ("number", "paths") and re.fullmatch("[0-9]{1,18}", number)
    return int(number) if is_count else None


def _steps(answer: Answer) -> list[Steps]:
    if answer.kind not in ("path", "paths"):
        return []
    return [
        [(int(row), int(col)) for row, col in _CELL.findall(text)]
        or [word for word in text.split() if word in STRAIGHT]
        for text in answer.value.split("|")[answer.kind == "paths" :]
    ]
