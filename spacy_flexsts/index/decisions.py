"""What a person decided of pairs, and the clusters that honour it."""

from collections.abc import Iterable, Mapping
from typing import Any

MERGE, APART = "merge", "apart"
Decisions = dict[tuple[int, int], str]
"""By the two texts' slots, the earlier first."""


class Partition:
    """Disjoint sets, which never join two that are kept apart. A set is named by its first slot."""

    def __init__(self, decisions: Decisions) -> None:
        self._parents: dict[int, int] = {}
        self._foes: dict[int, set[int]] = {}  # by set, slots that it must not take in
        for a, b in (pair for pair, decision in decisions.items() if decision == MERGE):
            self.join(a, b)
        for a, b in (pair for pair, decision in decisions.items() if decision == APART):
            self._foes.setdefault(self.first(a), set()).add(b)
            self._foes.setdefault(self.first(b), set()).add(a)

    def first(self, slot: int) -> int:
        while (parent := self._parents.get(slot, slot)) != slot:
            self._parents[slot] = self._parents.get(parent, parent)
            slot = parent
        return slot

    def are_apart(self, a: int, b: int) -> bool:
        fewer = min(self.first(a), self.first(b), key=lambda x: len(self._foes.get(x, ())))
        both = self.first(a), self.first(b)
        return any(self.first(foe) in both for foe in self._foes.get(fewer, ()))

    def join(self, a: int, b: int) -> bool:
        """Whether they are now in one set."""
        first, later = sorted((self.first(a), self.first(b)))
        if first != later and not self.are_apart(first, later):
            self._parents[later] = first
            if later in self._foes:
                self._foes.setdefault(first, set()).update(self._foes.pop(later))
        return self.first(later) == first

    def clusters(self) -> list[list[int]]:
        found: dict[int, list[int]] = {}
        for slot in sorted(self._parents):
            found.setdefault(self.first(slot), [self.first(slot)]).append(slot)
        return sorted(found.values())


def checked_decisions(rows: Iterable[Any], slots: Mapping[Any, int]) -> Decisions:
    """`slots` are by id. A file has every id as text, so "7" also names the id 7."""
    given = list(map(_cells, rows))
    spelt = {str(key): slot for key, slot in slots.items()} if given else {}
    found: Decisions = {}
    for a, b, decision in given:
        which = f"The decision {a},{b},{decision}"
        if (decision := str(decision).strip().lower()) not in (MERGE, APART):
            raise ValueError(f"{which} is neither {MERGE} nor {APART}. Use one of the two.")
        if unknown := [key for key in (a, b) if key not in slots and str(key) not in spelt]:
            raise ValueError(
                f"{which} has the unknown id {unknown[0]!r}. Use the texts and the ids that the "
                "decisions were made on."
            )
        x, y = sorted(slots[key] if key in slots else spelt[str(key)] for key in (a, b))
        if found.setdefault((x, y), decision) != decision:
            raise ValueError(f"{which} contradicts an earlier one on that pair. Remove one.")
    merged = Partition(found)
    for (x, y), decision in found.items():
        if decision == APART and merged.first(x) == merged.first(y):
            ids = {slot: key for key, slot in slots.items()}
            joined = [ids[i] for i in sorted(ids) if merged.first(i) == merged.first(x)]
            raise ValueError(
                f"The decision {ids[x]},{ids[y]},{APART} contradicts those that merge "
                f"{', '.join(map(str, joined[:20]))}. Remove it, or one of those."
            )
    return found


def _cells(row: Any) -> list[Any]:
    if isinstance(row, Mapping):
        cells = [row[name] for name in ("a", "b", "decision") if name in row]
    else:
        cells = list(row)[:3] if isinstance(row, Iterable) and not isinstance(row, str) else []
    if len(cells) < 3:
        raise ValueError(f"A decision is a row of a, b and decision, not {row!r:.60}.")
    return cells
