"""Which calls of a program with no maze lead to a solution, are dead ends, or repeat another.

Nothing here knows a problem. Each reading has a control, and where that fails nothing is said.
"""

from collections import defaultdict

from webapp.replay.details import Details
from webapp.replay.nodes import Nodes

FOUND, DEAD = "found", "dead"
NO_VALUE = "", "None", "void", "…"
_YES, _NO = ("True", "true"), ("False", "false")


class Outcomes:
    def __init__(self, nodes: Nodes, details: Details) -> None:
        self._nodes, self._details = nodes, details
        self._titles = {n: t for n, at in enumerate(nodes.born) if (t := details.titles.get(at))}
        self._titles.pop(0, None)
        self._recursive = self._recursive_calls()
        self.calls = sorted(self._with_ancestors(self._recursive)) or list(self._titles)
        """The recursion and what starts it, without the helpers that it calls."""
        self.has_helpers = len(self.calls) < len(self._titles)
        self.outcomes = self._by_truth() or self._by_effect()
        self.repeats = self._repeats()

    def _function(self, call: int) -> str:
        return self._titles[call].partition("(")[0]

    def _result(self, call: int) -> str:
        return self._details.results.get(self._nodes.born[call], "")

    def _recursive_calls(self) -> list[int]:
        """Those of any function that is ever called while it waits."""
        waiting: dict[int, frozenset[str]] = defaultdict(frozenset)
        recursive = set()
        for call in self._titles:
            above, name = waiting[self._nodes.parent[call]], self._function(call)
            waiting[call] = above if name in above else above | {name}
            if name in above:
                recursive.add(name)
        return [call for call in self._titles if self._function(call) in recursive]

    def _with_ancestors(self, calls: list[int]) -> set[int]:
        found: set[int] = set()
        for call in calls:
            while call in self._titles and call not in found:
                found.add(call)
                call = self._nodes.parent[call]
        return found

    def _by_truth(self) -> dict[int, str]:
        """A yes is on the way to a solution only if every caller passes it on."""
        outcomes: dict[int, str] = {}
        recursive = set(self._recursive)
        for call in self._recursive:
            caller = self._nodes.parent[call]
            if self._result(call) in _NO:
                outcomes[call] = DEAD
            elif self._result(call) in _YES and (
                caller not in recursive or outcomes.get(caller) == FOUND
            ):
                outcomes[call] = FOUND
        return outcomes

    def _by_effect(self) -> dict[int, str]:
        """In a search for every solution, just the deepest leaves print or keep something."""
        nodes, details = self._nodes, self._details
        callers = {nodes.parent[call] for call in self.calls}
        leaves = [call for call in self._recursive if call not in callers]
        outermost = [
            *details.globals.values(),
            *next(iter(details.variables.values()), {}).values(),
        ]
        changes = (step for past in [*details.data.values(), *outermost] for step in past.steps[1:])
        acted = self._with_ancestors(list(map(nodes.running, [*details.output.steps, *changes])))
        deepest = max((nodes.depth[leaf] for leaf in leaves), default=0)
        solutions = [leaf for leaf in leaves if leaf in acted]
        if not 0 < len(solutions) < len(leaves):
            return {}
        if solutions != [leaf for leaf in leaves if nodes.depth[leaf] == deepest]:
            return {}
        if any(self._result(call) not in NO_VALUE for call in self._recursive):
            return {}
        found = self._with_ancestors(solutions)
        ended = (call for call in self._recursive if call in found or self._result(call))
        return {call: FOUND if call in found else DEAD for call in ended}

    def _repeats(self) -> set[int]:
        """On other data the same arguments ask another question. So a function's calls repeat only
        if, all through the run, the same arguments gave the same value. A yes or a no may agree by
        chance, and must also have taken as many calls."""
        nodes, seen = self._nodes, dict[str, tuple[str, int]]()
        repeats, varying = set(), set()
        for call in self._recursive:
            if (result := self._result(call)) in NO_VALUE or "…" in self._titles[call] + result:
                continue
            size = nodes.newest(nodes.done[call]) - call
            answer = result, size if result in _YES + _NO else 0
            if self._titles[call] in seen:
                repeats.add(call)
            if seen.setdefault(self._titles[call], answer) != answer:
                varying.add(self._function(call))
        return {call for call in repeats if self._function(call) not in varying}
