"""Whether a line of history holds a change, under whatever commit."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence

from relnotes.history.fingerprints import parts, whole
from relnotes.history.likeness import similar
from relnotes.history.reverts import Chain
from relnotes.model.history import Entry


class Holdings:
    """The changes in force on one side of a range, once its reverts are cancelled."""

    def __init__(
        self,
        entries: Sequence[Entry],
        chains: Iterable[Chain],
        fingerprints: Mapping[str, frozenset[str]],
        asking: Iterable[Entry],
    ) -> None:
        """`asking` are the entries of the other side, which will be looked up here."""
        self._fingerprints = fingerprints
        self._number_uses = Counter(entry.number for entry in asking)
        self._by_number: dict[int, list[tuple[Entry, Entry]]] = defaultdict(list)
        self._by_mark: dict[Hashable, Entry] = {}
        for chain in chains:
            if not chain.has_effect:
                continue
            in_force = entries[chain.members[-1]]
            self._by_mark.update((("undoes", key), in_force) for key in chain.undoes)
            for entry in (entries[place] for place in chain.members[::2]):
                for number in {entry.number} if entry.partial else entry.numbers:
                    if number:
                        self._by_number[number].append((entry, in_force))
                for sha in (*(commit.sha for commit in entry.commits), *entry.picked):
                    self._by_mark.update((mark, in_force) for mark in self._marks(sha))

    def holder(self, entries: Sequence[Entry], chain: Chain) -> Entry | None:
        """The entry here that does what the first member of the other side's chain does."""
        found = (self._holder(entries[place]) for place in chain.members[::2])
        reverts = (self._by_mark.get(("undoes", key)) for key in sorted(chain.undoes, key=repr))
        return next(filter(None, (*found, *reverts)), None)

    def _holder(self, entry: Entry) -> Entry | None:
        for number in sorted(entry.numbers):
            for held, in_force in self._by_number.get(number, ()):
                if self._same_by_number(number, entry, held):
                    return in_force
        if entry.picked and (holder := self._holder_of_all(entry.picked)):
            return holder
        if entry.in_batch:
            return None
        sha = whole(entry.landing)
        return self._holder_of_all([sha] if sha else []) or self._holder_of_all(
            [c.sha for c in parts(entry.landing)]
        )

    def _holder_of_all(self, shas: Sequence[str]) -> Entry | None:
        holders = [next(filter(None, map(self._by_mark.get, self._marks(sha))), None) for sha in shas]
        return holders[0] if holders and all(holders) else None

    def _marks(self, sha: str) -> list[str]:
        return [sha, *sorted(self._fingerprints.get(sha, ()))]

    def _same_by_number(self, number: int, entry: Entry, held: Entry) -> bool:
        if number in (entry.original, held.original):
            return True
        if entry.original and held.original:
            return False
        # A trailing (#N) may be an issue that several commits cite.
        shares_files = not set(entry.paths).isdisjoint(held.paths)
        return similar(entry.title, held.title) or (shares_files and self._number_uses[number] == 1)
