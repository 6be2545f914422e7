"""The legend: what each symbol of a grid means. We propose one, and the user corrects it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from webapp.core.messages import InputError, Message, excerpt
from webapp.formats.reading.grid import Grid
from webapp.formats.reading.symbols import PLAIN_ENDS, symbol_name, usual_meaning

MEANINGS = {
    "wall": Message("wall"),
    "floor": Message("floor"),
    "entrance": Message("entrance"),
    "exit": Message("exit"),
    "both": Message("entrance and exit"),
}
MAX_SYMBOLS = 24
_MAX_MARKERS = 4
_OTHER = {"wall": "floor", "floor": "wall"}


@dataclass(frozen=True)
class Legend:
    meanings: dict[str, str]
    """A symbol that is missing here has no meaning that we dare to guess."""
    guessed: set[str] = field(default_factory=set)

    @property
    def notes(self) -> list[Message]:
        return [
            Message(
                "Guessed that %(symbol)s means %(meaning)s.",
                symbol=symbol_name(symbol),
                meaning=MEANINGS[meaning],
            )
            for symbol, meaning in self.meanings.items()
            if symbol in self.guessed
        ]

    def corrected(self, meanings: Mapping[str, str]) -> "Legend":
        changed = {key for key, meaning in meanings.items() if meaning != self.meanings.get(key)}
        return Legend({**self.meanings, **meanings}, self.guessed - changed)

    def swapped(self) -> "Legend":
        return self.corrected({key: _OTHER.get(old, old) for key, old in self.meanings.items()})


def propose_legend(grid: Grid) -> Legend:
    _check_variety(grid)
    symbols = [symbol for symbol, _ in grid.counts.most_common()]
    usual = {symbol: grid.hints.get(symbol) or usual_meaning(symbol) for symbol in symbols}

    def is_ground(symbol: str) -> bool:
        if usual[symbol] in _OTHER:
            return True
        return symbol in ("0", "1") or grid.counts[symbol] > (_MAX_MARKERS if usual[symbol] else 1)

    def weight(symbol: str) -> int:
        return grid.counts[symbol] * (2 if usual[symbol] in _OTHER else 1)

    ground = sorted(filter(is_ground, symbols), key=weight, reverse=True)
    # A drawing in box characters has many kinds of wall, each perhaps commoner than its floor.
    if len(ground) > 2 and usual[ground[0]] == usual[ground[1]] == "wall":
        floors = [key for key in ground if usual[key] == "floor" and grid.counts[key] > 1]
        ground[1:1] = floors[:1]
    meanings, guessed = _walls_and_floor(grid, ground[:2], usual)
    spare = []
    for symbol in symbols:
        if symbol in meanings:
            continue
        meaning = usual[symbol]
        if meaning:
            meanings[symbol] = meaning
        if meaning in _OTHER:
            guessed.add(symbol)
        could_mark = grid.hints or 0 < len(symbol.strip()) <= 2
        if meaning in (None, *_OTHER) and grid.counts[symbol] == 1 and could_mark:
            spare.append(symbol)
    spare.sort(key=lambda symbol: (symbol in meanings, symbol))
    _settle_ends(meanings, guessed, spare)
    if grid.hints:
        guessed = {symbol for symbol in meanings if symbol not in ("#000000", "#ffffff")}
    return Legend(meanings, guessed)


def with_walls(grid: Grid, legend: Legend, named: str) -> Legend:
    """The legend in which only the `named` symbols are walls: characters, or a list of them."""
    listed = set(named.upper().split(","))
    names = listed if listed & {symbol.upper() for symbol in grid.counts} else set(named.upper())
    walls = {symbol for symbol in grid.counts if symbol.upper() in names}
    if not walls:
        raise InputError(
            "None of the symbols “%(symbols)s” is in the maze.", symbols=excerpt(named)
        )
    ground = {key for key in grid.counts if legend.meanings.get(key, "floor") in _OTHER} | walls
    meanings = {symbol: "wall" if symbol in walls else "floor" for symbol in ground}
    return Legend(legend.meanings | meanings, legend.guessed - ground)


def require_meanings(grid: Grid, legend: Legend) -> None:
    for symbol, count in grid.counts.items():
        if symbol not in legend.meanings and count == 1:
            raise InputError(
                "Cannot tell what %(symbol)s at %(cell)s means.",
                symbol=symbol_name(symbol),
                cell=grid.first(symbol),
            )
        if symbol not in legend.meanings:
            raise InputError(
                "Cannot tell what %(symbol)s means (first at %(cell)s, %(count)s in all): a symbol "
                "must be one cell of wall or floor, not a code for the walls around a room.",
                symbol=symbol_name(symbol),
                cell=grid.first(symbol),
                count=count,
            )


def _check_variety(grid: Grid) -> None:
    if len(grid.counts) > MAX_SYMBOLS:
        raise InputError(
            "This has %(count)s different symbols, but a maze has at most %(limit)s.",
            count=len(grid.counts),
            limit=MAX_SYMBOLS,
        )


def _walls_and_floor(
    grid: Grid, ground: list[str], usual: Mapping[str, str | None]
) -> tuple[dict[str, str], set[str]]:
    """Meanings for the one or two symbols that most of the grid is made of."""
    known = {symbol: meaning for symbol in ground if (meaning := usual[symbol]) in _OTHER}
    if len(known) == len(ground) == len(set(known.values())):
        return known, set()
    if len(ground) == 1:
        return {ground[0]: "floor"}, set(ground)
    if len(known) == 1:
        [(symbol, meaning)] = known.items()
        [other] = set(ground) - {symbol}
        return {symbol: meaning, other: _OTHER[meaning]}, {other}
    wall = _likeliest_wall(grid, ground)
    return {symbol: "wall" if symbol == wall else "floor" for symbol in ground}, set(ground)


def _likeliest_wall(grid: Grid, pair: list[str]) -> str:
    """What encloses the grid; or what two opposite corners are not; or the greater, as 1 is."""
    around = Counter(grid.symbols[place] for place in grid.border)
    symbol, count = around.most_common(1)[0]
    gaps = len(grid.border) - count
    if symbol in pair and min(grid.rows, grid.cols) > 2 and gaps <= max(2, count // 10):
        return symbol
    # Without a marked entrance, courses run from one corner to the other.
    marked = "entrance" in map(usual_meaning, grid.counts)
    if not marked and grid.symbols[0] == grid.symbols[-1] and grid.symbols[0] in pair:
        return pair[1 - pair.index(grid.symbols[0])]
    return max(pair)


def _settle_ends(meanings: dict[str, str], guessed: set[str], spare: list[str]) -> None:
    """Give a missing entrance or exit to a symbol that stands only once, as Pacman's dot does."""
    ends = {meaning: symbol for symbol, meaning in meanings.items() if meaning not in _OTHER}
    if ends == {"entrance": "@"} and not spare:
        meanings["@"] = "both"
        return
    if list(ends) == ["exit"] and ends["exit"] + "".join(spare) in ("EX", "ex"):
        ends = {"entrance": ends["exit"], "exit": spare[0]}  # Entrance and eXit.
    missing = [end for end in ("entrance", "exit") if end not in ends]
    ends |= zip(missing, spare, strict=False)
    meanings |= {symbol: end for end, symbol in ends.items()}
    markers = [symbol for symbol, meaning in meanings.items() if meaning not in _OTHER]
    pair = ends.get("entrance", "").upper(), ends.get("exit", "").upper()
    if pair not in PLAIN_ENDS or len(markers) > 2:
        guessed.update(markers)
