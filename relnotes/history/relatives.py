"""Picking, out of a long history, the few landings that could bear on one pull request."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from relnotes.history.diffs import HALF, Diffs
from relnotes.history.fingerprints import own_commits
from relnotes.history.likeness import gist
from relnotes.history.spellings import Spellings
from relnotes.model.diffs import Edits
from relnotes.model.history import SHORT_SHA, Corrections, Delta, Landing

_NUMBER = re.compile(r"[#(/-]([0-9]++)")
_SHA = re.compile(rf"\b[0-9a-f]{{{SHORT_SHA}}}")


def landings_of(number: int, landings: Iterable[Landing], spellings: Spellings) -> list[Landing]:
    """Those that landed the pull request; where there are none, those that say they backport it."""
    landings = list(landings)
    return [landing for landing in landings if landing.number == number] or [
        landing
        for landing in landings
        if any(c.number == number and c.trust == "always" for c in spellings.backport_claims(landing))
    ]


class RelatedLandings:
    """Picks out, by cheap signs, the landings that could be a pick, a revert or a re-landing of one."""

    def __init__(self, landings: Sequence[Landing], spellings: Spellings, rulings: Corrections) -> None:
        self._landings = landings
        self._spellings = spellings
        self._rulings = rulings
        self._names = {landing.sha: _own_names(landing) for landing in landings}
        self._cited = {landing.sha: self._cites(landing) for landing in landings}

    def seeds(self, number: int, *, prefer: Callable[[Landing], bool]) -> list[Landing]:
        """The pull request's own landing, then whatever that claims to backport. Empty if it never landed."""
        named = (
            each for each in self._landings if each.number == number or str(number) in self._cited[each.sha]
        )
        found = landings_of(number, named, self._spellings)
        if not found:
            return []
        fix = next(filter(prefer, found), found[0])
        claims = self._spellings.backport_claims(fix)
        claimed = {str(claim.number or (claim.sha or "")[:SHORT_SHA]) for claim in claims} | self._ruled(fix)
        return [fix, *(each for each in self._landings if not claimed.isdisjoint(self._names[each.sha]))]

    def bearing_on(
        self, seeds: Sequence[Landing], deltas: Mapping[str, Delta], carriers: Collection[str]
    ) -> list[Landing]:
        """`deltas` need only cover the commits that touch the seeds' files. `carriers` have most of their lines."""

        def file_sets(landing: Landing) -> set[tuple[str, ...]]:
            return {deltas[c.sha].paths for c in own_commits(landing) if c.sha in deltas} - {()}

        unwrap = self._spellings.unwrap
        shas = {seed.sha for seed in seeds}
        names = {name for sha in shas for name in self._names[sha]}
        gists = {f" {gist(unwrap(seed.title)[0])} " for seed in seeds}
        same_files = {paths for seed in seeds for paths in file_sets(seed)}
        files = {path for paths in same_files for path in paths}
        authorship = {(commit.author.email, commit.written) for seed in seeds for commit in own_commits(seed)}
        found = []
        for landing in self._landings:
            title, touched = f" {gist(landing.title)} ", file_sets(landing)
            if (
                landing.sha in shas
                or landing.sha in carriers
                or names & self._cited[landing.sha]
                or any(text in title for text in gists)
                or any((commit.author.email, commit.written) in authorship for commit in landing.commits)
            ):
                names |= self._names[landing.sha]  # A revert of a backport may name only the backport.
                found.append(landing)
            elif same_files & touched or (
                any(not files.isdisjoint(paths) for paths in touched)
                and self._spellings.undoing(unwrap(landing.title)[0], landing)
            ):
                found.append(landing)
        # A merge may have taken nothing from the landings that it brought in.
        kept = {landing.sha for landing in found}
        return [each for each in self._landings if each.sha in kept or not kept.isdisjoint(each.nested)]

    def _cites(self, landing: Landing) -> set[str]:
        """The numbers and short shas that it may be referring to."""
        messages = (text for commit in landing.commits for text in (commit.subject, commit.body))
        text = "\n".join(dict.fromkeys((landing.title, landing.body, landing.branch, *messages)))
        return {*_NUMBER.findall(text), *_SHA.findall(text), *self._ruled(landing)}

    def _ruled(self, landing: Landing) -> set[str]:
        rulings = (self._rulings.originals, self._rulings.reverts)
        return {
            str(other)
            for name in self._names[landing.sha]
            for ruled in rulings
            for other in ruled.get(name, ())
        }


def _own_names(landing: Landing) -> set[str]:
    shas = {commit.sha[:SHORT_SHA] for commit in landing.commits}
    return {str(landing.number), *shas} if landing.number else shas


def carriers(
    fixes: Mapping[int, Edits],
    landings: Sequence[Landing],
    diffs: Diffs,
    may_carry: Callable[[Landing, int], bool] = lambda landing, number: True,
) -> dict[int, set[str]]:
    """For each fix, the landings that have at least half of its lines, such as a squashed batch."""
    pairs = []
    changed = [(landing, edits) for landing in landings if (edits := diffs.of(landing))]
    for number, edits in fixes.items():
        paths = {edit.path for edit in diffs.substance(edits)}
        for landing, theirs in changed:
            if may_carry(landing, number) and (
                shared := tuple(edit for edit in theirs if edit.path in paths)
            ):
                pairs.append((number, landing.sha, diffs.core(edits), shared))
    diffs.read(edit for _, _, edits, shared in pairs for edit in (*edits, *shared))
    found: dict[int, set[str]] = {number: set() for number in fixes}
    for number, sha, edits, shared in pairs:
        if diffs.overlap(edits, shared) >= HALF:
            found[number].add(sha)
    return found
