"""Putting one side's changes into chains, by what their messages say and which blobs they restore."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from relnotes.history.chains import Chain, Key, Line
from relnotes.history.likeness import gist
from relnotes.history.revert_targets import Targets, covers
from relnotes.history.spellings import Spellings, Undoing
from relnotes.model.diffs import undone
from relnotes.model.history import Trace


class Linker:
    def __init__(
        self,
        earlier: Targets,
        spellings: Spellings,
        corrected: Mapping[str, tuple[str, ...]],
        refuted: Collection[tuple[int, int]],
    ) -> None:
        """`refuted` are the places of a target and its undoer, where the trees show that it is not undone."""
        self.traces, self.chains = self.line = Line([], [])
        self._earlier = earlier
        self._spellings = spellings
        self._corrected = corrected
        self._refuted = refuted
        self._chains_of: list[list[Chain]] = []
        self._reverts_of: dict[Key, int] = {}

    def add_alone(self, trace: Trace) -> None:
        """The next change, which is known to undo nothing."""
        self.chains.append(Chain([len(self.traces)]))
        self._append(trace, self.chains[-1:])

    def add(self, trace: Trace, said: Undoing | None) -> None:
        """The next change, with what its message says that it undoes."""
        place, said = len(self.traces), said and self._earlier.through_reverts(said)
        ruling = next((self._corrected[name] for name in trace.names if name in self._corrected), None)
        if ruling is not None:
            chains = self._ending_in(
                target for name in ruling for target in self._earlier.under(("id", name))
            )
        elif trace.landing.only_merges or (said and said.trust == "never"):
            chains = []
        else:
            chains = self._chains_undone(place, trace, said)
        is_own_change = ruling is None and said and not said.outright and self._does_more(trace, chains)
        for chain in chains:
            chain.members.append(place)
        if is_own_change or not chains:
            chains = [self._start_chain(place, said)]
        self._append(self._marked(trace, said, chains[0]), chains)

    def _append(self, trace: Trace, chains: list[Chain]) -> None:
        self.traces.append(trace)
        self._chains_of.append(chains)
        self._earlier.add(trace)

    def _start_chain(self, place: int, said: Undoing | None) -> Chain:
        chain = Chain([place], starts_with_revert=bool(said and said.is_revert))
        self.chains.append(chain)
        if not said or not said.is_revert or said.trust == "never":
            return chain
        undoes = frozenset(self._earlier.named_keys(said))
        named = (at for key in undoes if key[0] != "title" for at in self._earlier.under(key))
        # A target on this side that is still in force was weighed already, and is not undone.
        if undoes and not self._ending_in(named) and all(place != undoer for _, undoer in self._refuted):
            chain.undoes = undoes
            self._reverts_of.update((key, place) for key in undoes)
            if said.innermost:
                self._reverts_of["title", gist(said.innermost)] = place
        return chain

    def _does_more(self, trace: Trace, chains: Sequence[Chain]) -> bool:
        """Whether a squash that reverts among other things shows other commits, or other files."""
        theirs = {path for chain in chains for path in self.traces[chain.members[-1]].paths}
        listed = [line[2:] for line in trace.body.split("\n") if line.startswith("* ")]
        is_revert = any(not chain.ends_with_revert for chain in chains)
        return is_revert and (
            not theirs.issuperset(trace.paths) or not all(map(self._spellings.undo_depth, listed))
        )

    def _chains_undone(self, place: int, trace: Trace, said: Undoing | None) -> list[Chain]:
        def unrefuted(targets: Iterable[int]) -> list[int]:
            return [target for target in targets if (target, place) not in self._refuted]

        named = unrefuted(self._earlier.named(trace, said)) if said and not said.relands else []
        is_revert = bool(said and said.is_revert)
        if is_revert:
            named += unrefuted(sorted(self._unnamed_targets(trace).difference(named)))
        if named:
            return self._ending_in(named)
        exact = self._earlier.under(("tree", undone(trace.edits)))[-1:] if not trace.in_batch else []
        if (chains := self._ending_in(exact)) or is_revert:
            return chains
        return [chain for chain in self._relanded(trace, said) if unrefuted(chain.members[-1:])][:1]

    def _unnamed_targets(self, trace: Trace) -> set[int]:
        taken = self._earlier.taken_back(trace)
        # A change and its revert that both lie on the way had cancelled already.
        in_force = {at for at in taken if len(taken.intersection(self._chains_of[at][0].members)) % 2 == 1}
        return in_force | self._earlier.mentioned(trace)

    def _ending_in(self, targets: Iterable[int]) -> list[Chain]:
        """The chains in which these targets are in force, and so can be undone."""
        chains = {
            id(chain): chain
            for target in targets
            for chain in self._chains_of[target]
            if (len(chain.members) - chain.members.index(target)) % 2 == 1
        }
        return list(chains.values())

    def _relanded(self, trace: Trace, said: Undoing | None) -> Iterator[Chain]:
        """The chains of reverted changes that this trace may bring back, whether or not it says so."""
        keys = [key for key in self._earlier.keys(trace) if key[0] in ("pr", "sha", "mark", "title")]
        if trace.in_batch:
            # Two batches may well have one title.
            keys = [
                key
                for key in keys
                if key[0] != "title" or key[1] == gist(trace.title) != gist(trace.landing.title)
            ]
        if said and said.outright:
            keys += [*self._earlier.named_keys(said), ("title", gist(said.innermost or ""))]
        for key in keys:
            reverts = [self._reverts_of[key]] if key in self._reverts_of else []
            for place in (*reversed(self._earlier.under(key)), *reverts):
                for chain in self._chains_of[place]:
                    # With its original outside the range, a title alone would cancel an unrelated change.
                    unproven = key[0] == "title" and chain.starts_with_revert and not (said and said.outright)
                    if chain.ends_with_revert and not (unproven and not covers(trace, self.traces[place])):
                        yield chain

    def _marked(self, trace: Trace, said: Undoing | None, chain: Chain) -> Trace:
        if chain.ends_with_revert:
            return trace._replace(is_revert=True)
        restores = self.traces[chain.members[-3]] if len(chain.members) > 2 else None
        if not said or not said.outright:
            return trace._replace(restores=restores) if restores else trace
        title = (restores.restored_title or restores.title) if restores else said.innermost
        authors = (*restores.authors, *trace.authors) if restores else trace.authors
        return trace._replace(restores=restores, restored_title=title, authors=authors)
