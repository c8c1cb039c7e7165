"""Holding each announced pull request against the history: reverted, never here, or shipped before."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from relnotes.changes.fixes import trace_fixes
from relnotes.history.likeness import similar
from relnotes.model.draft import Draft
from relnotes.model.history import SHORT_SHA, Corrections, Landing, Trace
from relnotes.outputs.verify import wording
from relnotes.outputs.verify.citations import Citation
from relnotes.outputs.verify.records import DOUBT, Code, Finding
from relnotes.outputs.verify.statements import Statement
from relnotes.outputs.verify.trees import signs_of_absence, signs_of_presence
from relnotes.project.project import Project

_MENTION = re.compile(r"(?:[#!]|/pull/|\bPR[ -]?|\bGH-)([0-9]{1,10})\b", re.IGNORECASE)
_REMEDIES: dict[Code, str] = {
    "reverted": "Remove the entry, or say that it was reverted.",
    "not-in-release": "Move the entry to a later release, correct the number, or backport the change.",
    "already-shipped": "Remove the entry, or say which release had it first.",
}


class _Fault(NamedTuple):
    """Why a pull request or commit is no news in this release."""

    code: Code
    landing: Landing
    why: str
    proof: str
    undone_by: Trace | None = None
    doubt: str | None = None
    original: int | None = None
    """What tells it from the other changes of its landing, in a batch of backports."""


class Announcements:
    def __init__(self, project: Project, drafted: Draft, corrections: Corrections) -> None:
        self._project, self._drafted, self._corrections = project, drafted, corrections
        self._range = drafted.range
        self._traces: dict[int | str, list[Trace]] = defaultdict(list)
        self._in_force: dict[int | str, Trace] = {}
        for trace in drafted.traces:
            for name in _names(trace):
                self._traces[name].append(trace)
            restored = trace if trace.status not in ("reverted", "shipped") else None
            while restored:
                self._in_force |= dict.fromkeys(_names(restored), trace)
                restored = restored.restores
        self.checked = 0

    def findings(self, citations: Sequence[Citation]) -> Iterator[Finding]:
        """`citations` are all that name this repository's pull requests and commits."""
        beside: dict[Statement, set[int | str]] = defaultdict(set)
        mentions: dict[int | str, set[Statement]] = defaultdict(set)
        for citation in citations:
            beside[citation.statement].add(_name(citation))
            mentions[_name(citation)].add(citation.statement)
        news = {statement for statement in beside if wording.is_news(statement)}
        announced = [c for c in citations if c.statement in news and not wording.is_context(c)]
        faults = self._faults({_name(citation) for citation in announced})

        @cache
        def in_force_beside(statement: Statement) -> set[int] | None:
            titles = [self._in_force[name].title for name in beside[statement] if name in self._in_force]
            return _mentioned(" ".join(titles)) if titles else None

        called_reverted = cache(lambda name: self._is_called_reverted(name, faults[name], mentions))
        accused = [
            (citation, fault)
            for citation in announced
            if (fault := faults.get(_name(citation)))
            and not self._is_excused(citation, fault, in_force_beside(citation.statement))
            and not (fault.code != "already-shipped" and called_reverted(_name(citation)))
        ]
        signs = self._signs([fault for _, fault in accused])
        seen = set()
        for citation, fault in accused:
            # A line may cite one change twice: by number and by commit.
            if (key := (citation.statement.line, fault.landing.sha, fault.original)) in seen:
                continue
            seen.add(key)
            name = (
                f"{self._project.hosting.forge.sign}{citation.number}" if citation.number else _name(citation)
            )
            if doubt := self._doubt(citation, fault, signs):
                said = fault.doubt or f"{name} {fault.why}, but {doubt}"
                self._project.warn(DOUBT, f"line {citation.line} passes: {said}")
                continue
            yield Finding(
                code=fault.code,
                number=citation.number or fault.landing.number,
                line=citation.line,
                message=f"{name} {fault.why}",
                commit=fault.proof,
                remedy=_REMEDIES[fault.code],
            )

    def _faults(self, names: set[int | str]) -> dict[int | str, _Fault]:
        faults = {
            name: self._in_range(self._traces[name])
            for name in names - set(self._in_force)
            if name in self._traces
        }
        numbers = {name for name in names if isinstance(name, int)}
        outside = numbers - set(self._traces) - set(self._in_force)
        head, baseline = self._range.head, self._range.baseline
        ends = [*([baseline.sha] if baseline else []), head.sha]
        reaches = trace_fixes(self._project, outside, ends, self._corrections, likely_after=ends[0])
        self.checked = len(numbers - outside) + len(reaches)
        reached = self._project.log.ancestors_among((r.landing.sha for r in reaches.values()), head.sha)
        for number, reach in reaches.items():
            landing, here = reach.landing, reach.at[head.sha]
            commit = landing.sha[:SHORT_SHA]
            if here.held and baseline and reach.at[baseline.sha].held:
                why = f"was already in {baseline.name}; it landed as {commit}"
                faults[number] = _Fault("already-shipped", landing, why, landing.sha)
            elif here.reverted:
                faults[number] = self._reverted(landing, here.reverted)
            elif not (here.held or here.undone) and landing.sha not in reached:
                why = f"landed as {commit}, which {self._range.name} does not hold under any commit"
                faults[number] = _Fault("not-in-release", landing, why, landing.sha)
        return faults

    def _in_range(self, traces: Sequence[Trace]) -> _Fault:
        trace = next((trace for trace in traces if trace.status == "shipped"), traces[-1])
        if trace.status == "reverted":
            fault = self._reverted(trace.landing, trace)
        else:
            why = f"was {trace.reason}; it landed here as {trace.landing.sha[:SHORT_SHA]}"
            fault = _Fault("already-shipped", trace.landing, why, trace.landing.sha)
        return fault._replace(doubt=trace.doubt, original=trace.original)

    def _reverted(self, landing: Landing, trace: Trace) -> _Fault:
        other = trace.cancelled_with
        proof = (other or landing).sha
        why = f"is not in {self._range.name}: {trace.reason}"
        if proof[:SHORT_SHA] not in why:
            why += f" ({'' if other else 'it landed as '}{proof[:SHORT_SHA]})"
        undoers = self._traces.get(proof[:SHORT_SHA]) if other else None
        return _Fault("reverted", landing, why, proof, undoers[-1] if undoers else None)

    def _is_excused(self, citation: Citation, fault: _Fault, beside: set[int] | None) -> bool:
        """Whether its statement tells the truth about it, or names it only beside the change that it announces.

        `beside` are the numbers in the titles of the release's changes that it cites; None if it cites none.
        """
        if citation.number in (beside or ()):
            return True
        return fault.code == "already-shipped" and (
            self._drafted.release.style.shipped != "omit"
            or beside is not None
            or wording.calls_shipped(citation.statement)
            or wording.calls_reverted(citation.statement)
        )

    def _is_called_reverted(
        self, name: int | str, fault: _Fault, mentions: dict[int | str, set[Statement]]
    ) -> bool:
        if fault.undone_by and not mentions.keys().isdisjoint(_names(fault.undone_by)):
            return True
        title = "" if self._project.spellings.undo_depth(fault.landing.title) else fault.landing.title
        return any(wording.calls_reverted(each, title) for each in mentions[name])

    def _signs(self, faults: Sequence[_Fault]) -> dict[str, str]:
        """What the files say against each fault, by its landing's sha."""
        old = {fault.landing.sha for fault in faults if fault.code == "already-shipped"}
        absent = {fault.landing.sha: fault.landing for fault in faults if fault.landing.sha not in old}
        signs = signs_of_presence(self._project, self._drafted, [*absent.values()]) if absent else {}
        if baseline := self._range.baseline:
            shipped = [trace for trace in self._drafted.traces if trace.landing.sha in old]
            signs |= signs_of_absence(self._project, baseline, shipped)
        return signs

    def _doubt(self, citation: Citation, fault: _Fault, signs: dict[str, str]) -> str | None:
        doubt = fault.doubt or signs.get(fault.landing.sha)
        if doubt or fault.code == "already-shipped":
            return doubt
        landed = fault.landing.commits[0].time
        near = {place for path in fault.landing.paths for place in self._by_path.get(path, ())}
        for trace in (self._drafted.traces[place] for place in sorted(near)):
            is_later = fault.code != "reverted" or trace.landing.commits[0].time > landed
            if is_later and (
                similar(trace.title, fault.landing.title)
                or any(citation.number in _mentioned(f"{c.subject} {c.body}") for c in trace.commits)
            ):
                return f"{trace.landing.name} may be the same work"
        return None

    @cached_property
    def _by_path(self) -> dict[str, list[int]]:
        """The places of the changes that are neither reverts nor reverted."""
        places = defaultdict(list)
        for place, trace in enumerate(self._drafted.traces):
            for path in () if trace.status == "reverted" or trace.is_revert else trace.paths:
                places[path].append(place)
        return places


def _name(citation: Citation) -> int | str:
    return citation.number or (citation.sha or "")[:SHORT_SHA]


def _names(trace: Trace) -> set[int | str]:
    return {*trace.numbers, *(commit.sha[:SHORT_SHA] for commit in trace.commits)}


def _mentioned(text: str) -> set[int]:
    return set(map(int, _MENTION.findall(text)))
