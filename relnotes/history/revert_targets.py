"""Finding, among the changes before it, those that a revert or a re-landing is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from relnotes.history.chains import Key
from relnotes.history.diffs import Diffs, steps_to
from relnotes.history.fingerprints import parts, whole
from relnotes.history.index import LandingIndex
from relnotes.history.landings import read_landing
from relnotes.history.likeness import gist, similar
from relnotes.history.references import split_number
from relnotes.history.spellings import Claim, Spellings, Undoing
from relnotes.model.diffs import Edit, undone
from relnotes.model.history import Trace

# A cut-off quotation shorter than this could be the start of too many titles.
_MIN_QUOTED_START = 20
_MAX_HOPS = 4
_SHA = r"\b[0-9a-f]{7,64}\b"


class Targets:
    """The changes that were added so far, oldest first. Each answer is a list of places among them."""

    def __init__(
        self,
        fingerprints: Mapping[str, frozenset[str]],
        diffs: Diffs,
        known: LandingIndex,
        spellings: Spellings,
    ) -> None:
        self._fingerprints = fingerprints
        self._diffs = diffs
        self._known = known
        self._spellings = spellings
        self._traces: list[Trace] = []
        self._places: dict[Key, list[int]] = defaultdict(list)

    def add(self, trace: Trace) -> None:
        for key in self.keys(trace):
            self._places[key].append(len(self._traces))
        self._traces.append(trace)

    def under(self, key: Key) -> Sequence[int]:
        return self._places.get(key, ())

    def named(self, trace: Trace, said: Undoing) -> Iterator[int]:
        """Those that it names by number, sha or title, each with what came in through its merge."""
        found = [target for claim in said.claims for target in self._claimed(claim, trace, said)]
        if not found and said.quoted:
            found = self._titled(said.quoted, trace, said)
        for target in found:
            yield target
            for sha in self._traces[target].landing.nested:
                yield from self.under(("sha", sha))

    def mentioned(self, trace: Trace) -> set[int]:
        """Those whose shas its message has, in whatever words, and all of whose files it changes."""
        shas = tuple(re.findall(_SHA, trace.landing.body)) if not trace.in_batch else ()
        held = (found[0] for found in map(self._known.holding, shas) if found)
        return {
            place
            for sha in held
            for place in self.under(("sha", sha))
            if self._traces[place].landing.sha.startswith(shas) and covers(trace, self._traces[place])
        }

    def taken_back(self, trace: Trace) -> set[int]:
        """Those whose every edit lies between the blobs that it restores and the blobs that it replaces."""
        makers: dict[Edit, int] = {}

        def leading_to(path: str, blob: str | None) -> Edit | None:
            for place in self.under(("blob", (path, blob)))[-1:]:
                step = next(edit for edit in self._traces[place].edits if edit.path == path)
                makers[step] = place
                return step
            return None

        passed = {step for edit in undone(trace.edits) for step in steps_to(edit, leading_to)}
        places = {makers[step] for step in passed}
        return {at for at in places if passed.issuperset(self._diffs.substance(self._traces[at].edits))}

    def through_reverts(self, said: Undoing) -> Undoing:
        """A revert of a revert brings a change back, though its title may quote only a merge's subject."""
        inner = said
        for _ in range(_MAX_HOPS):
            if not inner.outright or self._spellings.undo_depth(inner.quoted or ""):
                break
            targets = self._known.named(self.named_keys(inner)) if inner.claims else []
            if len(targets) != 1:
                break
            title = self._spellings.unwrap(targets[0].title)[0]
            further = self._spellings.undoing(title, targets[0])
            if not further or not further.outright or further.trust == "never":
                return said if inner is said else said._replace(innermost=title)
            restores = said.restores == further.restores
            said, inner = said._replace(restores=restores, innermost=further.innermost), further
        return said

    def keys(self, trace: Trace) -> list[Key]:
        """Every way in which a later change may name this one."""
        source = trace.source.commits if trace.source and not trace.partial else ()
        shas = dict.fromkeys((*(commit.sha for commit in (*trace.commits, *source)), *trace.picked))
        keys: list[Key] = [("pr", number) for number in sorted(trace.numbers)]
        keys += [("sha", sha) for sha in shas]
        keys += [("id", name) for name in trace.names]
        if trace.edits:
            keys.append(("tree", trace.edits))
            keys += [("blob", (edit.path, edit.new)) for edit in trace.edits]
        if not trace.in_batch:
            keys += [("mark", mark) for mark in sorted(self._fingerprints.get(trace.landing.sha, ()))]
        return [*keys, *dict.fromkeys(("title", gist(title)) for title in self._titles(trace))]

    def named_keys(self, said: Undoing) -> list[Key]:
        """What a message names, whether or not that is on this side."""
        keys: list[Key] = []
        for claim in said.claims:
            held = self._known.holding(claim.sha) if claim.sha else None
            if claim.sha:
                keys.append(("sha", held[0] if held else claim.sha))
            if number := held[1].number if held else claim.number:
                keys.append(("pr", number))
        return keys or ([("title", gist(said.innermost))] if said.innermost else [])

    def _claimed(self, claim: Claim, trace: Trace, said: Undoing) -> Iterator[int]:
        held = self._known.holding(claim.sha) if claim.sha else None
        if held and ("sha", held[0]) in self._places:
            key: Key = ("sha", held[0])
        else:
            key = ("pr", held[1].number if held else claim.number)
        places = self.under(key)
        # The latest landing of that name, with the rest of its batch.
        for place in (p for p in places if self._traces[p].landing is self._traces[places[-1]].landing):
            target = self._traces[place]
            if held and held[0] != whole(held[1]) and len(parts(held[1])) > 1:
                cited = {self._full_sha(other) for other in said.claims}
                sure = all(commit.sha in cited for commit in parts(held[1]))
            elif not said.outright:
                sure = covers(trace, target) or trace.paths == target.paths
            else:
                trusted = {claim.trust, said.trust} == {"always"} or (
                    claim.sha is not None and claim.trust != "never"
                )
                sure = (
                    trusted
                    or covers(trace, target)
                    or bool(said.quoted and similar(said.quoted, target.title))
                )
            if sure:
                yield place

    def _full_sha(self, claim: Claim) -> str | None:
        held = self._known.holding(claim.sha) if claim.sha else None
        return held[0] if held else claim.sha

    def _titled(self, quoted: str, trace: Trace, said: Undoing) -> list[int]:
        wanted = gist(self._spellings.unwrap(quoted)[0])
        places = self.under(("title", wanted))
        if not places and quoted.rstrip().endswith(("…", "...")) and len(wanted) >= _MIN_QUOTED_START:
            places = [at for at, each in enumerate(self._traces) if gist(each.title).startswith(wanted)]
        # A revert that names some other change is about that one, however alike the titles.
        cited = [held[1] for claim in said.claims if claim.sha and (held := self._known.holding(claim.sha))]
        numbers = {claim.number for claim in said.claims} | {landing.number for landing in cited}
        written = split_number(quoted, self._spellings.slug)[0].casefold()

        def likelihood(place: int) -> tuple[bool, bool, bool, int]:
            target = self._traces[place]
            is_quoted = written in map(str.casefold, self._titles(target))
            return undone(trace.edits) == target.edits, is_quoted, _shares_files(trace, target), place

        for place in sorted(places, key=likelihood, reverse=True):
            target = self._traces[place]
            # `feat(a): add retries` is not `feat(b): add retries`, though a quotation may drop the prefix.
            is_within = any(written.rstrip("….") in title.casefold() for title in self._titles(target))
            if not is_within and not any(likelihood(place)[:3]):
                continue
            if any(landing.sha == target.landing.sha for landing in cited):
                continue
            if (
                numbers - {None}
                and target.numbers
                and not any(f"#{n})" in target.landing.title for n in numbers)
            ):
                continue
            if not cited or set(trace.paths) == set(target.paths):
                return [place]
        return []

    def _titles(self, trace: Trace) -> list[str]:
        """A revert quotes the commit, and the pull request may have been retitled since."""
        as_landed = (read_landing(commit, self._spellings).title for commit in trace.landing.commits[:1])
        return [trace.title, *as_landed]


def _shares_files(trace: Trace, target: Trace) -> bool:
    return not set(trace.paths).isdisjoint(target.paths)


def covers(trace: Trace, target: Trace) -> bool:
    return bool(target.paths) and set(target.paths) <= set(trace.paths)
